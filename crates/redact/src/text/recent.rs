//! A cache of what names mean. A long text repeats a few names, and reading one is slow.

use std::cell::Cell;

use crate::names::Sense;
use crate::rules::Rules;

/// Direct-mapped: a name takes the place of any other with its hash.
#[derive(Default)]
pub(super) struct RecentSenses<'t>([Cell<(&'t str, Option<Sense>)>; 32]);

impl<'t> RecentSenses<'t> {
    pub(super) fn get(&self, name: &'t str, rules: &Rules) -> Option<Sense> {
        let mix = |hash: usize, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        let entry = &self.0[name.bytes().fold(0, mix) % self.0.len()];
        if entry.get().0 != name {
            entry.set((name, rules.sense(name)));
        }
        entry.get().1
    }
}
