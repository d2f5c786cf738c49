//! What can go wrong. No message quotes a pattern, since one may spell out a secret.

/// Why a [`Redactor`](crate::Redactor) could not be built, or could not redact.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name has no letter or digit, so it would match every field.
    #[error("the name to redact {0:?} has no letter or digit")]
    Name(String),
    /// A pattern does not compile.
    #[error("pattern {number} to redact is not a regular expression: {reason}")]
    #[non_exhaustive]
    Pattern {
        /// Which pattern, from 1.
        number: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// A path to allow is not a JSONPath.
    #[error(
        "cannot read the path to allow {path:?} at byte {offset}: \
         write a JSONPath that starts with `$`, as in $.items[*].token"
    )]
    #[non_exhaustive]
    Path {
        /// The path as given.
        path: String,
        /// Where reading stopped.
        offset: usize,
    },
    /// The redacted text is past the reader's limits.
    #[error("the redacted document cannot be read: {0}")]
    Document(#[from] jsonfit_core::Error),
}
