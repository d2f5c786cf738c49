//! How the command starts the child process in which a jq program runs.

use std::sync::OnceLock;

use jsonfit::jq::Worker;

static WORKER: OnceLock<Worker> = OnceLock::new();

/// For a host that can be started again as the command: the binary, or Python.
#[doc(hidden)]
pub fn set_jq_worker(worker: Worker) {
    WORKER.get_or_init(|| worker);
}

/// Any other host may not be safe to start again, so the default is the command on the `PATH`.
#[doc(hidden)]
pub fn jq_worker() -> Worker {
    WORKER.get().cloned().unwrap_or_default()
}
