//! In a stream of events, finds the ones that led up to a failure.

use std::cmp::Reverse;

use jsonfit_core::Node;
use jsonfit_schema::Step;

use super::line::alarm;
use super::{Column, Role, Signals};

/// How far back a stream is searched.
const WINDOW: usize = 200;
/// A larger item is no event: it tells its own story.
const EVENT_NODES: usize = 48;
/// An id that more events in the window share is not about one of them.
const MOST_SHARING: usize = 40;

impl<'d> Signals<'d> {
    /// The few events just before `item` that share its most telling id, the most alarming first.
    pub(crate) fn leading_up_to(&self, item: Node<'d>) -> Vec<Node<'d>> {
        let field = self.outline.field(item);
        let brief = self.briefs.of(field);
        let is_stream = field.step() == Step::Items && self.structure.standing(field).level == 1;
        if !is_stream || item.size() > EVENT_NODES || brief.messages.is_empty() {
            return Vec::new();
        }
        let identifies =
            |column: &Column<'d>| matches!(column.role, Role::Id | Role::Title | Role::Name);
        let columns: Vec<_> = brief.all.iter().copied().filter(identifies).take(8).collect();
        let ids = |event| self.briefs.values(event, &columns).collect::<Vec<_>>();

        let before = &field.nodes()[..field.nodes().partition_point(|&id| id < item.id())];
        let window = before.iter().rev().take(WINDOW).map(|&id| self.outline.document.node(id));
        let window: Vec<_> = window.map(|event| (event, ids(event))).collect();
        let sharing = |id: &Node<'d>| -> Vec<Node<'d>> {
            let has_id =
                |ids: &[Node<'d>]| ids.iter().any(|other| other.spelling() == id.spelling());
            window.iter().filter(|(_, ids)| has_id(ids)).map(|(event, _)| *event).collect()
        };
        let own_ids = ids(item);
        let groups =
            own_ids.iter().map(sharing).filter(|group| (1..=MOST_SHARING).contains(&group.len()));
        let mut events = groups.min_by_key(Vec::len).unwrap_or_default();

        // A line that only names the item again says less than one that does not.
        let is_echo =
            |text: &str| own_ids.iter().filter_map(|id| id.escaped()).any(|id| text.contains(id));
        events.sort_by_cached_key(|&event| {
            let text = self.briefs.message(event).and_then(Node::escaped);
            Reverse((
                text.is_some_and(|text| !is_echo(text)),
                text.and_then(alarm).map(|(level, _)| level),
            ))
        });
        events.truncate(3);
        events
    }
}
