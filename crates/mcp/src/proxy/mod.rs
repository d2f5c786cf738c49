//! What the proxy does with each line. It has no streams, threads or clock.

mod call;
mod find;
mod form;
mod guard;
mod limits;
mod line;
mod listing;
mod reply;
mod session;
mod share;
mod work;

use std::collections::HashMap;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jsonfit::Fitter;
use jsonfit::core::Node;

use self::call::{Allowance, Call, Local};
use self::guard::Guard;
use self::limits::Limits;
use self::line::{Edit, at, text_at};
use self::session::{Awaited, Id, Session};
use self::work::Job;
pub use self::work::Work;
use crate::Error;

/// Stands between a client and a server for one connection. Clones share that connection.
///
/// [`run`](Self::run) is the whole proxy. [`client_line`](Self::client_line) and
/// [`server_line`](Self::server_line) are its logic, for a caller with a transport of its own.
#[derive(Clone, Debug)]
pub struct Proxy(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    settings: ProxyBuilder,
    session: Mutex<Session>,
    guard: Guard,
}

/// The choices of a [`Proxy`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ProxyBuilder {
    fitter: Fitter,
    allowances: HashMap<String, Allowance>,
    guards: bool,
}

/// What follows from a line. Lines come and go without their line feed.
#[derive(Debug)]
pub enum Step {
    /// Send this line to the server.
    ToServer(Vec<u8>),
    /// Send this line to the client.
    ToClient(Vec<u8>),
    /// Run this, which may be slow, and send its line to the client.
    Work(Work),
}

impl ProxyBuilder {
    /// Gives one tool's results a budget of their own.
    pub fn tool_tokens(mut self, tool: impl Into<String>, tokens: usize) -> Self {
        self.allowances.insert(tool.into(), Allowance::Tokens(tokens));
        self
    }

    /// Never cuts this tool's results. They are still redacted.
    pub fn exempt(mut self, tool: impl Into<String>) -> Self {
        self.allowances.insert(tool.into(), Allowance::Exempt);
        self
    }

    /// Whether to stop calls that hold a marker or mask from an earlier result. On by default.
    pub fn guard(mut self, guards: bool) -> Self {
        self.guards = guards;
        self
    }

    /// A proxy for one connection.
    pub fn build(self) -> Proxy {
        let guard = Guard::new(Limits::of(&self.fitter).bare);
        Proxy(Arc::new(Shared { settings: self, session: Mutex::default(), guard }))
    }

    fn allowance(&self, tool: &str) -> Allowance {
        self.allowances.get(tool).copied().unwrap_or_default()
    }
}

impl Proxy {
    /// Starts from a fitter, whose budget holds for each whole result. If it has none, the
    /// command's default does.
    pub fn builder(fitter: Fitter) -> ProxyBuilder {
        ProxyBuilder {
            fitter: fitter.with_default_budget(),
            allowances: HashMap::new(),
            guards: true,
        }
    }

    /// Starts `server` and relays between it and this process's standard streams, until either
    /// side ends or a signal comes. Gives the server's exit status if it was the first to end.
    pub fn run(self, server: Command) -> Result<Option<ExitStatus>, Error> {
        crate::runtime::block_on(crate::relay::relay(self, server))
    }

    /// Takes a line from the client. Only a batch can lead to two steps.
    pub fn client_line(&self, bytes: Vec<u8>) -> Vec<Step> {
        let Some(line) = line::read(&bytes) else { return vec![Step::ToServer(bytes)] };
        let (mut passed, mut calls) = (Vec::new(), Vec::new());
        for message in line::messages(&line) {
            match self.intercept(message) {
                Some(call) => calls.push(call),
                None => passed.push(message.spelling()),
            }
        }
        if calls.is_empty() {
            return vec![Step::ToServer(bytes)];
        }
        let rest = (!passed.is_empty()).then(|| format!("[{}]", passed.join(",")).into_bytes());
        let answer = self.work(Job::Answer { calls, is_batch: line::is_batch(&line) });
        rest.map(Step::ToServer).into_iter().chain([answer]).collect()
    }

    /// Takes a line from the server. The step is never [`Step::ToServer`].
    pub fn server_line(&self, bytes: Vec<u8>) -> Step {
        let Some(line) = line::read(&bytes) else { return self.stray(bytes) };
        let (mut edits, mut replies) = (Vec::new(), Vec::new());
        for message in line::messages(&line) {
            let awaited = self.session().receive(message);
            match awaited {
                Awaited::Tools => edits.extend(self.list(message)),
                Awaited::Outcome(call) => replies.push((message.id(), call)),
                Awaited::Other => {}
            }
        }
        if !replies.is_empty() {
            self.work(Job::Treat { bytes, line: Box::new(line), edits, replies })
        } else if !edits.is_empty() {
            Step::ToClient(line::splice(line.source(), edits).into_bytes())
        } else {
            Step::ToClient(bytes)
        }
    }

    /// Takes a call that the proxy answers itself, and notes any other message.
    fn intercept(&self, message: Node<'_>) -> Option<Local> {
        let is_call = text_at(message, &["method"]).as_deref() == Some("tools/call");
        let Some(id) = message.get("id").filter(|_| is_call) else {
            self.session().send(message);
            return None;
        };
        let tool = text_at(message, &["params", "name"]).unwrap_or_default();
        let arguments = at(message, &["params", "arguments"]);
        let spelled = || arguments.map_or_else(|| "{}".to_owned(), Node::minified);
        let getter = self.session().getter();
        if tool == getter {
            return Some(Local::get(message, id, spelled()));
        }
        if let Some(found) = self.guard().and_then(|guard| guard.check(&spelled())) {
            return Some(Local::refusal(message, id, found.advice(&getter)));
        }
        let call = Call::new(self.0.settings.allowance(&tool), arguments);
        self.session().call(Id::of(id), call);
        None
    }

    fn list(&self, message: Node<'_>) -> Vec<Edit> {
        let settings = &self.0.settings;
        let redacts = !Limits::of(self.fitter()).no_redact;
        let may_change = |tool: &str| redacts || settings.allowance(tool) != Allowance::Exempt;
        let page = message.get("result");
        page.map(|page| listing::edit(page, &mut self.session(), may_change)).unwrap_or_default()
    }

    /// A line that is not JSON, such as a server's log. Hosts show and keep those.
    fn stray(&self, bytes: Vec<u8>) -> Step {
        let text = String::from_utf8_lossy(&bytes);
        let redacted = self.fitter().redactor().redact_text(&text);
        let changed = (redacted != text).then(|| redacted.into_owned().into_bytes());
        Step::ToClient(changed.unwrap_or(bytes))
    }

    fn work(&self, job: Job) -> Step {
        Step::Work(Work { proxy: self.clone(), job })
    }

    fn fitter(&self) -> &Fitter {
        &self.0.settings.fitter
    }

    fn guard(&self) -> Option<&Guard> {
        self.0.settings.guards.then_some(&self.0.guard)
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.0.session.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
