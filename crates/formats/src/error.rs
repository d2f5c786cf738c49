//! Why a text is not in the format that was asked for. No error quotes the text.

use std::fmt;

use jsonfit_core::Position;

use crate::Format;

/// Why a text cannot be read in a format, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    format: Format,
    kind: Box<ErrorKind>,
    position: Option<Position>,
}

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no value, row or element.
    #[error("it is empty")]
    Empty,
    /// The text breaks the format's grammar, in the way that is named.
    #[error("{0}")]
    Syntax(String),
    /// The text nests deeper than this.
    #[error("it nests deeper than {0} levels")]
    TooDeep(usize),
    /// Aliases, or a header that each row repeats, would add more than this many bytes.
    #[error("it would grow by more than {0} bytes as JSON")]
    TooLarge(usize),
    /// The JSON is refused.
    #[error(transparent)]
    Json(jsonfit_core::Error),
}

/// Where a converter stopped. Lines and columns are worked out later, and only if wanted.
pub(crate) struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) at: usize,
}

impl Fault {
    pub(crate) fn syntax(cause: impl Into<String>, at: usize) -> Self {
        Fault { kind: ErrorKind::Syntax(cause.into()), at }
    }
}

impl Error {
    pub(crate) fn at(format: Format, kind: ErrorKind, text: &str, offset: usize) -> Self {
        Error { format, kind: kind.into(), position: Some(Position::of(text.as_bytes(), offset)) }
    }

    pub(crate) fn in_json(format: Format, cause: jsonfit_core::Error) -> Self {
        Error { format, kind: ErrorKind::Json(cause).into(), position: None }
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The place, unless the cause has it.
    pub fn position(&self) -> Option<Position> {
        self.position
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = self.format.to_string().to_uppercase();
        write!(f, "the input cannot be read as {format}: {}", self.kind)?;
        self.position.map_or(Ok(()), |position| write!(f, " at {position}"))
    }
}

impl std::error::Error for Error {}
