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
    /// The input is not in the format that the option `input` names.
    #[error(transparent)]
    Format(#[from] jsonfit_formats::Error),
    /// The input has no structure to fit or to select from.
    #[error(
        "the input is plain text, which has no paths; `view` shows it, `lines` fetches from it, and `input` names a format"
    )]
    PlainText,
    /// The input is not text.
    #[error("the input is binary data")]
    Binary,
    /// One of several parts cannot be read.
    #[error("part {}: {cause}", index + 1)]
    #[non_exhaustive]
    InPart {
        /// Its place among them, from 0.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The view was made with `no_store`.
    #[error("this view cannot be restored: nothing was stored")]
    Unstored,
    /// The view has no one source.
    #[error("this view has several parts; restore each by the ref in its title")]
    SeveralParts,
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
        /// Whether it is the `path` of `get` and looks like a jq program, which `jq` takes.
        looks_like_jq: bool,
    },
    /// A jq program is wrong, failed or was stopped.
    #[cfg(feature = "jq")]
    #[error(transparent)]
    Jq(#[from] jsonfit_jq::Error),
    /// An option needs the cargo feature of this name, which is off.
    #[error("jsonfit was built without the feature `{0}`")]
    NoFeature(&'static str),
    /// A recipe has a fault.
    #[error(transparent)]
    Recipe(#[from] jsonfit_recipe::Error),
    /// A recipe's file cannot be read.
    #[error("cannot read the recipe {}: {cause}", file.display())]
    #[non_exhaustive]
    RecipeFile {
        /// The file.
        file: std::path::PathBuf,
        /// Why not.
        cause: std::io::Error,
    },
    /// The option `recipe` is neither a recipe's name nor a path.
    #[error(
        "no recipe has that name; `jsonfit recipe list` has the names, and a file's ends in .toml"
    )]
    UnknownRecipe,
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
    /// An option does nothing without another.
    #[error("`{0}` needs `{1}`")]
    Needs(&'static str, &'static str),
    /// The option `lines` is not a range.
    #[error("`lines` must be A:B, A:, :B or A, counted from 1, with A no greater than B")]
    Lines,
    /// The text to find is too long to be searched for.
    #[error("`find` is too long")]
    FindTooLong,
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
            Error::NoFeature(_) => true,
            #[cfg(feature = "jq")]
            Error::Jq(cause) => matches!(cause, jsonfit_jq::Error::Program { .. }),
            Error::Recipe(_) | Error::RecipeFile { .. } | Error::UnknownRecipe => true,
            Error::Needs(..) | Error::Lines | Error::FindTooLong => true,
            Error::Redact(cause) => !matches!(cause, jsonfit_redact::Error::Document(_)),
            Error::Query(cause) => matches!(
                cause,
                jsonfit_query::Error::CountsAreFinal | jsonfit_query::Error::Conflict(..)
            ),
            Error::Prune(cause) => *cause == jsonfit_prune::Error::Ratio,
            _ => false,
        }
    }

    /// Whether the input was refused for not being JSON in any dialect. `view` would show it.
    pub fn is_other_format(&self) -> bool {
        use jsonfit_core::ErrorKind::{Empty, TooLarge, TooSmall};
        matches!(self, Error::Read(cause) if cause.remedy().is_none()
            && !matches!(cause.kind(), Empty | TooLarge { .. } | TooSmall { .. }))
    }

    pub(crate) fn in_option(option: &'static str) -> impl Fn(jsonfit_query::Error) -> Error {
        move |cause| Error::Path { option, cause, looks_like_jq: false }
    }

    /// For the path of `get`. jq has pipes, calls, constructors and operators outside brackets,
    /// where JSONPath has them only in a filter.
    pub(crate) fn in_path(path: &str, cause: jsonfit_query::Error) -> Error {
        let has_pipe = path.replace("||", "").contains('|');
        let has_expression =
            path.contains(['(', '{', ',', '=', '<', '>', '+', '/']) || path.starts_with("[.");
        let is_jsonpath = path.starts_with('$') || path.contains("[?");
        let looks_like_jq = has_pipe || has_expression && !is_jsonpath;
        Error::Path { option: "path", cause, looks_like_jq }
    }
}
