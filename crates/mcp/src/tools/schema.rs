//! `json_schema`.

use jsonfit::Fitter;
use rmcp::model::Tool;
use serde_json::Value;

use super::arguments::{Arguments, Parameters, Type, input_schema};
use super::{Outcome, SCHEMA, read_only};
use crate::roots::Roots;

const DESCRIPTION: &str = "The whole type of a JSON document, file or ref.";

const PARAMETERS: Parameters = &[
    ("document", Type::Text),
    ("file", Type::Text),
    ("ref", Type::Text),
    ("json_schema", Type::Switch),
    ("input", Type::Text),
    ("dialect", Type::Text),
    ("allow_duplicates", Type::Switch),
];

#[derive(serde::Deserialize)]
struct Choice {
    #[serde(default)]
    json_schema: bool,
}

pub(super) fn definition() -> Tool {
    Tool::new(SCHEMA, DESCRIPTION, input_schema(PARAMETERS)).annotate(read_only())
}

pub(crate) fn call(fitter: &Fitter, roots: &Roots, arguments: Value) -> Outcome {
    let mut arguments = Arguments::check(arguments, PARAMETERS)?;
    let Choice { json_schema } = arguments.take(&["json_schema"])?;
    let fitter = fitter.with(&arguments.options()?)?;
    let schema = fitter.schema(arguments.input(&fitter, roots)?)?;
    Ok(vec![if json_schema { schema.json_schema() } else { schema.notation().to_string() }])
}
