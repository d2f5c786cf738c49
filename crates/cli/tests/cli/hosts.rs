//! `init`, `hook`, `doctor`, `stats` and the config file, in the sandbox's home.

use std::fs;

use serde_json::json;

use crate::sandbox::{Sandbox, jobs};

#[test]
fn a_host_is_set_up_checked_and_undone() {
    let sandbox = Sandbox::new();
    let planned = sandbox.run("init claude-code --user --dry-run").exits(0, "nothing was changed");
    assert!(planned.out.contains("home/.claude/settings.json") && !sandbox.path("home").exists());
    let done = sandbox.run("init claude-code --user").exits(0, "neither fitted nor redacted");
    assert_eq!(done.out, planned.out);
    sandbox.run("init claude-code --user").exits(0, "nothing to change");
    assert!(sandbox.run("doctor").text().contains("claude-code  set up for this user"));

    let settings = "home/.claude/settings.json";
    sandbox.write(settings, sandbox.read(settings).replacen("jsonfit hook", "other", 1));
    assert!(sandbox.run("doctor").exits(1, "").out.contains("jsonfit init claude-code --user"));
    sandbox.run("init claude-code --user --undo").text();
    assert!(!sandbox.read(settings).contains("jsonfit"));

    sandbox.write(settings, "{,}");
    sandbox.run("init claude-code --user").exits(1, "line 1");
    assert_eq!(sandbox.read(settings), "{,}");
    sandbox.write("store.db", "no database ".repeat(99));
    assert!(sandbox.run("doctor").exits(1, "").out.contains("BROKEN  store"));
}

#[test]
fn the_hook_succeeds_and_redacts_whatever_is_wrong() {
    let sandbox = Sandbox::new();
    let output = json!({"password": "x7Kp2q", "all": jobs(900)}).to_string();
    let result = json!({"stdout": output});
    let event =
        json!({"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_response": result});
    sandbox.write("event.json", event.to_string());
    let hook =
        |variables| sandbox.shell(&format!("{variables} jsonfit hook claude-code < event.json"));
    assert!(hook("").text().contains("# jsonfit "));
    let whole = hook("JSONFIT_STORE_TTL=soon").exits(0, "JSONFIT_STORE_TTL").out;
    assert!(
        whole.contains("step 899") && !whole.contains("x7Kp2q") && !whole.contains("# jsonfit")
    );
    assert_eq!(sandbox.run("hook codex").exits(0, "not JSON").out, "{}\n");
    let total = &sandbox.run("stats --json").json()["total"];
    assert_eq!((&total["results"], &total["cut"]), (&json!(2), &json!(1)));
}

#[test]
fn the_config_gives_defaults_from_any_folder_below() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path(".jsonfit/below")).unwrap();
    sandbox.write(".jsonfit/config.toml", "tokens = 300\nredact_name = ['owner']");
    let tokens = |flags| -> usize {
        let line = format!("cd .jsonfit/below; jsonfit ../../jobs.json {flags} | jsonfit count");
        sandbox.shell(&line).text().trim().parse().unwrap()
    };
    assert!(tokens("") <= 300 && tokens("-t 2000") > 300);
    let redacted = sandbox.shell(r#"echo '{"owner":"a1"}' | jsonfit redact"#).json();
    assert_eq!(redacted["owner"], "[REDACTED]");
    sandbox.write(".jsonfit/config.toml", "no_redact = true");
    sandbox.run("jobs.json").exits(2, "config.toml: unknown field `no_redact`");
}
