//! `jsonfit._native`, the private half of the Python package. `_native.pyi` has its types.
//!
//! Options and structured results cross as JSON text, so serde is their only definition.

mod error;
mod fitters;
mod fork;
mod input;
mod operations;
mod options;
mod probe;
mod retrieval;

use std::ffi::OsString;

use jsonfit::jq::Worker;
use pyo3::prelude::*;

/// Runs the `jsonfit` command, and gives its exit code.
#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| jsonfit_cli::run(arguments))
}

/// Says how to start the command in a child process, for jq programs.
#[pyfunction]
fn set_command(executable: OsString, arguments: Vec<OsString>) {
    jsonfit_cli::set_jq_worker(Worker::new(executable).arguments(arguments));
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        fork::{after_fork_in_child, after_fork_in_parent, before_fork},
        operations::{check, count, fit, get, inspect, redact, redact_text, restore, schema},
        probe::probe,
        retrieval::{retrieval_definition, retrieve},
        run, set_command,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
