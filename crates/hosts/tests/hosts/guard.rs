//! Which writes are stopped.

use jsonfit_hosts::Host;
use serde_json::{Value, json};

use crate::desk::{Desk, secret};

fn is_stopped(desk: &Desk, host: Host, tool: &str, input: &Value) -> bool {
    let event = json!({"hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": input});
    let reply = desk.reply(host, &event);
    assert!(reply == json!({}) || reply["hookSpecificOutput"]["permissionDecision"] == "deny");
    reply != json!({})
}

#[test]
fn a_write_is_stopped_only_over_real_content() {
    let desk = Desk::new();
    desk.write("project/a.json", r#"{"db": {"password": "x7Kp2q"}}"#);
    desk.write("project/key", &secret());
    desk.write("project/notes.md", "KEY=[REDACTED] and a…[+7 chars]b");
    let table = [
        ("a.json", r#"{"db": {"password": "[REDACTED]"}, "b": 1}"#, true),
        ("a.json", "\"[REDACTED]\"", true),
        ("key", "now [REDACTED]", true),
        ("a.json", "# jsonfit 3f9a0c2e71d4b8a5: a sample", true),
        ("a.json", r#"{ "$fit": "3f9a0c2e71d4b8a5" }"#, true),
        ("a.json", r#"[{'$skip': '1:212'}]"#, true),
        ("notes.md", "a…[+8 chars]b", true),
        ("a.json", r#"{"note": "logs show [REDACTED]"}"#, false),
        ("a.json", r#"[{"$skip": 10}]"#, false),
        ("notes.md", "KEY=[REDACTED] KEY=[REDACTED] a…[+7 chars]b", false),
        ("new.json", r#"{"password": "[REDACTED]", "log": "…[+9 chars]"}"#, false),
    ];
    for (file, text, expected) in table {
        let write = json!({"file_path": desk.path("project").join(file), "content": text});
        assert_eq!(is_stopped(&desk, Host::ClaudeCode, "Write", &write), expected, "{text}");
    }
    let patch = "*** Begin Patch\n*** Update File: a.json\n+\"password\": \"[REDACTED]\"";
    assert!(is_stopped(&desk, Host::Codex, "apply_patch", &json!({"command": patch})));
}

#[test]
fn a_command_or_a_server_gets_no_mask_as_a_value() {
    let desk = Desk::new();
    let table = [
        ("Bash", json!({"command": "cat > .env <<EOF\nKEY=[REDACTED]\nEOF"}), true),
        ("mcp__x__set", json!({"values": [{"token": "[REDACTED]"}]}), true),
        ("mcp__x__set", json!({"body": "a…[+1840 chars]b"}), true),
        ("Bash", json!({"command": "grep -F '[REDACTED]' log"}), false),
        ("Bash", json!({"command": "jsonfit run -- vault put KEY=[REDACTED]"}), true),
        ("mcp__x__comment", json!({"body": "The log shows [REDACTED]."}), false),
    ];
    for (tool, input, expected) in &table {
        assert_eq!(is_stopped(&desk, Host::ClaudeCode, tool, input), *expected, "{input}");
    }
    desk.write("home/.config/jsonfit/config.toml", "allow_write_back = true");
    assert!(!is_stopped(&desk, Host::ClaudeCode, table[0].0, &table[0].1));
}
