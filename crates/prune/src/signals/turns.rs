//! Counts how many of a group came before, which keeps many alike from crowding out the rest.

use std::hash::Hash;

pub(super) struct Turns<K>(foldhash::HashMap<K, u32>);

impl<K: Hash + Eq> Turns<K> {
    pub(super) fn new() -> Self {
        Turns(foldhash::HashMap::default())
    }

    /// Counts one more of `group`, and says how many there were before.
    pub(super) fn take(&mut self, group: K) -> u32 {
        let count = self.0.entry(group).or_default();
        std::mem::replace(count, *count + 1)
    }

    pub(super) fn count(&self, group: &K) -> u32 {
        self.0.get(group).copied().unwrap_or(0)
    }
}
