//! The unit of a budget, and the trait that measures it.

use std::fmt;

/// No token of any supported vocabulary has more bytes, so a far larger text need not be counted.
pub const LONGEST_TOKEN: usize = 128;

/// A number of tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tokens(pub usize);

impl fmt::Display for Tokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Counts the tokens that a model would see in a text.
pub trait Tokenizer: Send + Sync {
    /// The tokens in `text`.
    ///
    /// The count must never exceed `text.len()`: callers take a text of few enough bytes to fit
    /// without asking. Counts need not add up, since a token can span the joint of two texts.
    fn count(&self, text: &str) -> Tokens;
}
