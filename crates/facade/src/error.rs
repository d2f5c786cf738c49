//! What can go wrong. A budget that is not met and a failed write are a [`Status`](crate::Status).

use jsonfit_core::Measure;

/// Why there is no output. Each message is whole, and none quotes a value.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be loaded.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file or stream has more than this many bytes, so loading stopped.
    #[error("the input exceeds {measure}<={0}", measure = Measure::Bytes)]
    TooLarge(usize),
    /// The input is not JSON in the dialect, or is outside the bounds.
    #[error(transparent)]
    Read(#[from] jsonfit_core::Error),
    /// A rule for redaction is wrong, or redaction failed.
    #[error(transparent)]
    Redact(#[from] jsonfit_redact::Error),
    /// An option's path or field is not a JSONPath.
    #[error("cannot read `{option}`: {cause}")]
    #[non_exhaustive]
    Path {
        /// The option's name.
        option: &'static str,
        /// What is wrong with its value.
        cause: jsonfit_query::Error,
    },
    /// The question is too costly, or does not suit the document.
    #[error(transparent)]
    Query(#[from] jsonfit_query::Error),
    /// The ratio is wrong, or an output cannot be restored.
    #[error(transparent)]
    Prune(#[from] jsonfit_prune::Error),
    /// A ref is unknown or expired, or the store cannot be read.
    #[error(transparent)]
    Store(#[from] jsonfit_store::Error),
    /// Two options exclude each other.
    #[error("`{0}` and `{1}` cannot be used together")]
    Conflict(&'static str, &'static str),
    /// An environment variable has a value that its option does not take.
    #[error("{variable} must be {expected}")]
    #[non_exhaustive]
    Environment {
        /// Its name.
        variable: &'static str,
        /// What it takes.
        expected: &'static str,
    },
}

impl Error {
    /// Whether the options are at fault, whatever the document.
    pub fn is_usage(&self) -> bool {
        match self {
            Error::Path { .. } | Error::Conflict(..) | Error::Environment { .. } => true,
            Error::Redact(cause) => !matches!(cause, jsonfit_redact::Error::Document(_)),
            Error::Query(cause) => matches!(
                cause,
                jsonfit_query::Error::CountsAreFinal | jsonfit_query::Error::Conflict(..)
            ),
            Error::Prune(cause) => *cause == jsonfit_prune::Error::Ratio,
            _ => false,
        }
    }

    pub(crate) fn in_option(option: &'static str) -> impl Fn(jsonfit_query::Error) -> Error {
        move |cause| Error::Path { option, cause }
    }
}
