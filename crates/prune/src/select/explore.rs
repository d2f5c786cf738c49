//! Offers what is inside a node, the most telling values first.
//!
//! This fills whatever room the screen and the signals leave, and gives the detail of an item that
//! stands out. A member is worth a share of its container, by its role.

use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_schema::internal::Role;
use jsonfit_text::internal::Pieces;

use super::offer::is_large;
use super::{Candidate, Selector};
use crate::tuning::{explore as tuning, size, worth};

impl<'d> Selector<'_, 'd> {
    pub(super) fn start_exploring(&mut self) {
        let structure = self.draft.structure;
        let (outline, root) = (structure.outline, structure.outline.document.root());
        let frame = outline.profile.fields().filter(|&field| structure.standing(field).is_frame);
        let scalars = frame.take(tuning::FRAME_FIELDS).flat_map(|field| outline.values(field));
        let scalars: Vec<_> = scalars.filter(|node| !node.is_container()).collect();
        let length = |node: Node<'_>| node.escaped().map_or(0, str::len) as f32;
        let mass = structure.standing(outline.profile.root()).mass as f32;
        let total = scalars.iter().map(|&it| length(it)).sum::<f32>() + mass * tuning::NODE_BYTES;
        for node in scalars {
            if structure.role(outline.field(node)) == Role::Cursor {
                self.push(worth::CURSOR, Candidate::Value(node));
            } else if length(node) > size::LINE_BYTES as f32 && node.held().is_none() {
                // A text that is most of the document is what the document is about.
                self.explore(node, worth::TEXT * length(node) / total);
            }
        }
        self.explore(root, worth::FRAME);
        self.push_name(None, 0);
    }

    /// Queues a node's value, and all that is in it.
    pub(super) fn explore(&mut self, node: Node<'d>, worth: f32) {
        if is_large(opened(node)) {
            return self.push(worth, Candidate::Inside(node));
        }
        self.push(worth, Candidate::Value(node));
        if node.escaped().is_some_and(|text| text.len() > size::CELL_BYTES) {
            self.push(worth * tuning::MORE_TEXT, Candidate::Text(node));
        }
    }

    pub(super) fn open(&mut self, node: Node<'d>, worth: f32) -> Option<()> {
        let (structure, container) = (self.draft.structure, opened(node));
        if !self.is_first_visit(node, worth) {
            return None;
        } else if !container.is_container() {
            self.push(worth * tuning::MORE_TEXT, Candidate::Text(node));
            return None;
        }
        let Some(elements) = structure.outline.elements(container) else {
            let shares: Vec<_> = container.children().map(|it| (it, self.share_of(it))).collect();
            // In a tree with values only at its leaves, the first leaf stands for each branch.
            // Else every branch would be opened before any value was worth its long path.
            let is_branch = container.children().all(is_large);
            let leaf = container.subtree().take(tuning::BRANCH_NODES).find(|it| !it.is_container());
            if let Some(leaf) = leaf.filter(|_| is_branch) {
                self.push(worth * tuning::LEAF, Candidate::Value(leaf));
            }
            let crowd = (tuning::WIDE / shares.len() as f32).min(1.0).sqrt();
            shares.into_iter().for_each(|(it, share)| self.explore(it, worth * share * crowd));
            return Some(());
        };
        self.push(worth * tuning::SIZE, Candidate::Value(container));
        let first = structure.outline.document.node(*elements.first()?);
        let items = structure.outline.field(first);
        let standing = structure.standing(items);
        let is_short =
            |item: Node<'d>| !item.is_container() && item.spelling().len() <= size::SMALL_BYTES;
        let is_series = container.kind() == Kind::Array && is_short(first);
        let has_table = self.draft.tables.iter().any(|table| table.has(first))
            || !is_series
                && self.deserves_table(items)
                && self.table_of(items, worth * tuning::TABLE).is_some();
        if !has_table {
            self.push(worth * tuning::ELEMENT, Candidate::Elements(elements, 0));
        }
        // The end of a series or a log is its latest.
        let last = structure.outline.document.node(*elements.last()?);
        if container.kind() == Kind::Array && !last.is_container() && standing.level <= 1 {
            self.push(worth * tuning::LAST, Candidate::Value(last));
        }
        Some(())
    }

    pub(super) fn open_element(&mut self, rest: &'d [NodeId], at: usize, worth: f32) -> Option<()> {
        let (first, rest) = rest.split_first()?;
        self.explore(self.draft.structure.outline.document.node(*first), worth);
        let fading = ((at + 1) as f32 / (at + 2) as f32).powf(tuning::ELEMENT_FADING);
        self.push(worth * fading, Candidate::Elements(rest, at + 1));
        Some(())
    }

    pub(super) fn open_text(&mut self, node: Node<'d>, worth: f32) -> Option<()> {
        if self.draft.prices.is_bare || self.draft.is_uncut(node) {
            return None;
        }
        let worth = worth
            * if self.draft.is_repeat(node) && self.signals.relevance.is_none() {
                worth::REPEAT
            } else {
                1.0
            };
        let about = self.signals.relevance.as_ref().map(|relevance| &relevance.about);
        self.pieces
            .push(Pieces::of(self.draft.texts.of(node), about).take(self.most_rows).peekable());
        self.push_piece(node, self.pieces.len() - 1, worth)
    }

    pub(super) fn push_piece(&mut self, node: Node<'d>, text: usize, worth: f32) -> Option<()> {
        self.pieces[text].peek()?;
        self.push(worth, Candidate::Piece(node, text));
        Some(())
    }

    /// Several candidates may lead to one node. It is opened again only at over twice the worth.
    fn is_first_visit(&mut self, node: Node<'d>, worth: f32) -> bool {
        let best = self.opened.entry(node.id()).or_insert(0.0);
        let is_better = worth > *best * 2.0;
        *best = best.max(worth);
        is_better
    }

    fn share_of(&self, member: Node<'d>) -> f32 {
        let structure = self.draft.structure;
        let role = structure.role(structure.outline.field(member));
        let is_empty = matches!(member.spelling(), "null" | "\"\"")
            || member.is_container() && member.size() == 1;
        match member.kind() {
            _ if is_empty => tuning::EMPTY,
            Kind::Object | Kind::Array => worth::of_role(role).clamp(tuning::DULL, tuning::NESTED),
            Kind::Boolean => worth::of_role(role) * tuning::FLAG,
            _ => worth::of_role(role),
        }
    }
}

/// The JSON that a string holds, unless it is so little that it reads as well in the string.
fn opened(node: Node<'_>) -> Node<'_> {
    node.held().filter(|&held| is_large(held)).unwrap_or(node)
}
