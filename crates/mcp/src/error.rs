//! Why a server or proxy could not run. A bad call is no error: it gets an answer.

use std::io;
use std::path::PathBuf;

/// Why a server or proxy could not run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A root is not a folder that can be read.
    #[error("cannot use {} as a root: {cause}", folder.display())]
    #[non_exhaustive]
    Root {
        /// The folder, as given.
        folder: PathBuf,
        /// What is wrong with it.
        cause: io::Error,
    },
    /// The proxied server did not start.
    #[error("cannot start {}: {cause}", program.display())]
    #[non_exhaustive]
    Start {
        /// The program, without its arguments, which may hold secrets.
        program: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The client's first message was neither `initialize` nor a request that needs none.
    #[error("the client did not open an MCP connection")]
    Handshake,
    /// The system refused a thread or a signal handler.
    #[error("cannot serve: {0}")]
    Io(io::Error),
}
