//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

/// A file that cannot be used, or a name that is no host's.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name is not that of a [`Host`](crate::Host).
    #[error("unknown host; use claude-code, codex, gemini-cli, cursor or opencode")]
    UnknownHost,
    /// The user's own settings were asked for, and there is no home folder.
    #[error("the home folder is unknown; set HOME")]
    NoHome,
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// A file does not hold what it should. It was left as it is.
    #[error("{}: {fault}", path.display())]
    #[non_exhaustive]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        fault: String,
    },
}

/// What is wrong with a text, from code that does not know its file.
#[derive(Debug)]
pub(crate) struct Fault(pub(crate) String);

impl Fault {
    /// The library's own message would quote the line.
    pub(crate) fn of_toml(error: &toml::de::Error, text: &str) -> Self {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        Fault(format!("{} at line {}", error.message(), 1 + before.matches('\n').count()))
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error::Content { path: path.to_owned(), fault: self.0 }
    }
}
