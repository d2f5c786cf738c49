//! What is timed in-process: each stage, the whole, and their yardsticks.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use jsonfit::core::{Dialect, Reader, inspect};
use jsonfit::redact::Redactor;
use jsonfit::schema::{Profile, infer};
use jsonfit::store::{Blob, Store};
use jsonfit::tokens::Tokens;
use jsonfit::{DEFAULT_TOKENS, Fitter, Options, Status, prune};
use sha2::{Digest, Sha256};

use crate::race::time;
use crate::sample::Sample;

#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Serde,
    Parse,
    Redact,
    Infer,
    /// It infers for itself, so its time includes that of `Infer`.
    Prune,
    Hash,
    /// Compresses and commits.
    Store,
    Fit,
    FitStored,
    View,
    Inspect,
    SimdAndHash,
}

impl Operation {
    pub(crate) const ALL: [Self; 12] = [
        Self::Serde,
        Self::Parse,
        Self::Redact,
        Self::Infer,
        Self::Prune,
        Self::Hash,
        Self::Store,
        Self::Fit,
        Self::FitStored,
        Self::View,
        Self::Inspect,
        Self::SimdAndHash,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Serde => "serde_json",
            Self::Parse => "parse",
            Self::Redact => "redact",
            Self::Infer => "infer",
            Self::Prune => "prune",
            Self::Hash => "hash",
            Self::Store => "store",
            Self::Fit => "fit",
            Self::FitStored => "fit-stored",
            Self::View => "view",
            Self::Inspect => "inspect",
            Self::SimdAndHash => "simd-json-sha256",
        }
    }

    /// `inspect` and simd-json read one value only.
    pub(crate) fn takes(self, sample: &Sample) -> bool {
        !(sample.is_sequence && matches!(self, Self::Inspect | Self::SimdAndHash))
    }
}

/// What a long-lived caller would make once.
pub(crate) struct Rig {
    reader: Reader,
    redactor: Redactor,
    unstored: Fitter,
    stored: Fitter,
}

impl Rig {
    pub(crate) fn new(scratch: &Path) -> Result<Self> {
        let stored = Options::new().tokens(DEFAULT_TOKENS).store(scratch.join("library.db"));
        Ok(Rig {
            reader: Reader::new().dialect(Dialect::Lenient),
            redactor: Redactor::default(),
            unstored: unstored(DEFAULT_TOKENS)?,
            stored: Fitter::new(stored)?,
        })
    }

    /// Times one call. The stages before it run first, off the clock.
    pub(crate) fn time(&self, operation: Operation, sample: &Sample) -> Result<Duration> {
        let bytes = sample.text.as_bytes();
        let parsed = || self.reader.read(bytes);
        let redacted = || anyhow::Ok(self.redactor.redact(parsed()?)?.into_document());
        match operation {
            Operation::Serde => time(|| Ok(sample.value()?)),
            Operation::Parse => time(|| Ok(parsed()?)),
            Operation::Redact => {
                let document = parsed()?;
                time(|| Ok(self.redactor.redact(document)?))
            }
            Operation::Infer => {
                let document = redacted()?;
                time(|| Ok(infer(&Profile::of(document.root()))))
            }
            Operation::Prune => {
                let document = redacted()?;
                let options = prune::Options::new().tokens(Tokens(DEFAULT_TOKENS));
                time(|| Ok(prune::prune(&document, &options, || None)?))
            }
            Operation::Hash => time(|| Ok(Blob::new(bytes))),
            Operation::Store => {
                let blob = Blob::new(bytes);
                empty(self.stored.store())?;
                time(|| Ok(self.stored.store().put(&[blob])?))
            }
            Operation::Fit => time_fit(&self.unstored, &sample.text),
            Operation::FitStored => {
                empty(self.stored.store())?;
                time_fit(&self.stored, &sample.text)
            }
            Operation::View => time_view(&self.unstored, &sample.text),
            Operation::Inspect => time(|| Ok(inspect(bytes)?)),
            Operation::SimdAndHash => {
                let copy = &mut bytes.to_vec()[..];
                time(move || Ok((Sha256::digest(bytes), simd_json::to_tape(copy)?)))
            }
        }
    }
}

pub(crate) fn unstored(tokens: usize) -> Result<Fitter> {
    Ok(Fitter::new(Options::new().tokens(tokens).no_store(true))?)
}

/// A fit that gives up would be quick for the wrong reason, so it is an error.
pub(crate) fn time_fit(fitter: &Fitter, text: &str) -> Result<Duration> {
    time(|| {
        let fitted = fitter.fit(text)?;
        ensure!(matches!(fitted.status, Status::Done), "{}", fitted.status);
        Ok(fitted)
    })
}

pub(crate) fn time_view(fitter: &Fitter, text: &str) -> Result<Duration> {
    time(|| {
        let view = fitter.view(text)?;
        ensure!(matches!(view.status, Status::Done), "{}", view.status);
        Ok(view)
    })
}

/// Content that a store has already is only renewed, which is cheaper than the write to be timed.
pub(crate) fn empty(store: &dyn Store) -> Result<()> {
    Ok(store.list()?.iter().try_for_each(|entry| store.remove(entry.reference))?)
}
