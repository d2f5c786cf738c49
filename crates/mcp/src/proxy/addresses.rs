//! The real addresses behind those that the client saw masked, so that it can still read them.

use std::collections::HashMap;
use std::fmt;

use jsonfit::redact::REDACTED;

/// A mask after a client has passed its address through a URL parser.
const ENCODED_MASK: &str = "%5BREDACTED%5D";

#[derive(Default)]
pub(super) struct Addresses {
    shown_by_real: HashMap<String, String>,
    real_by_shown: HashMap<String, String>,
    /// How many real addresses are masked to each text.
    alike: HashMap<String, usize>,
    /// The shown and real text of each template, up to its first variable.
    stems: HashMap<String, String>,
}

impl Addresses {
    /// What the client is shown for `real`. Addresses that differ only in their secrets end in
    /// `#2`, `#3`, as such keys do in a document.
    pub(super) fn show(&mut self, real: &str, masked: &str) -> String {
        if let Some(shown) = self.shown_by_real.get(real) {
            return shown.clone();
        }
        let count = self.alike.entry(masked.to_owned()).or_default();
        *count += 1;
        let shown = if *count == 1 { masked.to_owned() } else { format!("{masked}#{count}") };
        if let (Some((stem, _)), Some((real, _))) = (shown.split_once('{'), real.split_once('{')) {
            self.stems.entry(stem.to_owned()).or_insert_with(|| real.to_owned());
        }
        self.shown_by_real.insert(real.to_owned(), shown.clone());
        self.real_by_shown.insert(shown.clone(), real.to_owned());
        shown
    }

    /// The real address, if `shown` is one that was masked or is made from such a template.
    pub(super) fn real(&self, shown: &str) -> Option<String> {
        let shown = shown.replace(ENCODED_MASK, REDACTED);
        self.real_by_shown.get(&shown).cloned().or_else(|| {
            let stems = self.stems.iter().filter(|(stem, _)| shown.starts_with(*stem));
            let (stem, real) = stems.max_by_key(|(stem, _)| stem.len())?;
            Some([real, &shown[stem.len()..]].concat())
        })
    }
}

/// Shows no address: each has a secret.
impl fmt::Debug for Addresses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Addresses").finish_non_exhaustive()
    }
}
