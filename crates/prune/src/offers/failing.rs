//! Offers the items that failed: what each is, and why it failed.

use jsonfit_core::Node;
use jsonfit_schema::Step;

use super::detail::Reach;
use super::{Allocator, Offers, facts};
use crate::outline::is_blank;
use crate::plan::{Layout, Plan};
use crate::signals::{Failure, News, Role, Severity};

/// How far back a stream is searched for the events that led to a failure.
const STREAM_WINDOW: usize = 200;
/// A larger item is no event: it tells its own story.
const EVENT_NODES: usize = 48;

/// What is told of failures, in the order in which it is worth telling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Telling {
    /// One item of each kind, in brief.
    Kinds,
    /// More of why those failed.
    Reasons,
    /// The other items that failed so, by name.
    Names,
    /// Those that add nothing.
    Repeats,
}

impl<'d> Offers<'_, 'd> {
    pub(super) fn failures(&self, to: &mut Allocator<'_, 'd>, least: Severity, telling: Telling) {
        let news = match telling {
            Telling::Kinds | Telling::Reasons => News::Kind,
            Telling::Names => News::Name,
            Telling::Repeats => News::None,
        };
        let grave = self.signals.failures.iter().filter(|failure| failure.severity >= least);
        let is_untold = |failure: &Failure<'d>| {
            failure.news == News::Kind && !to.draft().is_shown(failure.item.id())
        };
        if telling != Telling::Kinds && grave.clone().any(is_untold) {
            return self.failures(to, least, Telling::Kinds);
        }
        for failure in grave.filter(|failure| failure.news == news) {
            match telling {
                _ if !to.is_open() => return,
                Telling::Kinds => self.kind(to, failure),
                Telling::Reasons if to.draft().is_shown(failure.item.id()) => {
                    self.reason(to, failure)
                }
                Telling::Reasons => {}
                Telling::Names | Telling::Repeats => {
                    to.offer(|plan| self.signal(plan, failure));
                }
            }
        }
    }

    /// An item with its message or, if that is too much, without.
    fn kind(&self, to: &mut Allocator<'_, 'd>, failure: &Failure<'d>) {
        let inside = self
            .reasons(failure)
            .into_iter()
            .flat_map(|reason| reason.held().unwrap_or(reason).subtree().take(24));
        let messages = inside.filter(|&node| {
            node.escaped().is_some_and(|text| text.contains(' '))
                && self.role(node) == Role::Message
        });
        let own = self.signals.briefs.message(failure.item);
        let is_headline =
            |node| self.signals.structure.meaning(self.signals.outline.field(node)).is_headline;
        let message = messages
            .min_by_key(|&node| (!is_headline(node), own.is_none_or(|own| own.id() != node.id())))
            .or(own);
        let is_told = to.offer(|plan| {
            self.introduce(plan, failure.item);
            self.signal(plan, failure);
            message.into_iter().for_each(|message| self.head(plan, message, Layout::Object));
        });
        if !is_told && self.signals.briefs.name(failure.item).is_some() {
            to.offer(|plan| self.signal(plan, failure));
        }
    }

    /// An item's name and its plainest signals, the first of which `facts` counts.
    fn signal(&self, plan: &mut Plan<'d>, failure: &Failure<'d>) {
        self.identify(plan, failure.item);
        let short = failure
            .signals
            .iter()
            .filter(|signal| !signal.is_container() && signal.span().range().len() <= 48);
        let counted = *short.clone().next().unwrap_or(&failure.signals[0]);
        short.take(2).chain([&counted]).for_each(|&signal| self.head(plan, signal, Layout::Object));
        facts::state(plan, self.signals.outline, counted, facts::Topic::Failure);
    }

    /// Why an item failed: inside and beside its signals, or in the events before it.
    fn reason(&self, to: &mut Allocator<'_, 'd>, failure: &Failure<'d>) {
        let allowance = (self.room / 10).clamp(70, 240);
        if self.signals.briefs.message(failure.item).is_none() {
            to.ration(allowance * 2, |to| {
                for earlier in self.leading_up_to(failure.item) {
                    to.offer(|plan| {
                        self.identify(plan, earlier);
                        self.signals
                            .briefs
                            .message(earlier)
                            .into_iter()
                            .for_each(|message| self.glimpse(plan, message, 2));
                    });
                }
            });
        }
        let mut reasons = self.reasons(failure);
        if reasons
            .iter()
            .all(|reason| !reason.is_container() && self.role(*reason) != Role::Message)
            && !self.signals.structure.standing(self.signals.outline.field(failure.item)).is_frame
        {
            // Nothing says why in words, so the reason is somewhere among the item's own values.
            reasons.push(failure.item);
        }
        to.ration(allowance, |to| {
            for (pieces, &reason) in
                [1, 2, 4].into_iter().flat_map(|pieces| std::iter::repeat(pieces).zip(&reasons))
            {
                if reason.is_container() || reason.held().is_some() {
                    if pieces == 1 {
                        to.ration(
                            if reason.id() == failure.item.id() {
                                allowance / 3
                            } else {
                                allowance
                            },
                            |to| self.detail(to, reason, Reach::All),
                        );
                    }
                } else {
                    to.offer(|plan| self.glimpse(plan, reason, pieces));
                }
            }
        });
    }

    /// The signals, the messages beside them, and the item's own message.
    fn reasons(&self, failure: &Failure<'d>) -> Vec<Node<'d>> {
        let parents =
            failure.signals.iter().filter_map(|&signal| self.signals.outline.parent(signal));
        let beside = parents
            .flat_map(|parent| parent.children().take(64))
            .filter(|&member| self.role(member) == Role::Message);
        let all = failure
            .signals
            .iter()
            .copied()
            .chain(beside)
            .chain(self.signals.briefs.message(failure.item));
        let mut reasons: Vec<Node<'d>> = Vec::new();
        for reason in all.filter(|&reason| !is_blank(reason)) {
            if reasons.iter().all(|known| known.id() != reason.id()) {
                reasons.push(reason);
            }
        }
        reasons
    }

    /// The items just before `item` that share its most telling id, the most alarming first.
    fn leading_up_to(&self, item: Node<'d>) -> Vec<Node<'d>> {
        let Offers { signals, .. } = self;
        let (outline, field) = (signals.outline, signals.outline.field(item));
        let brief = signals.briefs.of(field);
        if field.step() != Step::Items
            || item.size() > EVENT_NODES
            || signals.structure.standing(field).level != 1
            || brief.messages.is_empty()
        {
            return Vec::new();
        }
        let keys: Vec<_> = brief
            .all
            .iter()
            .filter(|column| matches!(column.role, Role::Id | Role::Title | Role::Name))
            .take(8)
            .copied()
            .collect();
        let end = field.nodes().partition_point(|&id| id < item.id());
        let window = field.nodes()[end.saturating_sub(STREAM_WINDOW)..end]
            .iter()
            .rev()
            .map(|&id| outline.document.node(id));
        let window: Vec<(Node<'d>, Vec<_>)> = window
            .map(|earlier| {
                (earlier, signals.briefs.values(earlier, &keys).map(Node::spelling).collect())
            })
            .collect();
        let sharing = |id: Node<'d>| {
            window
                .iter()
                .filter(|(_, ids)| ids.contains(&id.spelling()))
                .map(|(earlier, _)| *earlier)
                .collect::<Vec<_>>()
        };
        let groups = signals
            .briefs
            .values(item, &keys)
            .map(sharing)
            .filter(|group| !group.is_empty() && group.len() <= 40);
        let mut group = groups.min_by_key(Vec::len).unwrap_or_default();
        group.sort_by_cached_key(|&earlier| {
            let text = signals.briefs.message(earlier).and_then(Node::escaped);
            // A line that only names the item again says less than one that does not.
            let is_echo = text.is_some_and(|text| {
                signals
                    .briefs
                    .values(item, &keys)
                    .filter_map(Node::escaped)
                    .any(|id| text.contains(id))
            });
            std::cmp::Reverse((
                text.is_some() && !is_echo,
                text.and_then(crate::signals::line::alarm).map(|(level, _)| level),
            ))
        });
        group.truncate(3);
        group
    }
}
