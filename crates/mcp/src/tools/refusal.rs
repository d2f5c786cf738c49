//! Why a call failed, in words that a model can act on.

use jsonfit::Fitter;
use jsonfit::core::Remedy;
use jsonfit::core::tool::ToolError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the arguments must be an object")]
    NotAnObject,
    #[error("cannot read the arguments: {0}")]
    Unreadable(String),
    #[error("unknown argument `{name}`; the arguments are {known}")]
    Unknown { name: String, known: String },
    #[error("cannot read `{name}`: {cause}")]
    Argument { name: String, cause: serde_json::Error },
    #[error("`{0}` must be a string")]
    NotAString(&'static str),
    #[error("give {0}")]
    Input(String),
    #[error("this server reads no files, as it has no --root; give `document` instead")]
    NoRoots,
    #[error("there is no such file under the roots: {roots}")]
    NoSuchFile { roots: String },
    #[error("`file` must name a regular file")]
    NotAFile,
    #[error("{}", .0.join("; "))]
    Absent(Vec<String>),
    #[error(transparent)]
    Inspect(#[from] ToolError),
    #[error("{0}{remedy}", remedy = remedy(.0))]
    Jsonfit(#[from] jsonfit::Error),
}

impl Refusal {
    /// The message may repeat an argument, so it is redacted.
    pub(crate) fn told(&self, fitter: &Fitter) -> String {
        fitter.redactor().redact_text(&self.to_string()).into_owned()
    }
}

/// The argument that would accept the input.
fn remedy(error: &jsonfit::Error) -> String {
    if let jsonfit::Error::Path { looks_like_jq: true, .. } = error {
        return "; it looks like jq, so give it as `jq` instead".to_owned();
    }
    if error.is_other_format() {
        return " (json_fit with view=true reads any input)".to_owned();
    }
    let jsonfit::Error::Read(error) = error else { return String::new() };
    match error.remedy() {
        Some(Remedy::Dialect(dialect)) => format!(" (dialect=\"{dialect}\")"),
        Some(Remedy::AllowDuplicates) => " (allow_duplicates=true)".to_owned(),
        _ => String::new(),
    }
}
