//! The built-in tokenizers and their names.

use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;

use crate::counter::{CL100K, O200K};
use crate::memo::Memo;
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

thread_local! {
    static O200K_MEMO: RefCell<Memo> = RefCell::new(Memo::new());
    static CL100K_MEMO: RefCell<Memo> = RefCell::new(Memo::new());
}

impl Tokenizer for Encoding {
    fn count(&self, text: &str) -> Tokens {
        Tokens(match self {
            Self::O200k => O200K_MEMO.with_borrow_mut(|memo| O200K.count(text, memo)),
            Self::Cl100k => CL100K_MEMO.with_borrow_mut(|memo| CL100K.count(text, memo)),
        })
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
