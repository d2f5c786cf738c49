//! `json_get` without the protocol, for an agent that calls a model's API itself.

use jsonfit::Fitter;
use serde_json::{Value, json};

use crate::tools::{GET, get};

/// What the model is told.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The answer and any notes on it, one a line, or else what to change.
    pub text: String,
    /// Whether the call was refused.
    pub is_error: bool,
}

/// The tool's `name`, `description` and `input_schema`.
pub fn definition() -> Value {
    let tool = get::definition(GET);
    json!({"name": tool.name, "description": tool.description, "input_schema": *tool.input_schema})
}

/// Answers one call. The fitter's options are its defaults.
pub fn call(fitter: &Fitter, arguments: Value) -> Reply {
    match get::call(fitter, GET, arguments) {
        Ok(blocks) => Reply { text: blocks.join("\n"), is_error: false },
        Err(refusal) => Reply { text: refusal.told(fitter), is_error: true },
    }
}
