//! Claude Code. A hook can replace the result of any call that succeeded.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Files, INSTRUCTIONS, Profile, Scope, denial, session_start, specific};
use crate::hook::{Blocks, Call, Hook, Output, Room, Tool};
use crate::init::{Hooks, Piece, Servers};
use crate::{Error, Places};

pub(super) const PROFILE: Profile = Profile {
    name: "claude-code",
    program: "claude",
    answer,
    files,
    notes: &["Claude Code lets no hook replace the output of a command that fails, or an MCP \
              error. Those are neither fitted nor redacted, unless the command runs under \
              `jsonfit run` or the server is behind --wrap."],
};

const HOOKS: Hooks = Hooks::Grouped(&[
    ("SessionStart", ""),
    ("PreToolUse", "Bash|Write|Edit|NotebookEdit|mcp__.*"),
    ("PostToolUse", "Bash|mcp__.*"),
]);

/// It saves a shell's output of more than 30,000 characters, and an MCP result somewhat later.
const ROOM: Room = Room::Cuts(29_000);

const FOR_FAILURES: &str = "A failing command's output is not shortened: put `jsonfit run --` \
                            before a build or test that may fail with a long output.";

fn files(places: &Places, scope: Scope) -> Result<Files, Error> {
    let (settings, servers) = match scope {
        Scope::Project => (places.working.join(".claude"), places.working.join(".mcp.json")),
        Scope::User => (
            places.moved_or("CLAUDE_CONFIG_DIR", ".claude")?,
            places.moved_or("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"),
        ),
    };
    Ok(vec![
        (settings.join("settings.json"), Piece::Hooks(HOOKS)),
        (servers, Piece::Proxies(Servers::Json("mcpServers"))),
    ])
}

fn answer(event: &Value, hook: &Hook) -> Option<Value> {
    match event["hook_event_name"].as_str()? {
        "SessionStart" => Some(session_start(&[INSTRUCTIONS, FOR_FAILURES].concat())),
        "PreToolUse" => hook.refusal(&call(event)?).map(denial),
        "PostToolUse" => {
            let call = call(event)?;
            let shown = match call.tool {
                Tool::Shell => shell_result(&event["tool_response"], &call, hook),
                Tool::Mcp(_) => mcp_result(event, &call, hook),
                Tool::Write => None,
            };
            Some(specific("PostToolUse", json!({"updatedToolOutput": shown?})))
        }
        _ => None,
    }
}

fn call(event: &Value) -> Option<Call<'_>> {
    let tool = match event["tool_name"].as_str()? {
        "Bash" => Tool::Shell,
        "Write" | "Edit" | "NotebookEdit" => Tool::Write,
        name if name.starts_with("mcp__") => Tool::Mcp(name),
        _ => return None,
    };
    Some(Call { tool, input: &event["tool_input"] })
}

/// A reply of any other shape than the result's is dropped.
fn shell_result(result: &Value, call: &Call<'_>, hook: &Hook) -> Option<Value> {
    const STREAMS: [&str; 2] = ["stdout", "stderr"];
    let mut members = result.as_object().filter(|_| result["isImage"] != true)?.clone();
    let given = STREAMS.map(|stream| result[stream].as_str().unwrap_or_default().to_owned());
    // The file has both streams. What is left in `stderr` then is the host's own words.
    let saved = result["persistedOutputPath"].as_str().and_then(|it| Output::saved_in(it.as_ref()));
    let shown = hook.treat(call, saved.unwrap_or_else(|| Output::whole(given.into())), ROOM)?;
    members.retain(|name, _| !name.starts_with("persisted"));
    members.extend(STREAMS.into_iter().zip(shown).map(|(name, text)| (name.into(), text.into())));
    Some(members.into())
}

fn mcp_result(event: &Value, call: &Call<'_>, hook: &Hook) -> Option<Value> {
    let result = &event["tool_response"];
    match saved_result(event).and_then(|path| Output::saved_in(&path)) {
        Some(saved) => {
            Some(Blocks::of(&hook.treat(call, saved, ROOM)?.concat().into()).into_list())
        }
        None => Some(Blocks::of(result).treated(hook, call, ROOM)?.into_list()),
    }
}

/// A large result has become a sentence that names a file. A server could send that sentence too,
/// so the file must be among this session's results.
fn saved_result(event: &Value) -> Option<PathBuf> {
    let (_, rest) = event["tool_response"].as_str()?.split_once("Output has been saved to ")?;
    let path = Path::new(rest.lines().next()?.trim_end_matches('.')).canonicalize().ok()?;
    let session = Path::new(event["transcript_path"].as_str()?).with_extension("");
    path.starts_with(session.join("tool-results").canonicalize().ok()?).then_some(path)
}
