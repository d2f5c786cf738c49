//! [`inspect`] as an agent tool. These are plain items: linking the crate registers nothing.
//!
//! ```
//! use jsonfit_core::tool;
//!
//! assert_eq!(tool::definition().name, "json_inspect");
//! let inspection = tool::execute(&serde_json::json!({"document": "[1,[2]]"}))?;
//! assert_eq!((inspection.nodes, inspection.depth), (4, 2));
//! # Ok::<(), tool::ToolError>(())
//! ```

use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, Inspection, Measure, Reader, inspect};

const NAME: &str = "json_inspect";

/// What a framework shows the model.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Definition {
    /// The tool's name.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub input_schema: Value,
}

/// What a host may want to know before it allows the tool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The tool's name.
    pub name: &'static str,
    /// This crate's version.
    pub version: &'static str,
    /// The most bytes that a document may have.
    pub max_bytes: usize,
    /// The most depth.
    pub max_depth: usize,
    /// The most nodes.
    pub max_nodes: usize,
    /// Whether the tool changes nothing.
    pub read_only: bool,
    /// What it needs from the host, such as files or the network.
    pub capabilities: &'static [&'static str],
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ToolError {
    /// The arguments do not match the input schema.
    #[error("the arguments must be exactly {{\"document\": \"<JSON text>\"}}")]
    Arguments,
    /// The document was refused.
    #[error(transparent)]
    Document(#[from] Error),
}

/// The tool's name, description and strict input schema.
pub fn definition() -> Definition {
    Definition {
        name: NAME,
        description: "Check strict JSON text. Returns its kind, bytes, nodes, depth, width and SHA-256.",
        input_schema: json!({
            "type": "object",
            "properties": {"document": {"type": "string"}},
            "required": ["document"],
            "additionalProperties": false,
        }),
    }
}

/// The tool's version, limits and needs.
pub fn manifest() -> Manifest {
    let reader = Reader::new();
    Manifest {
        name: NAME,
        version: env!("CARGO_PKG_VERSION"),
        max_bytes: reader.limit(Measure::Bytes),
        max_depth: reader.limit(Measure::Depth),
        max_nodes: reader.limit(Measure::Nodes),
        read_only: true,
        capabilities: &[],
    }
}

/// Runs one call.
pub fn execute(arguments: &Value) -> Result<Inspection, ToolError> {
    let only = arguments.as_object().filter(|members| members.len() == 1);
    let document = only.and_then(|members| members.get("document")?.as_str());
    Ok(inspect(document.ok_or(ToolError::Arguments)?.as_bytes())?)
}
