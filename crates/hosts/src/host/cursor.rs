//! Cursor. A hook can replace an MCP result. To change a command it would have to approve it, so
//! commands are left to the instructions.

use serde_json::{Value, json};

use super::{Files, INSTRUCTIONS, Profile, Scope};
use crate::hook::{Blocks, Call, Hook, Room, Tool};
use crate::init::{Hooks, Piece, Servers};
use crate::{Error, Places};

pub(super) const PROFILE: Profile = Profile {
    name: "cursor",
    program: "cursor",
    answer,
    files,
    notes: &[
        "Cursor lets no hook replace a command's output. It is neither fitted nor redacted, unless \
         the agent puts `jsonfit run --` before the command, as it is told to.",
        "This set-up follows Cursor's documentation, and has not been tried with Cursor itself.",
    ],
};

const HOOKS: Hooks = Hooks::Flat(&[
    ("sessionStart", ""),
    ("preToolUse", "Shell|Write|MCP:.*"),
    ("postToolUse", "MCP:.*"),
]);

/// Its limit is not documented. This is near the other hosts'.
const ROOM: Room = Room::Trusts(39_000);

const FOR_COMMANDS: &str = "Put `jsonfit run --` before a command that may print more than a few \
                            hundred lines, or secrets. The tool json_get queries a REF too.";

fn files(places: &Places, scope: Scope) -> Result<Files, Error> {
    let folder = match scope {
        Scope::Project => places.working.join(".cursor"),
        Scope::User => places.home()?.join(".cursor"),
    };
    Ok(vec![
        (folder.join("hooks.json"), Piece::Hooks(HOOKS)),
        (folder.join("mcp.json"), Piece::Server("mcpServers")),
        (folder.join("mcp.json"), Piece::Proxies(Servers::Json("mcpServers"))),
    ])
}

fn answer(event: &Value, hook: &Hook) -> Option<Value> {
    match event["hook_event_name"].as_str()? {
        "sessionStart" => {
            let context = [INSTRUCTIONS, FOR_COMMANDS].concat();
            Some(json!({"additional_context": context}))
        }
        "preToolUse" => {
            let reason = hook.refusal(&call(event)?)?;
            Some(json!({"permission": "deny", "user_message": reason, "agent_message": reason}))
        }
        "postToolUse" => {
            let call = call(event).filter(|call| matches!(call.tool, Tool::Mcp(_)))?;
            let given = &event["tool_output"];
            let held = given.as_str().and_then(|text| text.parse::<Value>().ok());
            let result = held.as_ref().filter(|it| it["content"].is_array()).unwrap_or(given);
            let content = Blocks::of(result).treated(hook, &call, ROOM)?.into_list();
            let shown = json!({"content": content, "isError": result["isError"] == true});
            Some(json!({"updated_mcp_tool_output": shown}))
        }
        _ => None,
    }
}

fn call(event: &Value) -> Option<Call<'_>> {
    let tool = match event["tool_name"].as_str()? {
        "Shell" => Tool::Shell,
        "Write" => Tool::Write,
        name if name.starts_with("MCP:") => Tool::Mcp(name),
        _ => return None,
    };
    Some(Call { tool, input: &event["tool_input"] })
}
