//! Prints what Claude Code is told to show in the place of a command's output.

use jsonfit_hosts::jsonfit::Options;
use jsonfit_hosts::{Host, Places, hook};

const EVENT: &str = r#"{
    "hook_event_name": "PostToolUse",
    "tool_name": "Bash",
    "tool_input": {"command": "env"},
    "tool_response": {"stdout": "DB_PASSWORD=correct-horse-7", "stderr": ""}
}"#;

fn main() {
    let folder = std::env::temp_dir().join("jsonfit-example");
    let places = Places::under(&folder, &folder);
    println!("{}", hook(Host::ClaudeCode, EVENT.as_bytes(), &places, &Options::new()).reply);
}
