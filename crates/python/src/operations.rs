//! One function for each operation of the library's `Fitter`.

use jsonfit::{Fitted, Input, Status};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Serialize;

use crate::error::told;
use crate::fitters::with_fitter;
use crate::input::{bytes, ref_or_bytes, utf8};
use crate::options::Keywords;

type Data<'a, 'py> = &'a Bound<'py, PyAny>;

/// A [`Fitted`], as the dict from which Python makes a result or an exception.
#[derive(IntoPyObject)]
pub(crate) struct Outcome {
    text: String,
    reference: Option<String>,
    source: Option<String>,
    misses: Vec<String>,
    notes: Vec<String>,
    report: Option<String>,
    /// The status, and its message, unless all went well.
    fault: Option<(&'static str, String)>,
    needs: Option<(usize, usize)>,
}

impl Outcome {
    fn of(fitted: Fitted) -> PyResult<Self> {
        let (status, needs) = match fitted.status {
            Status::Done => (None, None),
            Status::OverBudget(needs) => (Some("over_budget"), Some((needs.tokens.0, needs.bytes))),
            Status::StoreFailed(_) => (Some("store_failed"), None),
            _ => (Some("absent"), None),
        };
        Ok(Outcome {
            reference: fitted.reference.map(|reference| reference.to_string()),
            source: fitted.source.map(|reference| reference.to_string()),
            misses: fitted.misses.iter().map(told).collect(),
            notes: fitted.notes.iter().map(told).collect(),
            report: fitted.report.as_ref().map(json).transpose()?,
            fault: status.map(|status| (status, told(&fitted.status))),
            needs,
            text: fitted.text,
        })
    }
}

pub(crate) fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|cause| PyRuntimeError::new_err(cause.to_string()))
}

#[pyfunction]
pub(crate) fn check(py: Python<'_>, options: Keywords) -> PyResult<()> {
    with_fitter(py, &options, |_| Ok(()))
}

/// With `tool`, the hint is worded as a call to that tool.
#[pyfunction]
pub(crate) fn fit(data: Data, options: Keywords, tool: Option<&str>) -> PyResult<Outcome> {
    let input = Input::Bytes(bytes(data, &options)?);
    Outcome::of(with_fitter(data.py(), &options, |fitter| match tool {
        Some(name) => fitter.with_tool(name).fit(input),
        None => fitter.fit(input),
    })?)
}

#[pyfunction]
pub(crate) fn get(data: Data, options: Keywords, question: Keywords) -> PyResult<Outcome> {
    let (input, question) = (ref_or_bytes(data, &options)?, question.all()?);
    Outcome::of(with_fitter(data.py(), &options, |fitter| fitter.get(input, &question))?)
}

#[pyfunction]
pub(crate) fn restore(data: Data, options: Keywords) -> PyResult<String> {
    let input = ref_or_bytes(data, &options)?;
    with_fitter(data.py(), &options, |fitter| fitter.restore(input))
}

#[pyfunction]
pub(crate) fn schema(data: Data, options: Keywords, json_schema: bool) -> PyResult<String> {
    let input = ref_or_bytes(data, &options)?;
    with_fitter(data.py(), &options, |fitter| {
        let schema = fitter.schema(input)?;
        Ok(if json_schema { schema.json_schema() } else { schema.notation().to_string() })
    })
}

#[pyfunction]
pub(crate) fn redact(data: Data, options: Keywords) -> PyResult<String> {
    let input = Input::Bytes(bytes(data, &options)?);
    with_fitter(data.py(), &options, |fitter| fitter.redact(input))
}

#[pyfunction]
pub(crate) fn redact_text(text: &Bound<'_, PyString>, options: Keywords) -> PyResult<String> {
    let bytes = utf8(text)?;
    with_fitter(text.py(), &options, |fitter| {
        Ok(fitter.redactor().redact_text(&String::from_utf8_lossy(&bytes)).into_owned())
    })
}

#[pyfunction]
pub(crate) fn count(data: Data, options: Keywords) -> PyResult<usize> {
    let bytes = bytes(data, &options)?;
    with_fitter(data.py(), &options, |fitter| Ok(fitter.count(&bytes)?.0))
}

#[pyfunction]
pub(crate) fn inspect(
    data: Data,
    options: Keywords,
    hazards: bool,
) -> PyResult<(String, Option<String>)> {
    let bytes = bytes(data, &options)?;
    let (inspection, hazards) = with_fitter(data.py(), &options, |fitter| {
        Ok((fitter.inspect(&bytes)?, hazards.then(|| fitter.hazards(&bytes)).transpose()?))
    })?;
    Ok((json(&inspection)?, hazards.as_ref().map(json).transpose()?))
}
