//! What the proxy does with each line. It has no streams, threads or clock.

mod addresses;
mod call;
mod guard;
mod listing;
mod masker;
mod members;
mod passage;
mod reply;
mod session;
mod share;
mod view;
mod work;

use std::collections::HashMap;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jsonfit::Fitter;
use jsonfit::core::{Document, Node, quoted};

use self::call::{Call, Local};
use self::guard::Guard;
use self::listing::Readers;
use self::masker::Masker;
use self::session::{Awaited, Session};
use self::work::Job;
pub use self::work::Work;
use crate::Error;
use crate::line::{self, Edit, Id, at, text_at};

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
    handles: HashMap<String, Vec<String>>,
    guards: bool,
    redacts_stderr: bool,
}

/// What one tool's results may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Allowance {
    /// The fitter's budget.
    #[default]
    Usual,
    Tokens(usize),
    Exempt,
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

/// Who takes a message of the client's.
enum Route {
    /// With the edits that give the server back its own names and addresses.
    Server(Vec<Edit>),
    Proxy(Local),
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

    /// Leaves the values named `name` unmasked in this tool's results. It is for a handle that the
    /// server expects to be sent back, such as a `confirmation_token`.
    pub fn allow_handle(mut self, tool: impl Into<String>, name: impl Into<String>) -> Self {
        self.handles.entry(tool.into()).or_default().push(name.into());
        self
    }

    /// Whether [`Proxy::run`] copies the server's standard error to this process's, redacted. Off
    /// by default, which leaves it wherever the server's command sends it.
    pub fn redact_stderr(mut self, redacts: bool) -> Self {
        self.redacts_stderr = redacts;
        self
    }

    /// Whether to stop calls that hold a marker or mask from an earlier result. On by default.
    pub fn guard(mut self, guards: bool) -> Self {
        self.guards = guards;
        self
    }

