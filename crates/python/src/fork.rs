//! Makes `fork` safe: it waits for the calls of other threads, and no open store crosses it.
//!
//! A child has only the forking thread, so a lock that another thread held would stay held. That
//! goes for a lock here too, which is why the gate is made of atomics.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::fitters;

static CALLS: AtomicUsize = AtomicUsize::new(0);
static FORKS: AtomicUsize = AtomicUsize::new(0);

/// No fork begins while one of these exists. Hold it only with the GIL released.
pub(crate) struct Call(());

impl Call {
    pub(crate) fn begin() -> Self {
        loop {
            CALLS.fetch_add(1, SeqCst);
            let call = Call(());
            if FORKS.load(SeqCst) == 0 {
                return call;
            }
            drop(call);
            wait_for_no(&FORKS);
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        CALLS.fetch_sub(1, SeqCst);
    }
}

fn wait_for_no(running: &AtomicUsize) {
    while running.load(SeqCst) > 0 {
        thread::sleep(Duration::from_micros(200));
    }
}

#[pyfunction]
pub(crate) fn before_fork(py: Python<'_>) {
    FORKS.fetch_add(1, SeqCst);
    py.detach(|| wait_for_no(&CALLS));
    // With the GIL held, so that a second forking thread cannot fork in the middle of it.
    fitters::close_all();
}

#[pyfunction]
pub(crate) fn after_fork_in_parent() {
    // The module may have been imported in the middle of a fork, too late for `before_fork`.
    let _ = FORKS.fetch_update(SeqCst, SeqCst, |forks| forks.checked_sub(1));
}

#[pyfunction]
pub(crate) fn after_fork_in_child() {
    CALLS.store(0, SeqCst);
    FORKS.store(0, SeqCst);
}
