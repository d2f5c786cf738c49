//! The entries under `hooks` in a host's settings.

use jsonfit::core::Node;

use super::Content;
use super::json::{self, Entry, Json};
use crate::Host;
use crate::error::Fault;

/// How every command that is jsonfit's starts.
const COMMAND: &str = "jsonfit hook ";

/// The events to handle, each with the pattern of its tools or the empty text.
#[derive(Clone, Copy)]
pub(crate) enum Hooks {
    /// An event lists groups, which have a `matcher` and `hooks`.
    Grouped(&'static [(&'static str, &'static str)]),
    /// An event lists its commands, and the file has a `version`.
    Flat(&'static [(&'static str, &'static str)]),
}

impl Hooks {
    /// An event that has a command of jsonfit's keeps it, since the user may have tuned it.
    pub(super) fn add(self, mut content: Content, host: Host) -> Result<Content, Fault> {
        let (Hooks::Grouped(events) | Hooks::Flat(events)) = self;
        let present = content.as_deref().map(Json::read).transpose()?;
        let handled = Vec::from_iter(present.iter().flat_map(ours).map(|chain| chain[1]));
        let is_handled =
            |event: &str| handled.iter().any(|it| it.key().is_some_and(|key| key.name() == event));
        let missing = Vec::from_iter(events.iter().filter(|(event, _)| !is_handled(event)));
        let is_empty = present.as_ref().is_none_or(|json| json.root().children().next().is_none());
        if is_empty && matches!(self, Hooks::Flat(_)) {
            content = json::add(content, &[], Entry::Member("version", "1"))?;
        }
        missing.into_iter().try_fold(content, |content, (event, tools)| {
            json::add(content, &["hooks", event], Entry::Item(&self.entry(host, tools)))
        })
    }

    pub(super) fn remove(self, text: String) -> Result<Content, Fault> {
        let json = Json::read(&text)?;
        let Some(chain) = ours(&json).pop() else { return Ok(Some(text)) };
        let Some(rest) = json.without(&chain)? else { return Ok(None) };
        let json = Json::read(&rest)?;
        match json.root().get("version").filter(|_| json.root().children().count() == 1) {
            Some(version) if matches!(self, Hooks::Flat(_)) => json.without(&[version]),
            _ => self.remove(rest),
        }
    }

    fn entry(self, host: Host, tools: &str) -> String {
        let matcher =
            if tools.is_empty() { "".into() } else { format!(r#""matcher": "{tools}", "#) };
        match self {
            // These hosts stop the call on some exit codes, such as that of a missing or older
            // jsonfit. `;` is the one way to say this that every shell takes.
            Hooks::Grouped(_) => format!(
                r#"{{{matcher}"hooks": [{{"type": "command", "command": "{COMMAND}{host}; exit 0"}}]}}"#
            ),
            Hooks::Flat(_) => format!(r#"{{{matcher}"command": "{COMMAND}{host}"}}"#),
        }
    }
}

/// The way from the root to each entry of jsonfit's: `hooks`, an event, and what it lists. A group
/// to which the user has added is not jsonfit's, so there the way goes on to the command.
fn ours<'a>(json: &'a Json<'_>) -> Vec<Vec<Node<'a>>> {
    let is_ours = |entry: &Node<'_>| {
        entry.get("command").and_then(Node::as_str).is_some_and(|it| it.starts_with(COMMAND))
    };
    let Some(hooks) = json.root().get("hooks") else { return Vec::new() };
    let entries = hooks.children().flat_map(|event| event.children().map(move |it| (event, it)));
    let chains = entries.filter_map(|(event, entry)| match entry.get("hooks") {
        None => is_ours(&entry).then(|| vec![hooks, event, entry]),
        Some(list) => list.children().find(is_ours).map(|command| match list.children().count() {
            1 => vec![hooks, event, entry],
            _ => vec![hooks, event, entry, list, command],
        }),
    });
    chains.collect()
}
