//! What a store says about itself.

use serde::Serialize;

use crate::{Options, Ref};

/// One piece of content that can be fetched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its ref.
    #[serde(rename = "ref")]
    pub reference: Ref,
    /// Its size.
    pub bytes: u64,
    /// Its size after compression.
    pub stored_bytes: u64,
    /// When it was last put or fetched, in seconds since the Unix epoch.
    pub used_at: u64,
    /// When it expires unless it is used again, in seconds since the Unix epoch.
    pub expires_at: u64,
}

/// The totals of one namespace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Where the store is, without credentials. The default store may be in two places.
    pub locations: Vec<String>,
    /// The namespace.
    pub namespace: String,
    /// How many entries can be fetched.
    pub entries: u64,
    /// Their size.
    pub bytes: u64,
    /// Their size after compression, which is what the cap limits.
    pub stored_bytes: u64,
    /// The cap.
    pub size_cap: u64,
}

impl Stats {
    pub(crate) fn new(locations: Vec<String>, options: &Options, entries: &[Entry]) -> Self {
        Self {
            locations,
            namespace: options.namespace.clone(),
            entries: entries.len() as u64,
            bytes: entries.iter().map(|entry| entry.bytes).sum(),
            stored_bytes: entries.iter().map(|entry| entry.stored_bytes).sum(),
            size_cap: options.size_cap,
        }
    }
}

/// What [`gc`](crate::Store::gc) dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Freed {
    /// How many entries.
    pub entries: u64,
    /// Their size after compression.
    pub stored_bytes: u64,
}

impl Freed {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            entries: self.entries + other.entries,
            stored_bytes: self.stored_bytes + other.stored_bytes,
        }
    }
}

/// What [`check`](crate::Store::check) found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// How many entries were read.
    pub entries: u64,
    /// Those that do not match their hash.
    pub damaged: Vec<Ref>,
    /// Faults in the database's own structure, in its words.
    pub faults: Vec<String>,
    /// The location, if there is no store there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<String>,
}

impl Check {
    /// Whether there is a store, and nothing is wrong with it.
    pub fn is_clean(&self) -> bool {
        self.damaged.is_empty() && self.faults.is_empty() && self.missing.is_none()
    }
}
