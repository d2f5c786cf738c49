//! Keeps open stores and compiled rules between calls, so a Python `Fitter` is only its options.

use std::env;
use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};

use jsonfit::{Error, Fitter, Options};
use jsonfit_cli::jq_worker;
use pyo3::prelude::*;

use crate::error::raised;
use crate::fork::Call;
use crate::options::Keywords;

/// Each holds a connection, so a process with a namespace for each tenant keeps only the latest.
const MOST_KEPT: usize = 16;

/// The options that are costly to set up.
const LASTING: &[&str] = &[
    "store",
    "namespace",
    "store_ttl",
    "store_cap",
    "no_redact",
    "redact_name",
    "redact_pattern",
    "allow_path",
];

/// The variables that choose a store. A change to one holds from the next call.
const VARIABLES: [&str; 7] = [
    "JSONFIT_STORE",
    "JSONFIT_NAMESPACE",
    "JSONFIT_STORE_TTL",
    "JSONFIT_STORE_CAP",
    "XDG_DATA_HOME",
    "HOME",
    "TMPDIR",
];

type Key = (Options, [Option<OsString>; VARIABLES.len()]);

/// The most recently used is last.
static KEPT: Mutex<Vec<(Key, Fitter)>> = Mutex::new(Vec::new());

/// Runs `work` with the GIL released, on a fitter with these options.
pub(crate) fn with_fitter<T: Send>(
    py: Python<'_>,
    keywords: &Keywords,
    work: impl FnOnce(Fitter) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let options = keywords.all()?;
    let key = (keywords.only(LASTING)?, VARIABLES.map(env::var_os));
    let outcome = py.detach(|| {
        let _call = Call::begin();
        work(kept_or_new(key)?.with(&options)?)
    });
    outcome.map_err(raised)
}

pub(crate) fn close_all() {
    kept().clear();
}

fn kept_or_new(key: Key) -> Result<Fitter, Error> {
    let mut kept = kept();
    let fitter = match kept.iter().rposition(|(other, _)| *other == key) {
        Some(at) => kept.remove(at).1,
        None => Fitter::new(key.0.clone())?.with_default_budget().with_jq_worker(jq_worker()),
    };
    if kept.len() == MOST_KEPT {
        drop(kept.remove(0));
    }
    kept.push((key, fitter.clone()));
    Ok(fitter)
}

fn kept() -> MutexGuard<'static, Vec<(Key, Fitter)>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}
