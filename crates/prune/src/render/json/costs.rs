//! The tokens of keys and values, by which tables and shared values are found worth their markers.

use std::cell::RefCell;

use jsonfit_core::{Key, KeyId};

use crate::budget::Budget;

/// A longer text is estimated from its start.
const COUNTED_BYTES: usize = 2048;

pub(crate) struct Costs<'d> {
    budget: &'d Budget<'d>,
    keys: RefCell<foldhash::HashMap<KeyId, usize>>,
}

impl<'d> Costs<'d> {
    pub(crate) fn new(budget: &'d Budget<'d>) -> Self {
        Costs { budget, keys: RefCell::default() }
    }

    /// A key and its colon.
    pub(super) fn key(&self, key: Key<'_>) -> usize {
        *self.keys.borrow_mut().entry(key.id()).or_insert_with(|| self.text(key.escaped()) + 1)
    }

    pub(super) fn text(&self, text: &str) -> usize {
        let start = &text[..text.floor_char_boundary(COUNTED_BYTES)];
        self.budget.count(start) * text.len() / start.len().max(1)
    }
}
