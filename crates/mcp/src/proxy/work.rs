//! The slow part of a line: redacting, fitting and fetching.

use std::fmt;

use jsonfit::Options;
use jsonfit::core::{Document, NodeId};

use super::call::{Action, Call, Local};
use super::reply::Treatment;
use super::share::Budget;
use super::{Allowance, Proxy};
use crate::line::{self, Edit};
use crate::tools::{self, Outcome, Refusal};

/// What is left to do for one line. It may run on any thread, and in any order with other lines.
/// Its only I/O is the fitter's, to the store.
#[must_use]
pub struct Work {
    pub(super) proxy: Proxy,
    pub(super) job: Job,
}

pub(super) enum Job {
    /// Calls of the client's that the proxy answers.
    Answer { calls: Vec<Local>, is_batch: bool },
    /// A line of the server's, the edits so far, and its messages, each with the call whose
    /// outcome it may hold.
    Treat {
        bytes: Vec<u8>,
        line: Box<Document<'static>>,
        edits: Vec<Edit>,
        messages: Vec<(NodeId, Option<Call>)>,
    },
}

impl Work {
    /// Gives the line for the client.
    pub fn run(self) -> Vec<u8> {
        let Work { proxy, job } = self;
        match job {
            Job::Answer { calls, is_batch } => {
                let replies: Vec<_> = calls.iter().map(|call| proxy.answer(call)).collect();
                let replies = replies.join(",");
                if is_batch { format!("[{replies}]") } else { replies }.into_bytes()
            }
            Job::Treat { bytes, line, mut edits, messages } => {
                for (message, call) in messages {
                    edits.extend(proxy.treatment(call.as_ref()).message(line.node(message)));
                }
                if edits.is_empty() { bytes } else { line::splice(line.root(), edits).into_bytes() }
            }
        }
    }
}

/// Shows no text: it is not yet redacted.
impl fmt::Debug for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").finish_non_exhaustive()
    }
}

impl Proxy {
    fn answer(&self, call: &Local) -> String {
        call.reply(match &call.action {
            Action::Refuse { advice } => Err(advice.clone()),
            Action::Get { arguments } => self.get(arguments).map_err(|why| why.told(self.fitter())),
        })
    }

    fn get(&self, arguments: &str) -> Outcome {
        let arguments = line::value(arguments).map_err(Refusal::Unreadable)?;
        let reference = arguments["ref"].as_str().unwrap_or_default().to_ascii_lowercase();
        let getter = self.getter();
        let blocks = tools::get::call(self.fitter(), &getter, arguments)?;
        if let Some((guard, answer)) = self.guard().zip(blocks.first()) {
            // Whether an older document's masks are its own is not known, so they count as ours.
            if !guard.knows(&reference) {
                guard.note_masks(answer, "");
            }
            guard.note_output(answer);
        }
        Ok(blocks)
    }

    fn treatment<'a>(&'a self, call: Option<&'a Call>) -> Treatment<'a> {
        let masker = self.masker(call.map_or("", |call| &call.tool));
        Treatment { proxy: self, masker, shows_pages: self.session().shows_pages(), call }
    }

    /// `None` for an exempt tool.
    pub(super) fn budget(&self, call: &Call) -> Option<Budget> {
        let handles = self.masker(&call.tool).handles;
        let about = [self.fitter().options().topic(), &handles.join(" "), &call.question];
        let about: Vec<_> = about.into_iter().filter(|words| !words.is_empty()).collect();
        // The client would take the last of two keys, so the proxy has no reason to refuse them.
        let mut options = Options::new().about(about.join(" ")).allow_duplicates(true);
        if !handles.is_empty() {
            // What is fitted has been redacted, and a second time would mask the handles.
            options = options.no_redact(true);
        }
        let options = match self.0.settings.allowance(&call.tool) {
            Allowance::Usual => options,
            Allowance::Tokens(tokens) => options.tokens(tokens),
            Allowance::Exempt => return None,
        };
        Some(Budget::new(self.fitter().with(&options).ok()?.with_tool(self.getter())))
    }
}
