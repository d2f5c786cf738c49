//! The built-in tokenizers and their names.

use std::fmt;
use std::str::FromStr;

use crate::{Tokenizer, Tokens};

/// One of OpenAI's byte-pair encodings. Text such as `<|endoftext|>` counts as ordinary text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// `o200k_base`, of GPT-4o and later.
    #[default]
    O200k,
    /// `cl100k_base`, of GPT-4 and GPT-3.5.
    Cl100k,
}

/// What can go wrong in this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No encoding has this name.
    #[error("unknown tokenizer {0:?}; use o200k or cl100k")]
    UnknownEncoding(String),
}

impl Tokenizer for Encoding {
    fn count(&self, text: &str) -> Tokens {
        let encoder = match self {
            Self::O200k => tiktoken_rs::o200k_base_singleton(),
            Self::Cl100k => tiktoken_rs::cl100k_base_singleton(),
        };
        Tokens(encoder.encode_ordinary(text).len())
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "o200k" => Ok(Self::O200k),
            "cl100k" => Ok(Self::Cl100k),
            _ => Err(Error::UnknownEncoding(name.to_owned())),
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::O200k => "o200k",
            Self::Cl100k => "cl100k",
        })
    }
}
