//! What showing one more thing is estimated to cost, in tokens.
//!
//! Counts of pieces do not add up exactly, so these only steer the allocator, which proves the
//! assembled text.

use std::cell::RefCell;

use jsonfit_core::{Key, KeyId, Node};

use crate::budget::Budget;

/// `{"$skip":"12:345"},`
pub(super) const SKIP: usize = 8;
/// The ref that a bare output adds to each such marker.
pub(super) const REF: usize = 13;
/// `,"$more":12`
pub(super) const MORE: usize = 4;
/// `…[+1840 chars]`
pub(super) const TEXT_CUT: usize = 6;
/// `{"$json":` and `}`
pub(super) const HELD: usize = 3;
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
    pub(crate) fn key(&self, key: Key<'_>) -> usize {
        *self.keys.borrow_mut().entry(key.id()).or_insert_with(|| self.text(key.escaped()) + 1)
    }

    /// A scalar and its comma, which shares a token with any quotes.
    pub(crate) fn scalar(&self, node: Node<'_>) -> usize {
        1 + match node.escaped() {
            Some(escaped) if escaped.len() <= COUNTED_BYTES && escaped.contains("\\u") => {
                self.text(&node.minified())
            }
            Some(escaped) => self.text(escaped),
            None => self.text(node.spelling()),
        }
    }

    pub(crate) fn text(&self, text: &str) -> usize {
        let start = &text[..text.floor_char_boundary(COUNTED_BYTES)];
        self.budget.count(start) * text.len() / start.len().max(1)
    }
}
