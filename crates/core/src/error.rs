//! Why input is refused, and where. No error quotes a value or a key: either may be a secret.

use std::fmt;

use crate::{Dialect, Measure};

/// Why a document was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    position: Option<Position>,
}

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no value at all.
    #[error("the input is empty")]
    Empty,
    /// The input ends inside a value or a comment.
    #[error("the input is cut off")]
    CutOff,
    /// The input is a web page or other markup.
    #[error("the input is HTML or XML, not JSON")]
    Markup,
    /// The input starts with three backticks, as when it is copied from a chat.
    #[error("a Markdown code fence is around the JSON")]
    Fenced,
    /// A string or key is in single quotes, as in Python's `repr`.
    #[error("JSON needs double quotes, but there is a single quote")]
    SingleQuotes,
    /// Something else, such as a warning or an HTTP header, comes first.
    #[error("there is text before the JSON")]
    TextBefore,
    /// Something that is not JSON follows a complete value.
    #[error("there is text after the JSON")]
    TextAfter,
    /// The bytes are not text in the encoding named.
    #[error("invalid {0}")]
    Encoding(&'static str),
    /// The input starts with a byte-order mark.
    #[error("a byte-order mark")]
    ByteOrderMark,
    /// A `//` or `/*` comment.
    #[error("a comment")]
    Comment,
    /// A comma before a closing bracket.
    #[error("a trailing comma")]
    TrailingComma,
    /// A bare `NaN`, `Infinity` or `-Infinity`.
    #[error("a non-finite number")]
    NonFinite,
    /// JSON Lines, or concatenated values.
    #[error("a second value")]
    SecondValue,
    /// A number that JSON's grammar forbids, such as `01` or `1.`.
    #[error("a malformed number")]
    Number,
    /// A backslash that starts no escape.
    #[error("an invalid escape in a string")]
    Escape,
    /// A raw line break, tab or other control character in a string.
    #[error("a raw line break or control character in a string")]
    ControlCharacter,
    /// Something other than what the grammar needs here, which is named.
    #[error("expected {0}")]
    Expected(&'static str),
    /// One object has a key twice. The error's position is the second place.
    #[error("a duplicate key: the key at {first} stands again")]
    #[non_exhaustive]
    DuplicateKey {
        /// The first place.
        first: Position,
    },
    /// The document is past an upper bound or a default limit.
    #[error("the input exceeds {measure}<={most}")]
    #[non_exhaustive]
    TooLarge {
        /// What is too large.
        measure: Measure,
        /// The bound.
        most: usize,
    },
    /// The document is short of a lower bound.
    #[error("the input falls short of {measure}>={least}")]
    #[non_exhaustive]
    TooSmall {
        /// What is too small.
        measure: Measure,
        /// The bound.
        least: usize,
    },
    /// The value does not have the caller's type.
    #[error("the value does not deserialize ({0})")]
    Deserialize(String),
    /// Edits overlap, or lie outside the text.
    #[error("the edits overlap or lie outside the text")]
    Edits,
}

/// A setting that would accept what was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Read in this dialect.
    Dialect(Dialect),
    /// Allow duplicate keys.
    AllowDuplicates,
}

/// A place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Bytes of UTF-8 before it.
    pub offset: usize,
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

impl Position {
    /// The place of the byte at `offset` in UTF-8 `text`.
    pub fn of(text: &[u8], offset: usize) -> Self {
        let before = &text[..offset.min(text.len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let is_character_start = |byte: &&u8| **byte & 0xC0 != 0x80;
        Position {
            offset: before.len(),
            line: 1 + memchr::memchr_iter(b'\n', before).count(),
            column: 1 + before[line_start..].iter().filter(is_character_start).count(),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

impl Error {
    pub(crate) fn at(kind: ErrorKind, text: &[u8], offset: usize) -> Self {
        Error { kind, position: Some(Position::of(text, offset)) }
    }

    pub(crate) fn whole(kind: ErrorKind) -> Self {
        Error { kind, position: None }
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The place, unless the fault is the whole document's.
    pub fn position(&self) -> Option<Position> {
        self.position
    }

    /// The setting that accepts this, if there is one.
    pub fn remedy(&self) -> Option<Remedy> {
        use ErrorKind::*;
        match self.kind {
            ByteOrderMark | Comment | TrailingComma | NonFinite | SecondValue => {
                Some(Remedy::Dialect(Dialect::Lenient))
            }
            DuplicateKey { .. } => Some(Remedy::AllowDuplicates),
            _ => None,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        if let Some(position) = self.position {
            write!(f, " at {position}")?;
        }
        match self.remedy() {
            Some(Remedy::Dialect(dialect)) => write!(f, "; the {dialect} dialect accepts this"),
            Some(Remedy::AllowDuplicates) => {
                f.write_str("; if duplicates are allowed, the last counts")
            }
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
