//! In a stream of events, finds the ones that led up to a failure.

use std::cmp::Reverse;

use jsonfit_core::Node;
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Role, is_blank};
use jsonfit_text::internal::alarm;

use super::Signals;
use crate::tuning::failure::{CAUSES, EVENT_NODES, MOST_SHARING, WINDOW};

impl<'d> Signals<'d> {
    /// The few events just before `item` that share an id or name with it, the most alarming first.
    /// Of its ids, the one that the fewest events share is used: the test's name, and not the
    /// package's.
    pub(crate) fn leading_up_to(&self, item: Node<'d>) -> Vec<Node<'d>> {
        let (structure, outline) = (self.structure, self.structure.outline);
        let field = outline.field(item);
        let is_stream = field.step() == Step::Items && structure.standing(field).level == 1;
        if !is_stream || item.size() > EVENT_NODES || self.message_fields(field).is_empty() {
            return Vec::new();
        }
        let identifies = |&node: &Node<'d>| {
            matches!(structure.role(outline.field(node)), Role::Id | Role::Title | Role::Name)
                && !node.is_container()
                && !is_blank(node)
        };
        let ids: Vec<_> = item.subtree().filter(identifies).collect();

        let before = &field.nodes()[..field.nodes().partition_point(|&id| id < item.id())];
        let window = before.iter().rev().take(WINDOW).map(|&id| outline.document.node(id));
        let sharing = |&id: &Node<'d>| -> Vec<Node<'d>> {
            let own = |event| outline.descend(event, outline.field(id)).map(Node::spelling);
            window.clone().filter(|&event| own(event) == Some(id.spelling())).collect()
        };
        let groups =
            ids.iter().map(sharing).filter(|group| (1..=MOST_SHARING).contains(&group.len()));
        let mut events = groups.min_by_key(Vec::len).unwrap_or_default();

        // `--- FAIL: TestLogin` only names the item again, so `want 200, got 503` comes first.
        let is_echo =
            |text: &str| ids.iter().filter_map(|id| id.escaped()).any(|id| text.contains(id));
        events.sort_by_cached_key(|&event| {
            let text = self.message(event).and_then(Node::escaped);
            Reverse((text.is_some_and(|text| !is_echo(text)), text.map(alarm)))
        });
        events.truncate(CAUSES);
        events
    }
}
