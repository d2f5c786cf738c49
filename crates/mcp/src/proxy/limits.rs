//! The few options of a fitter that the proxy acts on itself.

use jsonfit::tokens::Encoding;
use jsonfit::{Fitter, Options};
use serde::Deserialize;
use serde_json::Value;

/// Read from the options' serialized form, which is how they show their values.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Limits {
    pub(super) tokens: Option<usize>,
    pub(super) max_bytes: Option<usize>,
    pub(super) about: String,
    pub(super) bare: bool,
    pub(super) no_redact: bool,
    ratio: Option<f64>,
    lossless: bool,
    /// One list as a string, or an array of them.
    fields: Value,
    tokenizer: String,
}

impl Limits {
    pub(super) fn of(fitter: &Fitter) -> Self {
        // A path that is not UTF-8 is the one value that would not serialize.
        let options = fitter.options().overridden(&Options::new().store(""));
        let limits = serde_json::to_value(options).and_then(Limits::deserialize);
        limits.expect("these are the options' names and types")
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.tokenizer.parse().unwrap_or_default()
    }

    /// Whether the default budget in tokens does not apply.
    pub(super) fn replaces_default(&self) -> bool {
        self.ratio.is_some() || self.lossless
    }

    /// Whether even a document that is within the budget may change.
    pub(super) fn reshapes(&self) -> bool {
        self.replaces_default() || self.fields.is_string() || self.fields.get(0).is_some()
    }
}
