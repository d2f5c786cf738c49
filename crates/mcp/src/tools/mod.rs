//! The four tools, one module each: a definition and a call.

mod arguments;
pub(crate) mod fit;
pub(crate) mod get;
pub(crate) mod inspect;
mod refusal;
pub(crate) mod schema;

use jsonfit::{Fitted, Status};
use rmcp::model::{Tool, ToolAnnotations};

pub(crate) use self::refusal::Refusal;

pub(crate) const INSPECT: &str = "json_inspect";
pub(crate) const FIT: &str = "json_fit";
pub(crate) const GET: &str = "json_get";
pub(crate) const SCHEMA: &str = "json_schema";

/// The text blocks of a result: the answer, then any notes on it.
pub(crate) type Outcome = Result<Vec<String>, Refusal>;

pub(crate) fn definitions() -> Vec<Tool> {
    vec![inspect::definition(), fit::definition(), get::definition(GET), schema::definition()]
}

fn read_only() -> ToolAnnotations {
    ToolAnnotations::new().read_only(true).open_world(false)
}

/// What the command prints, and then what it would say on standard error.
fn blocks(fitted: Fitted) -> Outcome {
    let status = (!matches!(fitted.status, Status::Done)).then(|| fitted.status.to_string());
    let misses = fitted.misses.iter().map(ToString::to_string);
    let source = fitted.source.map(|whole| format!("all fields are under ref {whole}"));
    let notes: Vec<_> =
        status.into_iter().chain(misses).chain(fitted.notes).chain(source).collect();
    if matches!(fitted.status, Status::Absent) {
        return Err(Refusal::Absent(notes));
    }
    Ok([fitted.text.trim_end().to_owned()].into_iter().chain(notes).collect())
}
