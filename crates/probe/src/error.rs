//! Why a probe could not reach a verdict.

use std::io;

use jsonfit_core::Measure;

use crate::shape::{MAX_BYTES, MAX_NODES};

/// Why a probe could not reach a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name of no [`Claim`](crate::Claim).
    #[error("unknown claim; use accepts, round-trip or idempotent")]
    UnknownClaim,
    /// The bounds contradict each other, or ask for more than the probe makes.
    #[error("no document of at most {MAX_NODES} nodes and {MAX_BYTES} bytes is within the bounds")]
    NothingInside,
    /// Refusal was to be tested, but the bounds exclude no document.
    #[error("no document is outside the bounds; state one, such as depth<=100")]
    NothingOutside,
    /// Refusal was to be tested, but the document past this bound is too large.
    #[error("the document past the {0} bound has over {MAX_NODES} nodes or {MAX_BYTES} bytes")]
    OutOfReach(Measure),
    /// The program could not be started, or its input and output could not be handled.
    #[error("cannot run {program}: {cause}")]
    #[non_exhaustive]
    Run {
        /// The program's name.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The predicate of [`Probe::try_check`](crate::Probe::try_check) returned this error.
    #[error(transparent)]
    Stopped(Box<dyn std::error::Error + Send + Sync>),
}
