//! The async runtime, which exists only while a server or proxy runs.

use crate::Error;

pub(crate) fn block_on<T>(task: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(Error::Io)?;
    let outcome = runtime.block_on(task);
    // A read of standard input cannot be cancelled, so waiting for the threads could hang.
    runtime.shutdown_background();
    outcome
}
