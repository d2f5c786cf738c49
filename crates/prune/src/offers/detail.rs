//! Offers all that is in a node, the most telling values first, one at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jsonfit_core::{Key, Kind, Node, NodeId};
use jsonfit_schema::{Field, Step};

use super::text::worth_opening;
use super::{Allocator, Offers};
use crate::signals::Role;
use jsonfit_schema::internal::weight;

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

impl<'d> Turn<'d> {
    fn new(wait: u32, node: NodeId) -> Self {
        Turn { wait, node, piece: 0, rest: None }
    }

    fn next_element(&self) -> Option<Self> {
        let (index, [node, rest @ ..]) = self.rest? else { return None };
        let wait = self.wait + spacing(index + 1) - spacing(index);
        Some(Turn { rest: Some((index + 1, rest)), ..Turn::new(wait, *node) })
    }

    /// The first pieces of a text wait a level each. More of a blob comes after all else.
    fn next_piece(&self, is_blob: bool) -> Self {
        let delay = match self.piece {
            0 if is_blob => 400,
            0..8 => 10,
            _ => 1,
        };
        Turn { piece: self.piece + 1, ..Turn::new(self.wait + delay, self.node) }
    }
}

impl<'d> Offers<'_, 'd> {
    pub(super) fn detail(&self, to: &mut Allocator<'_, 'd>, start: Node<'d>, reach: Reach) {
        let longest_wait = if reach == Reach::Summary { SUMMARY } else { u32::MAX };
        let is_last_resort = start.id() == start.document().root().id();
        // A frame often says one thing in several places.
        let mut said = foldhash::HashSet::default();
        let mut is_repeat = |value: Node<'d>| {
            reach != Reach::All
                && value.spelling().len() > 5
                && !said.insert((value.key().map(Key::id), value.spelling()))
        };

        let mut queue = BinaryHeap::from([Reverse(Turn::new(0, start.id()))]);
        while let Some(Reverse(turn)) = queue.pop()
            && to.is_open()
            && turn.wait <= longest_wait
        {
            queue.extend(turn.next_element().map(Reverse));
            let node = start.document().node(turn.node);
            let inner = worth_opening(node).unwrap_or(node);
            if inner.is_container() {
                queue.extend(self.open(to, inner, turn.wait, reach).into_iter().map(Reverse));
            } else if !is_repeat(node)
                && let Some(is_blob) = self.piece(to, node, turn.piece)
                && reach == Reach::All
                && (!is_blob || is_last_resort)
            {
                queue.push(Reverse(turn.next_piece(is_blob)));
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

    /// The first turns inside a container. A list is worth offering for its count alone, while a
    /// record is shown by way of its members.
    fn open(
        &self,
        to: &mut Allocator<'_, 'd>,
        container: Node<'d>,
        wait: u32,
        reach: Reach,
    ) -> Vec<Turn<'d>> {
        let elements = self.signals.outline.elements(container);
        if elements.is_none() && container.size() > 1 {
            let longest =
                |member: Node<'d>| if wait == 0 && !member.is_container() { OWN } else { u32::MAX };
            let turn = |member: Node<'d>| {
                Turn::new(wait + self.dullness(member).min(longest(member)), member.id())
            };
            return container.children().map(turn).collect();
        }
        let is_shown = to.offer(|plan| plan.show(container));
        let Some([first, rest @ ..]) = elements.filter(|_| is_shown) else { return Vec::new() };
        if reach != Reach::All
            && !rest.is_empty()
            && weight([container], SMALL_COLLECTION).is_none()
        {
            return Vec::new();
        }
        let mut turns = vec![Turn { rest: Some((0, rest)), ..Turn::new(wait + 5, *first) }];
        // The end of a series or a log is its latest.
        let is_series = |&&last: &&NodeId| {
            container.kind() == Kind::Array && !container.document().node(last).is_container()
        };
        turns.extend(
            rest.last().filter(is_series).map(|&last| Turn::new(wait + 5 + spacing(1), last)),
        );
        turns
    }

    /// How long a member waits. One level of nesting is 10.
    fn dullness(&self, member: Node<'d>) -> u32 {
        let (role, is_frame) = (self.role(member), self.is_frame(member));
        let is_empty = matches!(member.spelling(), "null" | "\"\"")
            || member.is_container() && member.size() == 1;
        let has_over = |count| member.children().nth(count).is_some();
        match (role, member.kind()) {
            (Role::Cursor, _) => 0,
            _ if is_empty => 45,
            (Role::Settings, _) => 30,

            (Role::Message | Role::State, Kind::Object | Kind::Array) => 3,
            (_, Kind::Object) if is_frame && has_over(WIDE) => 18,
            (_, Kind::Array) if is_frame && has_over(1) => 16,
            (Role::Link | Role::Hash, Kind::Object | Kind::Array) => 40,
            (_, Kind::Object | Kind::Array) => 10,

            (Role::State | Role::Message | Role::Measure, _) if member.spelling() == "0" => 12,
            (Role::Title | Role::State | Role::Message, _) => 1,
            (Role::Name | Role::Id | Role::Measure, _) => 5,
            (Role::Link, _) if is_frame => 9,
            (Role::Link | Role::Hash, _) => 35,
            _ if matches!(self.signals.outline.field(member).step(), Step::Place(_)) => 5,
            (_, Kind::Boolean) => 16,
            (Role::Other | Role::Prose | Role::Category, Kind::String) => 7,
            _ => 9,
        }
    }
}

/// How long the element at `index` waits: each doubling of a list is worth one more level.
fn spacing(index: u32) -> u32 {
    (9.0 * f64::from(index + 1).log2()) as u32
}
