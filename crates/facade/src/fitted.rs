//! What fitting gives back.

use std::fmt;

use jsonfit_prune::{Checks, Needs};
use jsonfit_query::Miss;
use jsonfit_redact::Redaction;
use jsonfit_store::Ref;

/// An output, and how it came about. It displays as its text.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// What to show, with its final newline. It is safe to show whatever the status.
    pub text: String,
    /// The ref in the text's `$fit` or first title, which the store has committed.
    pub reference: Option<Ref>,
    /// Each ref that the text names, in order. A view of several parts may have several.
    pub references: Vec<Ref>,
    /// With the option `fields`, the ref of the document before its other fields were dropped.
    pub source: Option<Ref>,
    /// Whether all went well.
    pub status: Status,
    /// The paths and fields that matched nothing.
    pub misses: Vec<Miss>,
    /// A sentence for each other thing that whoever asked should know, such as a sort that had
    /// no effect or a key that occurs twice.
    pub notes: Vec<String>,
    /// The figures, if the option `report` is on.
    pub report: Option<Report>,
}

/// Whether an output is what was asked for. It displays as a sentence.
#[derive(Debug)]
#[non_exhaustive]
pub enum Status {
    /// It is.
    Done,
    /// A path of names and single indexes has no value. The text is `[]`.
    Absent,
    /// The budget cannot be met. The text is the smallest honest output, which needs this budget.
    OverBudget(Needs),
    /// The store failed, so nothing was cut: the text is the whole redacted document.
    StoreFailed(jsonfit_store::Error),
}

/// The figures of one fit. It holds no value of the document.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The size of the input as given.
    pub bytes_in: usize,
    /// The size of the output.
    pub bytes_out: usize,
    /// The tokens of the output.
    pub tokens_out: usize,
    /// How many runs of items, members or text were left out.
    pub cuts: usize,
    /// Where each secret was, and the rule that found it.
    pub redactions: Vec<Redaction>,
    /// Calls to each tier of the fit check.
    pub checks: Checks,
    /// As [`Fitted::reference`].
    #[serde(rename = "ref")]
    pub reference: Option<Ref>,
    /// As [`Fitted::source`].
    #[serde(rename = "source_ref", skip_serializing_if = "Option::is_none")]
    pub source: Option<Ref>,
}

impl fmt::Display for Fitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Status::Done => f.write_str("done"),
            Status::Absent => f.write_str("the path has no value"),
            Status::OverBudget(Needs { tokens, bytes, .. }) => write!(
                f,
                "the budget cannot be met: the smallest output needs {tokens} tokens and {bytes} bytes"
            ),
            Status::StoreFailed(error) => write!(f, "nothing was cut, because {error}"),
        }
    }
}
