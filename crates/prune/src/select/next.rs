//! Chooses what the hint tells the reader to fetch.

use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::Severity;

use super::Selector;
use crate::sample::Next;
use crate::tuning::hint::{SEARCHED_NODES, TEXT_BYTES_PER_NODE};

impl<'d> Selector<'_, 'd> {
    /// The best match for a question, else all that failed like the worst item, else the longest
    /// text or the rest of the main list. Each is less than the document, or a page of it, so a
    /// reader who follows hints comes to an end.
    pub(super) fn next(&self) -> Next<'d> {
        let outline = self.draft.structure.outline;
        let root = outline.document.root();
        let rest = self.main_container().map_or(Next::Rest(root), Next::Rest);
        if self.options.whole_rows {
            return rest;
        }
        let is_inner = |item: Node<'d>| outline.parent(item).is_some() && item.holder().is_none();
        let best = self.signals.relevance.as_ref().and_then(|relevance| relevance.nth(0));
        if let Some((item, _)) = best.filter(|(item, _)| is_inner(*item)) {
            return Next::Node(item);
        }
        let mut grave = self.signals.failures.iter().filter(|it| it.severity >= Severity::Error);
        if let Some(worst) = grave.find(|failure| is_inner(failure.item)) {
            return Next::Alike(worst.item, worst.signals[0]);
        }
        let length = |node: &Node<'_>| node.escaped().map_or(0, str::len);
        let strings = root.subtree().take(SEARCHED_NODES).filter(|it| it.kind() == Kind::String);
        let longest = strings.max_by_key(length);
        longest
            .filter(|text| length(text) > TEXT_BYTES_PER_NODE * root.size() && is_inner(*text))
            .map_or(rest, Next::Node)
    }

    /// The outermost list or map that has the first table's rows.
    fn main_container(&self) -> Option<Node<'d>> {
        let structure = self.draft.structure;
        let first =
            structure.outline.document.node(*self.draft.tables.first()?.list.items.first()?);
        let is_frame =
            |&node: &Node<'d>| structure.standing(structure.outline.field(node)).is_frame;
        let mut outer = structure.outline.lineage(first).skip(1);
        outer.find(|node| is_frame(node) && node.is_container())
    }
}
