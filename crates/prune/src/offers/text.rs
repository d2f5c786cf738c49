//! Offers a long string in pieces: its head, the lines that stand out, its tail, then the rest.

use std::rc::Rc;

use jsonfit_core::{Kind, Node};

use super::{Allocator, Offers};
use crate::plan::{Layout, Plan};
use crate::signals::{PIECE, Role, Text};

/// The most bytes of a value in a brief.
const HEAD: usize = 130;
/// A cursor is useless unless whole, so it is whole up to this.
const CURSOR: usize = 600;

impl<'d> Offers<'_, 'd> {
    /// The long strings of the frame, for about the share of the document that they are.
    pub(super) fn long_texts(&self, to: &mut Allocator<'_, 'd>) {
        let Offers { signals, .. } = self;
        let fields =
            signals.outline.profile.fields().filter(|&field| {
                field.has(Kind::String) && signals.structure.standing(field).is_frame
            });
        let length = |node: Node<'_>| node.span().range().len();
        let texts: Vec<_> = fields
            .flat_map(|field| signals.outline.values(field))
            .filter(|&node| length(node) > PIECE && node.held().is_none())
            .collect();
        let total = texts.iter().copied().map(length).sum::<usize>()
            + 20 * signals.structure.standing(signals.outline.profile.root()).mass;
        for text in texts {
            to.ration(
                (self.room as f64 * 0.8 * length(text) as f64 / total as f64) as usize,
                |to| {
                    (0..)
                        .take_while(|&piece| self.piece(to, text, piece) == Some(false))
                        .for_each(drop);
                },
            );
        }
    }

    /// Offers one piece of a scalar. If it is taken and there are more, says whether this is a blob.
    pub(super) fn piece(
        &self,
        to: &mut Allocator<'_, 'd>,
        node: Node<'d>,
        index: usize,
    ) -> Option<bool> {
        let Some(text) = self.text(node, PIECE) else {
            to.offer(|plan| plan.show(node));
            return None;
        };
        let part = text.piece(index, self.signals.relevance.as_ref())?;
        to.offer(|plan| plan.show_part(node, &text.decoded, part.clone())).then_some(text.is_blob)
    }

    /// Opens a container, or shows a scalar: of a long string, the best few pieces.
    pub(super) fn glimpse(&self, plan: &mut Plan<'d>, node: Node<'d>, pieces: usize) {
        if let Some(held) = worth_opening(node) {
            return plan.show(held);
        }
        let Some(text) = self.text(node, PIECE) else { return plan.show(node) };
        let parts = (0..if text.is_blob { 1 } else { pieces })
            .map_while(|index| text.piece(index, self.signals.relevance.as_ref()));
        parts.for_each(|part| plan.show_part(node, &text.decoded, part));
    }

    /// Shows a scalar: of a long string, only the start.
    pub(super) fn head(&self, plan: &mut Plan<'d>, node: Node<'d>, layout: Layout) {
        match self.text(node, HEAD) {
            Some(text) => plan.show_part(node, &text.decoded, text.head(HEAD)),
            None => plan.show_as(node, layout),
        }
    }

    /// A string's text, if it is a blob or longer than `most` bytes.
    fn text(&self, node: Node<'d>, most: usize) -> Option<Rc<Text<'d>>> {
        let escaped = node.escaped().filter(|escaped| escaped.len() > Text::LEAST_BLOB)?;
        if escaped.len() <= CURSOR && self.role(node) == Role::Cursor {
            return None;
        }
        let mut texts = self.texts.borrow_mut();
        let text = texts
            .entry(node.id())
            .or_insert_with(|| Rc::new(Text::new(node.as_str().unwrap_or_default())));
        (text.is_blob || text.decoded.len() > most).then(|| text.clone())
    }
}

/// The JSON that a string holds, unless it is so little that it reads as well in the string.
pub(super) fn worth_opening(node: Node<'_>) -> Option<Node<'_>> {
    node.held().filter(|held| held.size() > 3)
}
