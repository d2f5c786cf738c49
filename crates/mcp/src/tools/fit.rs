//! `json_fit`.

use jsonfit::Fitter;
use rmcp::model::{Tool, ToolAnnotations};
use serde_json::Value;

use super::arguments::{Arguments, Parameters, Type, input_schema};
use super::{FIT, GET, Outcome, blocks};
use crate::roots::Roots;

const DESCRIPTION: &str = "Fit JSON (document text or file) into a token budget: schema, facts, \
    sample and a ref for the rest. about: your question. keep: JSONPaths never cut. \
    view: plain lines, from any text.";

const PARAMETERS: Parameters = &[
    ("document", Type::Text),
    ("file", Type::Text),
    ("tokens", Type::Count),
    ("max_bytes", Type::Count),
    ("ratio", Type::Number),
    ("tokenizer", Type::Choice(&["o200k", "cl100k"])),
    ("about", Type::Text),
    ("fields", Type::Texts),
    ("keep", Type::Texts),
    ("view", Type::Switch),
    ("schema", Type::Choice(&["auto", "whole", "none"])),
    ("hint", Type::Text),
    ("no_tables", Type::Switch),
    ("bare", Type::Switch),
    ("lossless", Type::Switch),
    ("pretty", Type::Switch),
    ("input", Type::Text),
    ("dialect", Type::Text),
    ("allow_duplicates", Type::Switch),
];

/// It is not read-only, since it keeps a copy of the document.
pub(super) fn definition() -> Tool {
    let adds = ToolAnnotations::new().read_only(false).destructive(false).idempotent(true);
    Tool::new(FIT, DESCRIPTION, input_schema(PARAMETERS)).annotate(adds.open_world(false))
}

pub(crate) fn call(fitter: &Fitter, roots: &Roots, arguments: Value) -> Outcome {
    let mut arguments = Arguments::check(arguments, PARAMETERS)?;
    let fitter = fitter.with(&arguments.options()?)?.with_tool(GET);
    blocks(fitter.fit(arguments.input(&fitter, roots)?)?)
}
