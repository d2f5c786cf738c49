//! The texts of strings, and the parts of them that are shown.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use jsonfit_core::terminal::without_controls;
use jsonfit_core::{Node, NodeId};

/// Decodes each string once.
pub(crate) struct Texts<'d> {
    /// A view drops terminal control sequences, and does not count them.
    drops_controls: bool,
    known: RefCell<HashMap<NodeId, Rc<Cow<'d, str>>>>,
}

impl<'d> Texts<'d> {
    pub(crate) fn new(drops_controls: bool) -> Self {
        Texts { drops_controls, known: RefCell::default() }
    }

    /// The text that an excerpt's ranges refer to. It is empty for what is no string.
    pub(crate) fn of(&self, node: Node<'d>) -> Rc<Cow<'d, str>> {
        let decode = || {
            let text = node.as_str().unwrap_or_default();
            match self.drops_controls.then(|| without_controls(&text)) {
                Some(Cow::Owned(plain)) => Rc::new(Cow::Owned(plain)),
                _ => Rc::new(text),
            }
        };
        if !node.has_escapes() {
            return Rc::new(node.as_str().unwrap_or_default());
        }
        self.known.borrow_mut().entry(node.id()).or_insert_with(decode).clone()
    }
}

/// The parts of a long string that are shown, as ranges of bytes.
#[derive(Default)]
pub(crate) struct Excerpt {
    /// What a cell has room for.
    pub(crate) gist: Rc<[Range<usize>]>,
    /// What was added later, in any order.
    pub(crate) more: Vec<Range<usize>>,
}

impl Excerpt {
    /// All the parts in order. Those at most `gap` bytes apart, or from an end, are joined.
    pub(crate) fn parts(&self, length: usize, gap: usize) -> Vec<Range<usize>> {
        let mut parts: Vec<_> = self.gist.iter().chain(&self.more).cloned().collect();
        parts.extend([0..0, length..length]);
        parts.sort_by_key(|part| part.start);
        parts.dedup_by(|next, last| {
            let joins = next.start <= last.end + gap;
            if joins {
                last.end = last.end.max(next.end);
            }
            joins
        });
        parts.retain(|part| !part.is_empty());
        parts
    }
}
