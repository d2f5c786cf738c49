//! Offers the items that match a question, with what it asks of them.

use jsonfit_core::Node;

use super::detail::Reach;
use super::{Allocator, Offers};
use crate::signals::Relevance;

impl<'d> Offers<'_, 'd> {
    /// The best match, then its close rivals, then their detail. The further ahead the best is,
    /// the fewer its rivals, and so the more of it is shown.
    pub(super) fn relevant(&self, to: &mut Allocator<'_, 'd>) {
        let Some(relevance) = &self.signals.relevance else { return };
        let Some(best) = relevance.within(1.0).next() else { return };
        self.share(to, 25, |to| self.matched(to, relevance, best, 8));
        self.share(to, 10, |to| self.detail(to, best, Reach::All));
        self.share(to, 42, |to| {
            for item in relevance.within(0.62).skip(1).take(24) {
                self.share(to, 10, |to| self.matched(to, relevance, item, 3));
            }
        });
        for (item, percent) in relevance.within(0.7).zip([16, 8]) {
            self.share(to, percent, |to| self.detail(to, item, Reach::All));
        }
        self.share(to, 15, |to| self.surroundings(to, relevance, best));
        self.share(to, 10, |to| self.matched(to, relevance, best, 24));
        self.share(to, 15, |to| self.more_matches(to));
    }

    pub(super) fn more_matches(&self, to: &mut Allocator<'_, 'd>) {
        let Some(relevance) = &self.signals.relevance else { return };
        for item in relevance.within(0.35) {
            self.share(to, 10, |to| self.matched(to, relevance, item, 3));
        }
    }

    fn matched(
        &self,
        to: &mut Allocator<'_, 'd>,
        relevance: &Relevance<'d>,
        item: Node<'d>,
        pointers: usize,
    ) {
        if to.offer(|plan| self.introduce(plan, item)) {
            let pointers =
                relevance.pointers(&self.signals.structure, item).into_iter().take(pointers);
            pointers.for_each(|node| self.pointed_at(to, node));
        }
    }

    /// The items around the best match, starting with what the question points at.
    fn surroundings(&self, to: &mut Allocator<'_, 'd>, relevance: &Relevance<'d>, item: Node<'d>) {
        let structure = &self.signals.structure;
        for outer in structure.items(item).skip(1).take(2) {
            relevance
                .pointers(structure, outer)
                .into_iter()
                .take(3)
                .for_each(|node| self.pointed_at(to, node));
            if !structure.standing(self.signals.outline.field(outer)).is_frame {
                self.share(to, 8, |to| self.detail(to, outer, Reach::All));
            }
        }
    }

    fn pointed_at(&self, to: &mut Allocator<'_, 'd>, node: Node<'d>) {
        let is_shown = to.offer(|plan| {
            self.glimpse(plan, node, 2);
            self.identify(plan, self.signals.structure.item(node));
        });
        if is_shown && node.is_container() {
            to.ration(60, |to| self.detail(to, node, Reach::All));
        }
    }
}
