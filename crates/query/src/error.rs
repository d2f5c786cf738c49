//! Why a query is refused. No error quotes the query or the document.

use crate::Limit;

/// Why a query could not be parsed or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a JSONPath.
    #[error("expected {expected} at character {column} of the path")]
    #[non_exhaustive]
    Syntax {
        /// What the grammar needs there.
        expected: &'static str,
        /// The place, counted from 1.
        column: usize,
    },
    /// The query is past a limit.
    #[error("the query is too costly: it needs more than {most} {limit}")]
    #[non_exhaustive]
    TooCostly {
        /// Which limit.
        limit: Limit,
        /// Its value for this document.
        most: usize,
    },
    /// Characters were to be skipped, and the answer is not one string.
    #[error("only a string has characters to skip; page an array with a slice, such as $[100:]")]
    NotAString,
    /// Counts were asked for together with an order or a projection.
    #[error("counts come commonest first, and cannot also be sorted or projected")]
    CountsAreFinal,
    /// Two parts of the question ask for different kinds of answer, such as keys and paths.
    #[error("{0} and {1} cannot be asked for together")]
    Conflict(&'static str, &'static str),
}
