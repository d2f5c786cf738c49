//! Offers an array or a string in order from its start, so that the next page follows with no gap.

use std::rc::Rc;

use jsonfit_core::{Kind, Node};

use super::detail::Reach;
use super::{Allocator, Offers};
use crate::plan::Layout;

/// A string grows by at most this many bytes at a time.
const STEP: usize = 256;

pub(super) fn is_pageable(root: Node<'_>) -> bool {
    root.kind() == Kind::Array || root.kind() == Kind::String && root.held().is_none()
}

impl<'d> Offers<'_, 'd> {
    pub(super) fn page(&self, to: &mut Allocator<'_, 'd>) {
        let root = self.signals.outline.document.root();
        match root.as_str() {
            Some(text) => characters(to, root, &Rc::new(text)),
            None => self.items(to, root),
        }
    }

    fn items(&self, to: &mut Allocator<'_, 'd>, root: Node<'d>) {
        to.offer(|plan| plan.show(root));
        self.share(to, 8, |to| self.telling_facts(to, &self.signals.structure.main_collections()));
        let mut before: Option<Node<'d>> = None;
        for (index, item) in root.children().enumerate() {
            // A recount may undo the latest offers, and an item must not follow a gap.
            to.offer(|plan| {
                if before.is_none_or(|before| plan.is_shown(before.id())) {
                    plan.show_whole(item, Layout::of_row(index));
                }
            });
            if !to.draft().is_shown(item.id()) {
                break;
            }
            before = Some(item);
        }
        // An item that is larger than a page is shown in part, or paging would stall on it.
        to.prove();
        if let Some(first) = root.children().next().filter(|first| !to.draft().is_shown(first.id()))
        {
            to.ration(usize::MAX, |to| self.detail(to, first, Reach::All));
            if let Some(text) = first.as_str().filter(|_| !to.draft().is_shown(first.id())) {
                characters(to, first, &Rc::new(text));
            }
        }
    }
}

fn characters<'d>(
    to: &mut Allocator<'_, 'd>,
    root: Node<'d>,
    text: &Rc<std::borrow::Cow<'d, str>>,
) {
    let shown = |plan: &crate::plan::Plan<'d>| {
        plan.excerpt(root.id()).and_then(|excerpt| excerpt.parts.last()).map_or(0, |part| part.end)
    };
    for step in [STEP, STEP / 16, 1] {
        to.ration(usize::MAX, |to| {
            while shown(to.draft()) < text.len()
                && to.offer(|plan| {
                    plan.show_part(
                        root,
                        text,
                        shown(plan)..text.ceil_char_boundary(shown(plan) + step),
                    )
                })
            {}
        });
    }
}
