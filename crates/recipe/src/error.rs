//! Why a recipe is refused.

use std::path::PathBuf;

/// A fault in a recipe's text, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{line}: {fault}", file.display())]
#[non_exhaustive]
pub struct Error {
    /// The file, as it was named to [`Recipe::parse`](crate::Recipe::parse).
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: usize,
    pub(crate) fault: Box<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("not valid TOML: {0}")]
    Toml(String),
    #[error("unknown key {0:?}; expected {1}")]
    Key(String, &'static str),
    #[error("expected {0}")]
    Type(&'static str),
    #[error("missing {0}")]
    Missing(&'static str),
    #[error("in {0:?}: expected {1}")]
    Form(String, &'static str),
    #[error("in {0:?}: {1}")]
    Path(String, jsonfit_query::Error),
    #[error("in {0:?}: {1}; a filter looks like @.state=='open'")]
    Filter(String, jsonfit_query::Error),
}
