//! The slow part of a line: redacting, fitting and fetching.

use std::fmt;

use jsonfit::Options;
use jsonfit::core::{Document, NodeId};
use serde_json::Value;

use super::Proxy;
use super::call::{Action, Allowance, Call, Local};
use super::limits::Limits;
use super::line::{self, Edit};
use super::reply::Treatment;
use super::share::Budget;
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
    /// A line of the server's, the edits so far, and its messages that may hold a tool's words.
    Treat {
        bytes: Vec<u8>,
        line: Box<Document<'static>>,
        edits: Vec<Edit>,
        replies: Vec<(NodeId, Call)>,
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
            Job::Treat { bytes, line, mut edits, replies } => {
                for (message, call) in replies {
                    edits.extend(proxy.treatment(&call).message(line.node(message)));
                }
                if edits.is_empty() {
                    bytes
                } else {
                    line::splice(line.source(), edits).into_bytes()
                }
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
        let arguments: Value = serde_json::from_str(arguments).map_err(|_| Refusal::NotAnObject)?;
        let reference = arguments["ref"].as_str().unwrap_or_default().to_ascii_lowercase();
        let getter = self.session().getter();
        let blocks = tools::get::call(self.fitter(), &getter, arguments)?;
        if let Some((guard, answer)) = self.guard().zip(blocks.first()) {
            // Whether an older document's masks are its own is not known, so they count as ours.
            if !guard.knows(&reference) {
                guard.note_masks(answer);
            }
            guard.note_output(answer);
        }
        Ok(blocks)
    }

    fn treatment(&self, call: &Call) -> Treatment<'_> {
        Treatment {
            redactor: self.fitter().redactor(),
            guard: self.guard(),
            budget: self.budget(call),
        }
    }

    fn budget(&self, call: &Call) -> Option<Budget> {
        let about = [&Limits::of(self.fitter()).about, " ", &call.question].concat();
        // The client would take the last of two keys, so the proxy has no reason to refuse them.
        let options = Options::new().about(about.trim()).allow_duplicates(true);
        let options = match call.allowance {
            Allowance::Usual => options,
            Allowance::Tokens(tokens) => options.tokens(tokens),
            Allowance::Exempt => return None,
        };
        let fitter = self.fitter().with(&options).ok()?;
        Some(Budget::new(fitter.with_tool(self.session().getter())))
    }
}
