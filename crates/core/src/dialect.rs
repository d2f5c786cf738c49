//! The three kinds of JSON that can be read.

use std::{fmt, str::FromStr};

/// Which departures from RFC 8259 a [`Reader`](crate::Reader) accepts.
///
/// Every dialect keeps a number past the largest double and an escaped lone surrogate as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// RFC 8259 in UTF-8, without duplicate keys.
    #[default]
    Strict,
    /// What Python's `json.loads` takes: strict, plus bare `NaN`, `Infinity` and `-Infinity`, and
    /// duplicate keys.
    Python,
    /// Files as people have them: strict, plus those three numbers, a byte-order mark, UTF-16
    /// with one, comments, trailing commas, JSON Lines and concatenated values.
    Lenient,
}

/// The name of no [`Dialect`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown dialect; use strict, python or lenient")]
#[non_exhaustive]
pub struct UnknownDialect;

impl Dialect {
    fn name(self) -> &'static str {
        match self {
            Dialect::Strict => "strict",
            Dialect::Python => "python",
            Dialect::Lenient => "lenient",
        }
    }
}

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        let all = [Dialect::Strict, Dialect::Python, Dialect::Lenient];
        all.into_iter().find(|dialect| dialect.name() == name).ok_or(UnknownDialect)
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
