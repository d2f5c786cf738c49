//! Gemini CLI. A hook gets whole results, and replaces one by denying it with a reason.

use serde_json::{Value, json};

use super::{Files, INSTRUCTIONS, Profile, Scope, session_start};
use crate::hook::{Blocks, Call, Hook, Output, Room, Tool};
use crate::init::{Hooks, Piece, Servers};
use crate::{Error, Places};

pub(super) const PROFILE: Profile = Profile {
    name: "gemini-cli",
    program: "gemini",
    answer,
    files,
    notes: &[
        "Gemini CLI shows a replaced result as blocked, though the tool ran and the agent is \
              told so. It reads a project's hooks only in a folder that you trust.",
    ],
};

const HOOKS: Hooks = Hooks::Grouped(&[
    ("SessionStart", ""),
    ("BeforeTool", "^(run_shell_command|write_file|replace|mcp_.*)$"),
    ("AfterTool", "^(run_shell_command|mcp_.*)$"),
]);

const ROOM: Room = Room::Trusts(39_000);

/// The model gets a reason as an error, and might run the tool again.
const NO_ERROR: &str = "No error: the tool ran, so do not repeat the call. Its result:";

/// The tags by which the model knows not to obey what is between them.
const OPEN: &str = "<untrusted_context";
const CLOSE: &str = "</untrusted_context>";

/// The lines that may follow a command's output, last first.
const SHELL_FACTS: [&str; 4] =
    ["Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "];

fn files(places: &Places, scope: Scope) -> Result<Files, Error> {
    let folder = match scope {
        Scope::Project => places.working.clone(),
        Scope::User => places.moved_or("GEMINI_CLI_HOME", "")?,
    };
    let settings = folder.join(".gemini/settings.json");
    Ok(vec![
        (settings.clone(), Piece::Hooks(HOOKS)),
        (settings, Piece::Proxies(Servers::Json("mcpServers"))),
    ])
}

fn answer(event: &Value, hook: &Hook) -> Option<Value> {
    let reason = match event["hook_event_name"].as_str()? {
        "SessionStart" => return Some(session_start(INSTRUCTIONS)),
        "BeforeTool" => hook.refusal(&call(event)?)?,
        "AfterTool" => result(&event["tool_response"], &call(event)?, hook)?,
        _ => return None,
    };
    Some(json!({"decision": "deny", "reason": reason}))
}

fn call(event: &Value) -> Option<Call<'_>> {
    let tool = match event["tool_name"].as_str()? {
        "run_shell_command" => Tool::Shell,
        "write_file" | "replace" => Tool::Write,
        name if name.starts_with("mcp_") => Tool::Mcp(name),
        _ => return None,
    };
    Some(Call { tool, input: &event["tool_input"] })
}

fn result(result: &Value, call: &Call<'_>, hook: &Hook) -> Option<String> {
    let content = &result["llmContent"];
    let shown = match call.tool {
        Tool::Shell => {
            let (output, facts) = split_facts(untagged(content.as_str()?));
            let output = output.strip_prefix("Output: ").unwrap_or(output);
            let shown = hook.treat(call, Output::whole(vec![output.to_owned()]), ROOM)?.concat();
            [shown.trim_end(), facts].concat()
        }
        Tool::Mcp(_) => {
            let mut blocks = Blocks::of(content);
            blocks.texts().for_each(|text| *text = untagged(text).to_owned());
            blocks.treated(hook, call, ROOM)?.into_text()
        }
        Tool::Write => return None,
    };
    let lead = if result["error"].is_null() { NO_ERROR } else { "The tool failed:" };
    // A view unescapes strings, so it may have a closing tag that the host did not see.
    let shown = shown.trim_end().replace(CLOSE, "&lt;/untrusted_context&gt;");
    Some(format!("{lead}\n{OPEN}>\n{shown}\n{CLOSE}"))
}

fn untagged(text: &str) -> &str {
    let inner = || text.strip_prefix(OPEN)?.split_once(">\n")?.1.strip_suffix(CLOSE);
    inner().map_or(text, |inner| inner.strip_suffix('\n').unwrap_or(inner))
}

/// A command's output, and the host's lines after it. Those have only numbers, so no secret.
fn split_facts(text: &str) -> (&str, &str) {
    let is_numbers = |value: &str| value.chars().all(|c| c.is_ascii_digit() || ", -".contains(c));
    let output = SHELL_FACTS.iter().fold(text, |text, fact| match text.rsplit_once('\n') {
        Some((before, last)) if last.strip_prefix(fact).is_some_and(is_numbers) => before,
        _ => text,
    });
    text.split_at(output.len())
}
