//! The retrieval tool, which is the MCP server's own.

use jsonfit_mcp::get_tool;
use pyo3::prelude::*;

use crate::fitters::with_fitter;
use crate::options::Keywords;

#[pyfunction]
pub(crate) fn retrieval_definition() -> String {
    get_tool::definition().to_string()
}

/// Gives the reply's text, and whether it is an error.
#[pyfunction]
pub(crate) fn retrieve(
    py: Python<'_>,
    arguments: &str,
    options: Keywords,
) -> PyResult<(String, bool)> {
    // What a model wrote may not be JSON. The tool refuses null as it does any other non-object.
    let arguments = serde_json::from_str(arguments).unwrap_or_default();
    let reply = with_fitter(py, &options, |fitter| Ok(get_tool::call(&fitter, arguments)))?;
    Ok((reply.text, reply.is_error))
}
