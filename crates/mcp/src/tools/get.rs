//! `json_get`, which the proxy offers too.

use jsonfit::{Fitter, GetOptions};
use rmcp::model::Tool;
use serde_json::Value;

use super::arguments::{Arguments, Parameters, Type, input_schema};
use super::{Outcome, blocks, read_only};
use crate::roots::Roots;

const DESCRIPTION: &str = "Fetch what was cut from a result. ref: its $fit. path: JSONPath, \
    filters allowed. jq: a jq program, instead of path. find: text in items. sort, count_by: a \
    field. keys: list keys. paths: add paths. offset: items or characters to skip. lines: A:B of \
    the source. context: lines around each find. raw: no budget.";

const PARAMETERS: Parameters = &[
    ("ref", Type::Text),
    ("path", Type::Text),
    ("jq", Type::Text),
    ("find", Type::Text),
    ("fields", Type::Texts),
    ("sort", Type::Text),
    ("desc", Type::Switch),
    ("count_by", Type::Text),
    ("limit", Type::Count),
    ("keys", Type::Switch),
    ("paths", Type::Switch),
    ("offset", Type::CountOrText),
    ("from", Type::Count),
    ("lines", Type::Text),
    ("context", Type::Count),
    ("raw", Type::Switch),
    ("tokens", Type::Count),
    ("max_bytes", Type::Count),
    ("about", Type::Text),
    ("keep", Type::Texts),
    ("view", Type::Switch),
    ("input", Type::Text),
    ("schema", Type::Choice(&["auto", "whole", "none"])),
    ("no_tables", Type::Switch),
    ("pretty", Type::Switch),
];

/// It is read-only: all that it may add to the store is a view of what is there already.
pub(crate) fn definition(name: &str) -> Tool {
    Tool::new(name.to_owned(), DESCRIPTION, input_schema(PARAMETERS)).annotate(read_only())
}

pub(crate) fn call(fitter: &Fitter, name: &str, arguments: Value) -> Outcome {
    let mut arguments = Arguments::check(arguments, PARAMETERS)?;
    let question: GetOptions = arguments.take(GetOptions::NAMES)?;
    // A model's program never runs in this process, whatever fitter was given.
    let worker = fitter.jq_worker().cloned().unwrap_or_default();
    let fitter = fitter.with(&arguments.options()?)?.with_tool(name).with_jq_worker(worker);
    blocks(fitter.get(arguments.input(&fitter, &Roots::default())?, &question)?)
}
