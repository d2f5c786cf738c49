//! Counts turns, which is how any ranking here keeps many alike from crowding out the rest.

use std::hash::Hash;

pub(super) struct Turns<K>(foldhash::HashMap<K, u32>);

impl<K: Hash + Eq> Turns<K> {
    pub(super) fn new() -> Self {
        Turns(foldhash::HashMap::default())
    }

    /// Gives `group` a turn, and says how many it had before.
    pub(super) fn take(&mut self, group: K) -> u32 {
        *self.0.entry(group).and_modify(|turns| *turns += 1).or_default()
    }
}
