//! What the proxy remembers of a connection: open requests, tasks, tools and addresses.

use std::collections::{HashMap, VecDeque};

use jsonfit::core::{Kind, Node, quoted};

use super::addresses::Addresses;
use super::call::Call;
use super::listing::Listing;
use crate::line::{self, Edit, Id, at, items, text_at};

/// A task can be fetched again and again, so only age forgets it.
const MAX_TASKS: usize = 4096;
/// The name of MCP Apps among a client's extensions.
const APPS: &str = "io.modelcontextprotocol/ui";

/// What a message from the server carries.
#[derive(Debug)]
pub(super) enum Awaited {
    /// A page of the tool list.
    Tools {
        is_first: bool,
    },
    /// Perhaps the outcome of this call, directly or in a task.
    Outcome(Call),
    Other,
}

#[derive(Debug, Default)]
pub(super) struct Session {
    open: HashMap<Id, Awaited>,
    tasks: VecDeque<(String, Call)>,
    /// Whether the client last listed its capabilities without MCP Apps.
    lacks_apps: bool,
    pub(super) listing: Listing,
    pub(super) addresses: Addresses,
}

impl Session {
    pub(super) fn call(&mut self, id: Id, call: Call) {
        self.open.insert(id, Awaited::Outcome(call));
    }

    /// Notes a message of the client's that is not a call.
    pub(super) fn send(&mut self, message: Node<'_>) {
        let Some(method) = text_at(message, &["method"]) else { return };
        let awaited = match method.as_str() {
            "notifications/cancelled" => return self.cancel(message),
            "tools/list" => {
                // An empty cursor is a cursor.
                let cursor = at(message, &["params", "cursor"]);
                Awaited::Tools { is_first: cursor.is_none_or(|cursor| cursor.kind() == Kind::Null) }
            }
            "tasks/get" | "tasks/result" | "tasks/cancel" => Awaited::Outcome(self.task(message)),
            _ => Awaited::Other,
        };
        if let Some(id) = message.get("id") {
            // An id used twice must not let a call's result pass for something else.
            self.open.entry(Id::of(id)).or_insert(awaited);
        }
    }

    /// Notes a message of the server's, and says what it carries.
    pub(super) fn receive(&mut self, message: Node<'_>) -> Awaited {
        if !line::is_reply(message) {
            let method = text_at(message, &["method"]).unwrap_or_default();
            let is_task = method.starts_with("notifications/tasks");
            return if is_task { Awaited::Outcome(self.task(message)) } else { Awaited::Other };
        }
        let open = message.get("id").and_then(|id| self.open.remove(&Id::of(id)));
        // A reply that is late, repeated or has a respelled id may still reach the model.
        let awaited = open.unwrap_or_else(|| Awaited::Outcome(Call::default()));
        if let Awaited::Outcome(call) = &awaited {
            self.note_task(message, call);
        }
        awaited
    }

    /// They come in `initialize`, or since revision 2026-07-28 in every request.
    pub(super) fn note_capabilities(&mut self, message: Node<'_>) {
        let stated =
            at(message, &["params", "_meta", "io.modelcontextprotocol/clientCapabilities"]);
        if let Some(capabilities) = stated.or_else(|| at(message, &["params", "capabilities"])) {
            self.lacks_apps = at(capabilities, &["extensions", APPS]).is_none();
        }
    }

    /// Whether the client shows apps' pages. One that does not gives their data to the model.
    pub(super) fn shows_pages(&self) -> bool {
        !self.lacks_apps
    }

    /// The edits that give the server back its own addresses. A tool's arguments never get them:
    /// a model could have the secret sent anywhere.
    pub(super) fn unmask_addresses(&self, message: Node<'_>) -> Vec<Edit> {
        let filter = at(message, &["params", "notifications"]);
        let followed = filter.map(|filter| items(filter, "resourceSubscriptions"));
        let named = [at(message, &["params", "uri"]), at(message, &["params", "ref", "uri"])];
        let unmask = |node: Node<'_>| {
            Some((node.span().range(), quoted(&self.addresses.real(&node.as_str()?)?)))
        };
        named
            .into_iter()
            .flatten()
            .chain(followed.into_iter().flatten())
            .filter_map(unmask)
            .collect()
    }

    fn cancel(&mut self, message: Node<'_>) {
        if let Some(id) = at(message, &["params", "requestId"]) {
            self.open.remove(&Id::of(id));
        }
    }

    /// The call behind the task that `message` names.
    fn task(&self, message: Node<'_>) -> Call {
        let id = text_at(message, &["params", "taskId"]);
        let found = self.tasks.iter().rfind(|(known, _)| Some(known) == id.as_ref());
        found.map(|(_, call)| call.clone()).unwrap_or_default()
    }

    /// The id is under `task` in revision 2025-11-25, and in the result itself since.
    fn note_task(&mut self, reply: Node<'_>, call: &Call) {
        let id = text_at(reply, &["result", "taskId"]);
        let Some(id) = id.or_else(|| text_at(reply, &["result", "task", "taskId"])) else { return };
        self.tasks.retain(|(known, _)| *known != id);
        if self.tasks.len() == MAX_TASKS {
            self.tasks.pop_front();
        }
        self.tasks.push_back((id, call.clone()));
    }
}
