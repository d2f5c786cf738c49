//! Chooses what is shown within a budget, and writes it.
#![allow(dead_code, unused_variables)]

mod error;
mod options;
mod outcome;

use jsonfit_core::Document;

pub use crate::{
    error::Error,
    options::{Form, Hint, Options, SchemaMode},
    outcome::{Checks, Content, Cut, Needs, Pruned, Report},
};

/// Names this transform in a caller's cache key.
pub const TRANSFORM_ID: &str = "jsonfit.prune";
/// Rises whenever the same input and options may give other bytes.
pub const TRANSFORM_VERSION: u32 = 1;

/// Fits `document` into the budget of `options`.
///
/// `reference` gives the ref under which the caller will store the source, or `None` if it will
/// not. It is called at most once, and as late as possible, so hashing can run alongside.
pub fn prune(
    document: &Document<'_>,
    options: &Options,
    reference: impl FnOnce() -> Option<String>,
) -> Result<Pruned, Error> {
    let text = document.root().minified() + "\n";
    Ok(Pruned { text, unchanged: true, cuts: Vec::new(), report: Report::default() })
}

/// What an output needs in order to be restored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restoration {
    /// It is a condensate, and the source is stored under this ref.
    Stored(String),
    /// Nothing: it was lossless or plain, and this is its value, minified.
    Value(String),
    /// It is bare, and [`revert`] needs the content under each of these refs.
    Bare(Vec<String>),
}

/// Reads an output of [`prune`] back.
pub fn restoration(output: &Document<'_>) -> Result<Restoration, Error> {
    Ok(Restoration::Value(output.root().minified()))
}

/// Puts cuts back into a bare output: those for whose ref `content` gives the text.
pub fn revert<'c>(
    output: &Document<'_>,
    content: impl Fn(&str) -> Option<&'c str>,
) -> Result<String, Error> {
    Ok(output.root().minified())
}
