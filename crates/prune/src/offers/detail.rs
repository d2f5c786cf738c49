//! Offers all that is in a node, the most telling values first, one at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_schema::{Field, Step};

use super::{Allocator, Offers};
use crate::outline::weight;
use crate::signals::Role;

/// A collection of up to this many bytes belongs to the frame.
const SMALL_COLLECTION: usize = 240;
/// How long a value may wait and still be part of the summary.
const SUMMARY: u32 = 29;
/// An object with more members than this is no summary.
const WIDE: usize = 24;
/// The longest that a scalar of the starting node waits, so that its lists do not crowd it out.
const OWN: u32 = 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only what the frame says at a glance: totals, cursors, titles and the sizes of lists.
    Summary,
    /// Only what occurs once, with the size of each collection and the start of each text.
    Frame,
    All,
}

/// Something to offer. The lesser `wait` comes first, and then source order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn<'d> {
    wait: u32,
    node: NodeId,
    /// Which piece of a long text.
    piece: usize,
    /// For an element, its index and the elements after it. They are queued one at a time.
    rest: Option<(u32, &'d [NodeId])>,
}

impl<'d> Offers<'_, 'd> {
    pub(super) fn detail(&self, to: &mut Allocator<'_, 'd>, start: Node<'d>, reach: Reach) {
        let mut queue =
            BinaryHeap::from([Reverse(Turn { wait: 0, node: start.id(), piece: 0, rest: None })]);
        // A frame often says one thing in several places.
        let mut said = foldhash::HashSet::default();
        let is_last_resort = start.id() == start.document().root().id();
        while let Some(Reverse(turn)) = queue.pop().filter(|Reverse(turn)| {
            to.is_open() && (reach != Reach::Summary || turn.wait <= SUMMARY)
        }) {
            let node = start.document().node(turn.node);
            if let Some((index, [next, rest @ ..])) = turn.rest {
                let wait = turn.wait + spacing(index + 1) - spacing(index);
                queue.push(Reverse(Turn {
                    wait,
                    node: *next,
                    piece: 0,
                    rest: Some((index + 1, rest)),
                }));
            }
            let inner = node.held().filter(|held| held.size() > 3).unwrap_or(node);
            if reach != Reach::All
                && !inner.is_container()
                && !said.insert((inner.key().map(|key| key.id()), inner.spelling()))
                && inner.spelling().len() > 5
            {
                continue;
            } else if inner.is_container() {
                // A list is worth its count alone. A record is shown by way of its members.
                let elements = self.signals.outline.elements(inner);
                if (elements.is_none() && inner.size() > 1) || to.offer(|plan| plan.show(inner)) {
                    queue.extend(
                        self.turns_in(inner, elements, turn.wait, reach).into_iter().map(Reverse),
                    );
                }
            } else if let Some(is_blob) = self
                .piece(to, node, turn.piece)
                .filter(|&is_blob| reach == Reach::All && (!is_blob || is_last_resort))
            {
                let delay = match turn.piece {
                    0 if is_blob => 400,
                    0..8 => 10,
                    _ => 1,
                };
                queue.push(Reverse(Turn {
                    wait: turn.wait + delay,
                    piece: turn.piece + 1,
                    rest: None,
                    ..turn
                }));
            }
        }
    }

    /// How to get the next page. Fields come breadth first, and a cursor is never deep.
    pub(super) fn cursors(&self, to: &mut Allocator<'_, 'd>) {
        let (outline, structure) = (self.signals.outline, &self.signals.structure);
        let is_cursor = |&field: &Field<'d>| {
            structure.standing(field).is_frame && structure.role(field) == Role::Cursor
        };
        let cursors = outline
            .profile
            .fields()
            .take(64)
            .filter(is_cursor)
            .flat_map(|field| outline.values(field));
        for cursor in cursors.filter(|cursor| !cursor.is_container()) {
            to.offer(|plan| self.glimpse(plan, cursor, 1));
        }
    }

    fn turns_in(
        &self,
        container: Node<'d>,
        elements: Option<&'d [NodeId]>,
        wait: u32,
        reach: Reach,
    ) -> Vec<Turn<'d>> {
        match elements {
            Some([_, _, ..])
                if reach != Reach::All && weight([container], SMALL_COLLECTION).is_none() =>
            {
                Vec::new()
            }
            Some([first, rest @ ..]) => {
                // The end of a series or a log is its latest.
                let last = rest
                    .last()
                    .filter(|_| container.kind() == Kind::Array)
                    .map(|&node| Turn { wait: wait + 5 + spacing(1), node, piece: 0, rest: None });
                let scalar =
                    last.filter(|last| !container.document().node(last.node).is_container());
                scalar
                    .into_iter()
                    .chain([Turn { wait: wait + 5, node: *first, piece: 0, rest: Some((0, rest)) }])
                    .collect()
            }
            _ => container
                .children()
                .map(|member| Turn {
                    wait: wait
                        + self.dullness(member).min(if wait == 0 && !member.is_container() {
                            OWN
                        } else {
                            u32::MAX
                        }),
                    node: member.id(),
                    piece: 0,
                    rest: None,
                })
                .collect(),
        }
    }

    fn dullness(&self, member: Node<'d>) -> u32 {
        let field = self.signals.outline.field(member);
        let is_frame = self.signals.structure.standing(field).is_frame;
        if matches!(member.spelling(), "null" | "\"\"")
            || member.is_container() && member.size() == 1
        {
            return if self.signals.structure.role(field) == Role::Cursor { 0 } else { 45 };
        }
        match self.signals.structure.role(field) {
            Role::Cursor => 0,
            Role::Message | Role::State if member.is_container() => 3,
            Role::Settings => 30,
            _ if is_frame
                && member.children().nth(WIDE).is_some()
                && member.kind() == Kind::Object =>
            {
                18
            }
            _ if is_frame && member.kind() == Kind::Array && member.children().nth(1).is_some() => {
                16
            }
            role if member.is_container() => {
                if role.is_dull() {
                    40
                } else {
                    10
                }
            }
            Role::State | Role::Message | Role::Measure if member.spelling() == "0" => 12,
            Role::Title | Role::State | Role::Message => 1,
            Role::Name | Role::Id | Role::Measure => 5,
            Role::Link if is_frame => 9,
            Role::Link | Role::Hash => 35,
            _ if matches!(field.step(), Step::Place(_)) => 5,
            _ if member.kind() == Kind::Boolean => 16,
            Role::Other | Role::Prose | Role::Category if member.kind() == Kind::String => 7,
            _ => 9,
        }
    }
}

/// How long the element at `index` waits: each doubling of a list is worth one more level.
fn spacing(index: u32) -> u32 {
    (9.0 * f64::from(index + 1).log2()) as u32
}