    /// A proxy for one connection.
    pub fn build(self) -> Proxy {
        let guard = Guard::new(self.fitter.options().is_bare());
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
            handles: HashMap::new(),
            guards: true,
            redacts_stderr: false,
        }
    }

    /// Starts `server` and relays between it and this process's standard streams, until either
    /// side ends or a signal comes. Gives the server's exit status if it was the first to end.
    pub fn run(self, mut server: Command) -> Result<Option<ExitStatus>, Error> {
        if self.0.settings.redacts_stderr && self.fitter().options().redacts() {
            server.stderr(Stdio::piped());
        }
        crate::runtime::block_on(crate::relay::relay(self, server))
    }

    /// Takes a line from the client. Only a batch can lead to two steps.
    pub fn client_line(&self, bytes: Vec<u8>) -> Vec<Step> {
        match line::read(&bytes) {
            Some(line) => self.steps(bytes, &line),
            None => vec![Step::ToServer(bytes)],
        }
    }

    /// Takes a line from the server. The step is never [`Step::ToServer`].
    ///
    /// Only a reply with a tool's result becomes [`Step::Work`]. All else must keep its order and
    /// is finished here, so this writes to the store if a notification holds a task's large result.
    pub fn server_line(&self, bytes: Vec<u8>) -> Step {
        let Some(line) = line::read(&bytes) else { return Step::ToClient(self.log(bytes)) };
        let (mut edits, mut messages, mut may_wait) = (Vec::new(), Vec::new(), true);
        let mut has_result = false;
        for message in line::messages(&line) {
            let awaited = self.session().receive(message);
            let call = match awaited {
                Awaited::Outcome(call) => Some(call),
                Awaited::Tools { is_first } => {
                    edits.extend(self.list(message, is_first));
                    None
                }
                Awaited::Other => None,
            };
            has_result |= call.is_some() && reply::tool_result(message).is_some();
            may_wait &= line::is_reply(message);
            messages.push((message.id(), call));
        }
        let work = self.work(Job::Treat { bytes, line: Box::new(line), edits, messages });
        if has_result && may_wait { Step::Work(work) } else { Step::ToClient(work.run()) }
    }

    /// [`client_line`](Self::client_line), for a line that has been read.
    pub(crate) fn steps(&self, bytes: Vec<u8>, line: &Document<'_>) -> Vec<Step> {
        let (mut passed, mut calls) = (Vec::new(), Vec::new());
        for message in line::messages(line) {
            match self.route(message) {
                Route::Server(edits) => passed.push((message, edits)),
                Route::Proxy(call) => calls.push(call),
            }
        }
        if calls.is_empty() && passed.iter().all(|(_, edits)| edits.is_empty()) {
            return vec![Step::ToServer(bytes)];
        }
        let is_batch = line::is_batch(line);
        let spelled = passed.into_iter().map(|(message, edits)| line::splice(message, edits));
        let mut passed: Vec<_> = spelled.collect();
        let rest = match is_batch && !passed.is_empty() {
            true => Some(line::batch(&passed)),
            false => passed.pop().map(String::into_bytes),
        };
        let answer = (!calls.is_empty()).then(|| self.work(Job::Answer { calls, is_batch }));
        rest.map(Step::ToServer).into_iter().chain(answer.map(Step::Work)).collect()
    }

    /// Redacts what the server wrote that is no message, such as its log. Hosts show and keep that.
    pub(crate) fn log(&self, bytes: Vec<u8>) -> Vec<u8> {
        let text = String::from_utf8_lossy(&bytes);
        let redacted = passage::redact(&text, self.masker(""));
        if redacted == text { bytes } else { redacted.into_bytes() }
    }

    /// Notes a message of the client's, and says who takes it.
    fn route(&self, message: Node<'_>) -> Route {
        let mut session = self.session();
        session.note_capabilities(message);
        let is_call = text_at(message, &["method"]).as_deref() == Some("tools/call");
        let Some(id) = message.get("id").filter(|_| is_call) else {
            session.send(message);
            return Route::Server(session.unmask_addresses(message));
        };
        let name = at(message, &["params", "name"]);
        let shown = name.and_then(Node::as_str).unwrap_or_default();
        let arguments = at(message, &["params", "arguments"]);
        let spelled = || arguments.map_or_else(|| "{}".to_owned(), Node::minified);
        let getter = session.listing.getter();
        if shown == getter {
            return Route::Proxy(Local::get(message, id, spelled()));
        }
        if let Some(found) = self.guard().and_then(|guard| guard.check(&spelled())) {
            return Route::Proxy(Local::refusal(message, id, found.advice(&getter)));
        }
        let real = session.listing.real_name(&shown);
        let edit = name.zip(real.as_ref()).map(|(name, real)| (name.span().range(), quoted(real)));
        let tool = real.unwrap_or_else(|| shown.into_owned());
        let readers = match session.listing.readers(&tool) {
            Readers::ModelAndPage if !session.shows_pages() => Readers::Model,
            readers => readers,
        };
        session.call(Id::of(id), Call::new(tool, readers, arguments));
        Route::Server(edit.into_iter().collect())
    }

    fn list(&self, message: Node<'_>, is_first: bool) -> Vec<Edit> {
        let (settings, redacts) = (&self.0.settings, self.fitter().options().redacts());
        let may_change = |tool: &str| redacts || settings.allowance(tool) != Allowance::Exempt;
        let edit = |page| self.session().listing.edit(page, is_first, may_change);
        message.get("result").map(edit).unwrap_or_default()
    }

    fn work(&self, job: Job) -> Work {
        Work { proxy: self.clone(), job }
    }

    fn masker(&self, tool: &str) -> Masker<'_> {
        let handles = self.0.settings.handles.get(tool).map(Vec::as_slice).unwrap_or_default();
        Masker { redactor: self.fitter().redactor(), handles }
    }

    /// The name of the proxy's own tool.
    fn getter(&self) -> String {
        self.session().listing.getter()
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
