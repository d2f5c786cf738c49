//! The one way in which a check fails.

use std::fmt::Display;

use jsonfit_core::{Lineage, Node};

/// An output says something that its source does not, or departs from its format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Untrue(pub(crate) String);

pub(crate) type Result<T = ()> = std::result::Result<T, Untrue>;

/// How much of a line or a value a message quotes.
const QUOTED_CHARS: usize = 80;

impl Untrue {
    /// The same fault, with the part of the output that has it.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Untrue(format!("{place}: {}", self.0))
    }
}

/// An [`Untrue`] with a formatted message.
macro_rules! untrue {
    ($($message:tt)+) => { $crate::Untrue(format!($($message)+)) };
}

/// Returns an [`Untrue`] unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::untrue::untrue!($($message)+));
        }
    };
}

pub(crate) use {require, untrue};

/// A node's path. It takes a pass over the document, so it is only for messages.
pub(crate) fn place(node: Node<'_>) -> String {
    Lineage::of(node.document()).path(node).to_string()
}

/// The start of a text, to quote in a message.
pub(crate) fn start(text: &str) -> &str {
    text.char_indices().nth(QUOTED_CHARS).map_or(text, |(end, _)| &text[..end])
}
