//! `probe` with a Python predicate.

use std::fmt::Display;
use std::str::FromStr;

use jsonfit_probe::{Error, Probe};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::error::wrong_option;
use crate::options::Keywords;

#[derive(Deserialize)]
struct Settings {
    bounds: Option<String>,
    dialect: Option<String>,
    seed: Option<u64>,
    cases: Option<usize>,
    rejects_outside: Option<bool>,
}

impl Settings {
    fn probe(self) -> PyResult<Probe> {
        let probe = Probe::new().rejects_outside(self.rejects_outside == Some(true));
        let probe = parsed("bounds", self.bounds)?.into_iter().fold(probe, Probe::bounds);
        let probe = parsed("dialect", self.dialect)?.into_iter().fold(probe, Probe::dialect);
        let probe = self.seed.into_iter().fold(probe, Probe::seed);
        Ok(self.cases.into_iter().fold(probe, Probe::cases))
    }
}

fn parsed<T: FromStr<Err: Display>>(name: &str, text: Option<String>) -> PyResult<Option<T>> {
    let parsed = text.map(|text| text.parse()).transpose();
    parsed.map_err(|cause| wrong_option(format_args!("cannot read `{name}`: {cause}")))
}

/// Gives the counterexample and how it failed, if there is one. The GIL is held only for the
/// predicate, and what that raises ends the probe.
#[pyfunction]
pub(crate) fn probe(
    py: Python<'_>,
    predicate: Py<PyAny>,
    options: Keywords,
) -> PyResult<Option<(String, String)>> {
    let probe = options.all::<Settings>()?.probe()?;
    let holds = |text: &str| Python::attach(|py| predicate.call1(py, (text,))?.is_truthy(py));
    match py.detach(|| probe.try_check(holds)) {
        Ok(verdict) => Ok(verdict
            .counterexample()
            .map(|found| (found.document.clone(), found.failure.to_string()))),
        Err(Error::Stopped(cause)) => {
            Err(cause.downcast().map_or_else(wrong_option, |raised| *raised))
        }
        Err(error) => Err(wrong_option(error)),
    }
}
