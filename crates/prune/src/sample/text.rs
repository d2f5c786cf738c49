//! The texts of strings, and the parts of them that are shown.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use elsa::FrozenMap;
use foldhash::fast::RandomState;
use jsonfit_core::terminal::without_controls;
use jsonfit_core::{Node, NodeId};

/// Decodes each string once.
pub(crate) struct Texts {
    /// A view drops terminal control sequences, and does not count them.
    drops_controls: bool,
    known: FrozenMap<NodeId, String, RandomState>,
}

impl Texts {
    pub(crate) fn new(drops_controls: bool) -> Self {
        Texts { drops_controls, known: FrozenMap::default() }
    }

    /// The text that an excerpt's ranges refer to. It is empty for what is no string.
    pub(crate) fn of<'d>(&'d self, node: Node<'d>) -> &'d str {
        if !node.has_escapes() {
            return node.escaped().unwrap_or_default();
        }
        self.known.get(&node.id()).unwrap_or_else(|| {
            let text = node.as_str().unwrap_or_default();
            match self.drops_controls.then(|| without_controls(&text)) {
                Some(Cow::Owned(plain)) => self.known.insert(node.id(), plain),
                _ => self.known.insert(node.id(), text.into_owned()),
            }
        })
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
