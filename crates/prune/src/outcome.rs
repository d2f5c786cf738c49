//! What pruning gives back.

use jsonfit_core::Span;
use jsonfit_tokens::Tokens;

/// The text to print, what it leaves out, and what that took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pruned {
    /// The output, with its final newline.
    pub text: String,
    /// Whether there was nothing to do: the text is the document itself, minified or indented.
    pub unchanged: bool,
    /// What the text leaves out. If there is any, the text must not be used before the caller has
    /// stored the source or, in bare form, every cut's [`Content`].
    pub cuts: Vec<Cut>,
    /// The figures.
    pub report: Report,
}

/// One run of items or members, or one string, that the output leaves out in whole or in part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// Where it is in the document.
    pub span: Span,
    /// What to store, in bare form.
    pub content: Option<Content>,
}

/// The items that one marker of a bare output stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Content {
    /// The items as a minified array.
    pub text: String,
    /// The marker's ref: the first 16 hex digits of the SHA-256 of `text`.
    pub hash: String,
}

/// The figures of one fit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The tokens of the text, unless its size in bytes made counting needless.
    pub tokens: Option<Tokens>,
    /// How often each tier was asked whether something fits.
    pub checks: Checks,
    /// Present if the budget cannot be met: the text is then the smallest honest output.
    pub needs: Option<Needs>,
}

/// Calls to each tier of the fit check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Checks {
    /// Answered by the size in bytes.
    pub bound: usize,
    /// Answered by an estimate.
    pub estimate: usize,
    /// Answered by counting the assembled text.
    pub exact: usize,
}

/// A budget that would do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// Its tokens.
    pub tokens: Tokens,
    /// Its bytes.
    pub bytes: usize,
}
