//! What a probe found.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use jsonfit_core::Path;

/// What a probe found. It displays as `holds`, or as `falsified` and, below that, the document.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// No document falsified the claim.
    #[non_exhaustive]
    Holds {
        /// How many were tried.
        documents: usize,
    },
    /// This one did.
    Falsified(Counterexample),
}

impl Verdict {
    /// Whether no document falsified the claim.
    pub fn holds(&self) -> bool {
        self.counterexample().is_none()
    }

    /// The document that falsified the claim, if one did.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match self {
            Verdict::Holds { .. } => None,
            Verdict::Falsified(counterexample) => Some(counterexample),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.counterexample() {
            None => f.write_str("holds"),
            Some(counterexample) => write!(f, "falsified\n{}", counterexample.document),
        }
    }
}

/// A document on which a claim fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The smallest such document that was found.
    pub document: String,
    /// What happened on it.
    pub failure: Failure,
}

/// How a claim failed on one document. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The predicate returned false.
    Predicate,
    /// The program exited with an error, or a signal ended it.
    #[non_exhaustive]
    Exit {
        /// How it ended.
        status: ExitStatus,
        /// The last line of its standard error.
        message: String,
    },
    /// The program was stopped at this time limit.
    TimedOut(Duration),
    /// The program was stopped for writing without end.
    Flooded,
    /// The output is not JSON in the probe's dialect.
    Unreadable(jsonfit_core::Error),
    /// The output has another value than the input at this place.
    Changed(Path),
    /// The program changed its own output.
    NotIdempotent,
    /// The program failed on its own output.
    SecondRun(Box<Failure>),
    /// A document outside the bounds was accepted.
    AcceptedOutside,
}

impl Failure {
    /// Whether the document was turned down in an orderly way: a crash or a hang is not that.
    pub(crate) fn is_refusal(&self) -> bool {
        match self {
            Failure::Exit { status, .. } => status.code().is_some(),
            other => *other == Failure::Predicate,
        }
    }

    /// Whether seeing this failure takes long.
    pub(crate) fn is_slow(&self) -> bool {
        match self {
            Failure::SecondRun(failure) => failure.is_slow(),
            other => matches!(other, Failure::TimedOut(_) | Failure::Flooded),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Predicate => f.write_str("the predicate is false"),
            Failure::Exit { status, message } if message.is_empty() => {
                write!(f, "the program failed ({status})")
            }
            Failure::Exit { status, message } => {
                write!(f, "the program failed ({status}): {message}")
            }
            Failure::TimedOut(limit) => write!(f, "the program did not end within {limit:?}"),
            Failure::Flooded => f.write_str("the program wrote more than 512 MiB"),
            Failure::Unreadable(error) => write!(f, "the output cannot be read: {error}"),
            Failure::Changed(path) => write!(f, "the output does not equal the input at {path}"),
            Failure::NotIdempotent => f.write_str("formatting twice differs from formatting once"),
            Failure::SecondRun(failure) => write!(f, "given its own output, {failure}"),
            Failure::AcceptedOutside => f.write_str("a document outside the bounds was accepted"),
        }
    }
}
