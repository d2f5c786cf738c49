//! Codex. A hook can replace any result with a short text, but gets a long command's output cut.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use serde_json::{Value, json};

use super::{Files, INSTRUCTIONS, Profile, Scope, denial, session_start};
use crate::hook::{Blocks, Call, Hook, Output, Room, Tool};
use crate::init::{Hooks, Piece, Servers};
use crate::{Error, Places};

pub(super) const PROFILE: Profile = Profile {
    name: "codex",
    program: "codex",
    answer,
    files,
    notes: &[
        "Codex skips new hooks until you trust them: start it and open /hooks.",
        "Codex drops the middle of a command's output past 40 KB before any hook sees it, so the \
         agent is told to put `jsonfit run --` before such commands.",
        "Codex runs no hook on an MCP error, or on what a command prints while Codex leaves it \
         running. Those are neither fitted nor redacted, unless the command runs under `jsonfit \
         run` or the server is behind --wrap.",
    ],
};

const HOOKS: Hooks = Hooks::Grouped(&[
    ("SessionStart", ""),
    ("PreToolUse", "Bash|apply_patch|mcp__.*"),
    ("PostToolUse", "Bash|mcp__.*"),
]);

/// It cuts a hook's text at 10,000 bytes. The rest is for the lines around a view.
const ROOM: Room = Room::Cuts(9_600);

const FOR_LONG_OUTPUT: &str = "Put `jsonfit run --` before a command that may print more than a \
                               few hundred lines, or the middle of its output is lost.";
const HOST_CUT: &str = "Warning: truncated output";
const AFTER_HOST_CUT: &str = "(note Codex dropped the middle of this output before it was stored. \
                              To see it all, put `jsonfit run --` before the command.)\n";

/// How much of the transcript's end is searched. An entry has at most 64 KiB of output.
const TRANSCRIPT_END: u64 = 1 << 20;

fn files(places: &Places, scope: Scope) -> Result<Files, Error> {
    let folder = match scope {
        Scope::Project => places.working.join(".codex"),
        Scope::User => places.moved_or("CODEX_HOME", ".codex")?,
    };
    Ok(vec![
        (folder.join("hooks.json"), Piece::Hooks(HOOKS)),
        (folder.join("config.toml"), Piece::Proxies(Servers::Toml("mcp_servers"))),
    ])
}

fn answer(event: &Value, hook: &Hook) -> Option<Value> {
    match event["hook_event_name"].as_str()? {
        "SessionStart" => Some(session_start(&[INSTRUCTIONS, FOR_LONG_OUTPUT].concat())),
        "PreToolUse" => hook.refusal(&call(event)?).map(denial),
        "PostToolUse" => {
            let call = call(event)?;
            let text = match call.tool {
                Tool::Shell => shell_result(event, &call, hook),
                Tool::Mcp(_) => mcp_result(&event["tool_response"], &call, hook),
                Tool::Write => None,
            };
            // Despite its name this stops nothing: the model reads the reason, and goes on.
            Some(json!({"continue": false, "reason": text?}))
        }
        _ => None,
    }
}

fn call(event: &Value) -> Option<Call<'_>> {
    let tool = match event["tool_name"].as_str()? {
        "Bash" => Tool::Shell,
        "apply_patch" => Tool::Write,
        name if name.starts_with("mcp__") => Tool::Mcp(name),
        _ => return None,
    };
    Some(Call { tool, input: &event["tool_input"] })
}

fn shell_result(event: &Value, call: &Call<'_>, hook: &Hook) -> Option<String> {
    let given = event["tool_response"].as_str()?;
    let shown = hook.treat(call, Output::whole(vec![given.to_owned()]), ROOM)?.concat();
    let code = exit_code(event).map_or("unknown".to_owned(), |code| code.to_string());
    let note = if given.starts_with(HOST_CUT) { AFTER_HOST_CUT } else { "" };
    Some(format!("Exit code: {code}\n{note}Output:\n{shown}"))
}

/// A reply takes the place of the exit code too, and only the transcript has that.
fn exit_code(event: &Value) -> Option<i64> {
    let id = event["tool_use_id"].as_str()?;
    let mut transcript = File::open(event["transcript_path"].as_str()?).ok()?;
    let start = transcript.metadata().ok()?.len().saturating_sub(TRANSCRIPT_END);
    let mut end = Vec::new();
    transcript.seek(SeekFrom::Start(start)).ok()?;
    transcript.take(TRANSCRIPT_END).read_to_end(&mut end).ok()?;
    String::from_utf8_lossy(&end).lines().rev().filter(|line| line.contains(id)).find_map(|line| {
        let item = &line.parse::<Value>().ok()?["payload"]["item"];
        item["exit_code"].as_i64().filter(|_| item["id"] == id)
    })
}

fn mcp_result(result: &Value, call: &Call<'_>, hook: &Hook) -> Option<String> {
    let text = Blocks::of(result).treated(hook, call, ROOM)?.into_text();
    Some(if result["isError"] == true { format!("The tool failed:\n{text}") } else { text })
}
