//! `json_inspect`, as `core` defines it.

use jsonfit::core::tool;
use rmcp::model::{Tool, object};
use serde_json::Value;

use super::{Outcome, read_only};

pub(super) fn definition() -> Tool {
    let tool::Definition { name, description, input_schema, .. } = tool::definition();
    Tool::new(name, description, object(input_schema)).annotate(read_only())
}

pub(crate) fn call(arguments: &Value) -> Outcome {
    let inspection = tool::execute(arguments)?;
    Ok(vec![serde_json::to_string(&inspection).expect("an inspection is plain JSON")])
}
