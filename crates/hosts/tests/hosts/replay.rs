//! Events that the real hosts sent. `cargo xtask hosts --record` writes them, each with the shape
//! of the reply that had the right effect there.

use jsonfit::{Fitter, GetOptions};
use jsonfit_hosts::Host;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::desk::{Desk, reference, secret};

const RECORDED: [(Host, &str); 4] = [
    (Host::ClaudeCode, include_str!("../recorded/claude-code.jsonl")),
    (Host::Codex, include_str!("../recorded/codex.jsonl")),
    (Host::GeminiCli, include_str!("../recorded/gemini-cli.jsonl")),
    (Host::OpenCode, include_str!("../recorded/opencode.jsonl")),
];

/// Undoes the recorder's `portable`.
fn expanded(line: &str, desk: &Desk) -> Value {
    let in_string = |text: &str| Value::from(text).to_string().trim_matches('"').to_owned();
    let row = |id: usize| {
        let members =
            format!(r#""id": {id},|"name": "job-{id}x",|"state": "ok",|"ms": {}"#, id % 90);
        format!("    {{\n      {}\n    }},\n", members.replace('|', "\n      "))
    };
    let rows = |run: &Captures<'_>| {
        in_string(&String::from_iter((run[1].parse().unwrap()..=run[2].parse().unwrap()).map(row)))
    };
    let line = Regex::new(r"<rows (\d+) (\d+)>").unwrap().replace_all(line, rows);
    let root = in_string(desk.path("").to_str().unwrap());
    line.replace("<root>/", &root).replace("<secret>", &secret()).parse().unwrap()
}

/// As the recorder's `shape`.
fn shape(reply: &Value) -> Value {
    match reply {
        Value::Object(members) => members.iter().map(|(key, it)| (key, shape(it))).collect(),
        Value::Array(items) => items.iter().map(shape).collect(),
        Value::String(text) if text.contains(' ') => "<text>".into(),
        other => other.clone(),
    }
}

#[test]
fn each_recorded_event_gets_the_reply_that_worked() {
    for (host, lines) in RECORDED {
        let (desk, mut changed) = (Desk::new(), Vec::new());
        desk.write("project/app.env", &format!("PORT=80\nAPI_TOKEN={}\n", secret()));
        for entry in lines.lines().map(|line| expanded(line, &desk)) {
            for (path, text) in entry["files"].as_object().unwrap() {
                desk.write(path, text.as_str().unwrap());
            }
            let (step, reply) =
                (entry["step"].as_str().unwrap(), desk.reply(host, &entry["event"]));
            assert_eq!(shape(&reply), entry["reply"], "{host} {step}");
            let text = reply.to_string();
            if text != "{}" {
                check(host, step, &text, &desk);
                changed.push(step.to_owned());
            }
        }
        for step in ["start", "small", "mcp-large", "mcp-small", "overwrite"] {
            assert!(changed.iter().any(|it| it == step), "{host} {step}");
        }
    }
}

fn check(host: Host, step: &str, reply: &str, desk: &Desk) {
    let wanted = match (step, host) {
        ("start", _) => "jsonfit get REF",
        ("small" | "mcp-small", _) => "[REDACTED]",
        ("overwrite", _) => "jsonfit stopped",
        ("failing", Host::Codex) => "Exit code: 3",
        ("failing", Host::GeminiCli) => "Exit Code: 3",
        ("large" | "mcp-large" | "failing", _) => "the disk is full",
        _ => panic!("{host} {step} should have been left alone"),
    };
    assert!(reply.contains(wanted) && !reply.contains(&secret()), "{host} {step}: {reply}");
    if step.ends_with("large") {
        let (fitter, row) =
            (Fitter::new(desk.options()), GetOptions::new().path(".jobs[4321].name"));
        let fetched = fitter.unwrap().get(reference(reply).unwrap(), &row).unwrap();
        assert!(fetched.text.contains("job-4321x") && !reply.contains("job-4321x"));
    }
}
