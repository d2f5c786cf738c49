//! What a query may cost. Each limit grows in step with the document, and no faster.

use std::cell::Cell;
use std::fmt;

use jsonfit_core::Document;

use crate::Error;

/// The limits on a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// Filters, parentheses and function calls inside each other: 32.
    Nesting,
    /// Nodes visited and text compared: 20 million, plus 8 for each byte of the document.
    Steps,
    /// Nodes selected at once: a million more than the document has.
    Matches,
    /// The answer's size: 64 MiB, plus twice the document's.
    AnswerBytes,
    /// The size of one compiled regular expression: 10 MiB.
    PatternBytes,
}

pub(crate) const MAX_NESTING: usize = 32;
pub(crate) const MAX_PATTERN_BYTES: usize = 10 << 20;
/// About how much text is compared in the time of one visit to a node.
const BYTES_PER_STEP: usize = 16;

impl Limit {
    pub(crate) fn passed(self, most: usize) -> Error {
        Error::TooCostly { limit: self, most }
    }

    fn check(self, used: usize, most: usize) -> Result<(), Error> {
        if used > most { Err(self.passed(most)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limit::Nesting => "levels of nesting",
            Limit::Steps => "steps",
            Limit::Matches => "matches",
            Limit::AnswerBytes => "bytes for its answer",
            Limit::PatternBytes => "bytes for a regular expression",
        })
    }
}

/// The running cost of one question.
pub(crate) struct Meter {
    used: Cell<usize>,
    steps: usize,
    matches: usize,
    answer_bytes: usize,
}

impl Meter {
    pub(crate) fn new(document: &Document<'_>) -> Self {
        let bytes = document.source().len();
        Meter {
            used: Cell::new(0),
            steps: bytes.saturating_mul(8).saturating_add(20_000_000),
            matches: document.node_ids() + 1_000_000,
            answer_bytes: bytes.saturating_mul(2).saturating_add(64 << 20),
        }
    }

    #[inline]
    pub(crate) fn spend(&self, steps: usize) -> Result<(), Error> {
        self.used.set(self.used.get().saturating_add(steps));
        Limit::Steps.check(self.used.get(), self.steps)
    }

    #[inline]
    pub(crate) fn spend_on_text(&self, bytes: usize) -> Result<(), Error> {
        self.spend(1 + bytes / BYTES_PER_STEP)
    }

    pub(crate) fn check_matches(&self, count: usize) -> Result<(), Error> {
        Limit::Matches.check(count, self.matches)
    }

    pub(crate) fn check_answer(&self, bytes: usize) -> Result<(), Error> {
        Limit::AnswerBytes.check(bytes, self.answer_bytes)
    }
}
