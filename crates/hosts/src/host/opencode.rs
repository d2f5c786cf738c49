//! OpenCode. Its hooks are JavaScript, so a plugin passes each one's arguments on as an event.

use serde_json::{Value, json};

use super::{Files, INSTRUCTIONS, Profile, Scope};
use crate::hook::{Blocks, Call, Hook, Output, Room, Tool};
use crate::init::{Piece, Servers};
use crate::{Error, Places};

pub(super) const PROFILE: Profile = Profile {
    name: "opencode",
    program: "opencode",
    answer,
    files,
    notes: &[
        "OpenCode runs no hook on an MCP error. It is neither fitted nor redacted, unless the \
              server is behind --wrap.",
    ],
};

/// It cuts at 50 KiB: a command's output before the hook, and an MCP result after it.
const MOST_BYTES: usize = 50_000;

/// After a command's output, what the host has to say, such as that time ran out.
const SHELL_FACTS: &str = "\n\n<shell_metadata>";

fn files(places: &Places, scope: Scope) -> Result<Files, Error> {
    let (own, outer) = match scope {
        Scope::Project => (places.working.join(".opencode"), Some(places.working.clone())),
        Scope::User => (places.moved_or("XDG_CONFIG_HOME", ".config")?.join("opencode"), None),
    };
    let plugin = (own.join("plugins/jsonfit.js"), Piece::File(include_str!("opencode.js")));
    let folders = outer.into_iter().chain([own]);
    let configs = folders.flat_map(|it| [it.join("opencode.json"), it.join("opencode.jsonc")]);
    let proxies = configs.map(|path| (path, Piece::Proxies(Servers::Json("mcp"))));
    Ok([plugin].into_iter().chain(proxies).collect())
}

fn answer(event: &Value, hook: &Hook) -> Option<Value> {
    let (input, output) = (&event["input"], &event["output"]);
    match event["hook"].as_str()? {
        "start" => Some(json!({"instructions": INSTRUCTIONS})),
        "before" => {
            let tool = match input["tool"].as_str()? {
                "bash" => Tool::Shell,
                "write" | "edit" | "multiedit" | "patch" | "apply_patch" => Tool::Write,
                // An MCP tool is named SERVER_TOOL.
                name if name.contains('_') => Tool::Mcp(name),
                _ => return None,
            };
            Some(json!({"refusal": hook.refusal(&Call { tool, input: &output["args"] })?}))
        }
        "after" => {
            let call = |tool| Call { tool, input: &input["args"] };
            let members = match input["tool"].as_str()? {
                "bash" => shell_result(output, &call(Tool::Shell), hook),
                name => mcp_result(output, &call(Tool::Mcp(name)), hook),
            };
            Some(json!({"output": members?}))
        }
        _ => None,
    }
}

fn shell_result(result: &Value, call: &Call<'_>, hook: &Hook) -> Option<Value> {
    let given = result["output"].as_str()?;
    let saved = result["metadata"]["outputPath"].as_str();
    let (output, facts) = match saved.and_then(|path| Output::saved_in(path.as_ref())) {
        Some(saved) => (saved, given.rfind(SHELL_FACTS).map_or("", |start| &given[start..])),
        None => (Output::whole(vec![given.to_owned()]), ""),
    };
    let shown = hook.treat(call, output, Room::Trusts(MOST_BYTES))?.concat();
    Some(json!({"output": shown + &hook.redact(facts)}))
}

/// Only an MCP result has `content`.
fn mcp_result(result: &Value, call: &Call<'_>, hook: &Hook) -> Option<Value> {
    result["content"].as_array()?;
    let content = Blocks::of(result).treated(hook, call, Room::Cuts(MOST_BYTES))?.into_list();
    Some(json!({"content": content, "structuredContent": null}))
}
