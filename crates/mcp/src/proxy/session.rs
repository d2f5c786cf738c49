//! What the proxy remembers of a connection: open requests, tasks and the server's tool names.

use std::collections::{HashMap, HashSet, VecDeque};

use jsonfit::core::Node;

use super::call::Call;
use super::line::{at, text_at};
use crate::tools::GET;

/// A task can be fetched again and again, so only age forgets it.
const MAX_TASKS: usize = 4096;
/// The name of the proxy's tool where the server has a `json_get` too.
const SECOND_NAME: &str = "jsonfit_get";

/// A request's id, minified.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(String);

impl Id {
    pub(super) fn of(node: Node<'_>) -> Self {
        Id(node.minified())
    }
}

/// What a message from the server carries.
#[derive(Debug)]
pub(super) enum Awaited {
    /// A page of the tool list.
    Tools,
    /// Perhaps the outcome of this call, directly or in a task.
    Outcome(Call),
    Other,
}

#[derive(Debug, Default)]
pub(super) struct Session {
    open: HashMap<Id, Awaited>,
    tasks: VecDeque<(String, Call)>,
    /// Those of the server's tool names that the proxy might have used.
    taken: HashSet<String>,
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
            "tools/list" => Awaited::Tools,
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
        let is_reply = message.get("result").is_some() || message.get("error").is_some();
        if !is_reply {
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

    pub(super) fn note_tool(&mut self, name: &str) {
        if name == GET || name.starts_with(SECOND_NAME) {
            self.taken.insert(name.to_owned());
        }
    }

    /// The name of the proxy's own tool: the first that the server does not use.
    pub(super) fn getter(&self) -> String {
        let mut name = if self.taken.contains(GET) { SECOND_NAME } else { GET }.to_owned();
        while self.taken.contains(&name) {
            name.push('_');
        }
        name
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
