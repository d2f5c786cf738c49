//! Why a program gave no answer.

use serde::{Deserialize, Serialize};

/// Why a program gave no answer. A message names kinds and keys. It has a value of the document
/// only if the program used that as a key, a pattern or a date, or gave it to `error`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a jq program, or it names something that is not defined.
    #[error("cannot read the jq program at character {column}: {cause}")]
    #[non_exhaustive]
    Program {
        /// The place, counted from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The program failed on this document.
    #[error("the jq program failed near character {column}: {cause}")]
    #[non_exhaustive]
    Failed {
        /// The place of the nearest key or function name, counted from 1.
        column: usize,
        /// What went wrong there.
        cause: String,
    },
    /// The document is not JSON, for this reason.
    #[error("{0}")]
    Document(String),
    /// The outputs have more than this many bytes.
    #[error("the jq program was stopped: its outputs passed {} MiB", .0 >> 20)]
    TooMuchOutput(usize),
    /// The program was still running after this many seconds.
    #[error("the jq program was stopped after {0} seconds; it may loop without end")]
    OutOfTime(u64),
    /// The program needed more than this many bytes.
    #[error("the jq program was stopped: it needs more than {} MiB of memory", .0 >> 20)]
    OutOfMemory(usize),
    /// The program used up its stack.
    #[error("the jq program was stopped: it recurses or nests too deeply")]
    TooDeep,
    /// The child process could not be started, or ended for this other reason.
    #[error("the process that runs jq programs failed: {0}")]
    Worker(String),
}

/// The place of byte `offset` in `program`, in characters from 1.
pub(crate) fn column(program: &str, offset: usize) -> usize {
    program.char_indices().take_while(|&(at, _)| at < offset).count() + 1
}

/// The start of a text that may be of any length.
pub(crate) fn clipped(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
