//! A home, a project and a store in a temporary folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jsonfit::Options;
use jsonfit_hosts::{Answer, Host, Init, Places, hook};
use serde_json::{Value, json};

pub(crate) struct Desk(tempfile::TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Desk(tempfile::tempdir().unwrap());
        ["home", "project"].iter().for_each(|it| fs::create_dir(desk.path(it)).unwrap());
        desk
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn places(&self) -> Places {
        Places::under(&self.path("home"), &self.path("project"))
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file with its text, and every folder.
    pub(crate) fn tree(&self) -> BTreeMap<PathBuf, Option<String>> {
        let (mut tree, mut open) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(path) = open.pop() {
            open.extend(fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
            tree.insert(path.clone(), fs::read_to_string(path).ok());
        }
        tree
    }

    /// Gives the diffs.
    pub(crate) fn init(&self, init: Init) -> String {
        let changes = init.plan(&self.places()).unwrap().changes;
        changes.iter().map(|change| change.make().map(|()| change.to_string()).unwrap()).collect()
    }

    pub(crate) fn options(&self) -> Options {
        Options::new().store(self.path("store.db"))
    }

    pub(crate) fn answer(&self, host: Host, event: &str) -> Answer {
        hook(host, event.as_bytes(), &self.places(), &self.options())
    }

    pub(crate) fn reply(&self, host: Host, event: &Value) -> Value {
        self.answer(host, &event.to_string()).reply.parse().unwrap()
    }

    /// What Claude Code's model gets for a command that prints `output`.
    pub(crate) fn shell(&self, command: &str, output: &str) -> String {
        let shown = self.after("Bash", json!({"command": command}), json!({"stdout": output}));
        shown["stdout"].as_str().unwrap_or(output).to_owned()
    }

    /// What Claude Code is to show for a result, or null.
    pub(crate) fn after(&self, tool: &str, input: Value, result: Value) -> Value {
        let event = json!({
            "hook_event_name": "PostToolUse", "transcript_path": self.path("home/session.jsonl"),
            "tool_name": tool, "tool_input": input, "tool_response": result,
        });
        self.reply(Host::ClaudeCode, &event)["hookSpecificOutput"]["updatedToolOutput"].take()
    }
}

pub(crate) fn secret() -> String {
    ["ghp_", &"a1B2c3D4e5F6".repeat(3)].concat()
}

/// Over any usual budget, with a secret.
pub(crate) fn large() -> String {
    let rows = (0..3000).map(|id| json!({"id": id, "name": format!("job-{id}x")}));
    json!({"auth": secret(), "jobs": rows.collect::<Value>()}).to_string()
}

/// The ref in a view's title.
pub(crate) fn reference(text: &str) -> Option<jsonfit::Ref> {
    text.split_once("# jsonfit ")?.1.get(..16)?.parse().ok()
}
