//! Offers the items that stand out: for a question, for failing, or for being unusual.

use jsonfit_core::Node;
use jsonfit_schema::Step;

use super::detail::Reach;
use super::{Allocator, Offers, facts};
use crate::outline::weight;
use crate::plan::{Layout, Plan};
use crate::signals::{Failure, Relevance, Role, Way};

/// With less room than this, an item that has a name goes without its id and time.
const ROOMY: usize = 900;
/// An item of up to this many bytes is shown whole.
const SMALL_ITEM: usize = 130;
/// How far back a stream is searched for the events that led to a failure.
const STREAM_WINDOW: usize = 200;

impl<'d> Offers<'_, 'd> {
    /// The best matches with what the question asks of them, then their detail.
    pub(super) fn relevant(&self, to: &mut Allocator<'_, 'd>) {
        let Some(relevance) = &self.signals.relevance else { return };
        let Some(best) = relevance.matches.first() else { return };
        let close = || {
            relevance
                .matches
                .iter()
                .take_while(|found| found.score >= best.score * 0.55)
                .map(|found| found.item)
        };
        self.share(to, 30, |to| self.matched(to, relevance, best.item, 12));
        self.share(to, 30, |to| {
            for item in close().skip(1).take(8) {
                self.share(to, 12, |to| self.matched(to, relevance, item, 4));
            }
        });
        for (item, percent) in close().zip([22, 8]) {
            self.share(to, percent, |to| self.detail(to, item, Reach::All));
        }
        self.share(to, 6, |to| self.surroundings(to, relevance, best.item));
    }

    pub(super) fn more_matches(&self, to: &mut Allocator<'_, 'd>) {
        let Some(relevance) = &self.signals.relevance else { return };
        for found in relevance
            .matches
            .iter()
            .take_while(|found| found.score >= relevance.matches[0].score * 0.4)
        {
            self.share(to, 10, |to| self.matched(to, relevance, found.item, 3));
        }
    }

    fn matched(
        &self,
        to: &mut Allocator<'_, 'd>,
        relevance: &Relevance<'d>,
        item: Node<'d>,
        pointers: usize,
    ) {
        if !to.offer(|plan| self.introduce(plan, item)) {
            return;
        }
        for node in relevance.pointers(&self.signals.structure, item).into_iter().take(pointers) {
            self.pointed_at(to, node);
        }
    }

    /// What the question points at in the items around the best match.
    fn surroundings(&self, to: &mut Allocator<'_, 'd>, relevance: &Relevance<'d>, item: Node<'d>) {
        let structure = &self.signals.structure;
        for outer in structure.items(item).skip(1).take(2) {
            relevance
                .pointers(structure, outer)
                .into_iter()
                .take(4)
                .for_each(|node| self.pointed_at(to, node));
        }
    }

    fn pointed_at(&self, to: &mut Allocator<'_, 'd>, node: Node<'d>) {
        let item = self.signals.structure.item(node);
        let is_shown = to.offer(|plan| {
            self.glimpse(plan, node, 3);
            self.identify(plan, item);
        });
        if is_shown && node.is_container() {
            to.ration(70, |to| self.detail(to, node, Reach::All));
        }
    }

    pub(super) fn failures(
        &self,
        to: &mut Allocator<'_, 'd>,
        is_wanted: impl Fn(&Failure<'d>) -> bool,
    ) {
        let outline = self.signals.outline;
        for failure in self.signals.failures.iter().filter(|failure| is_wanted(failure)) {
            if !to.is_open() {
                return;
            }
            let is_shown = to.offer(|plan| {
                self.introduce(plan, failure.item);
                for &signal in &failure.signals {
                    self.glimpse(plan, signal, 1);
                }
                facts::state(plan, outline, failure.signals[0], facts::Topic::Failure);
            });
            if is_shown && !failure.is_repeat {
                self.reason(to, failure);
            }
        }
    }

    /// Why an item failed: inside and beside its signals, or in the events before it.
    fn reason(&self, to: &mut Allocator<'_, 'd>, failure: &Failure<'d>) {
        let Offers { signals, .. } = self;
        let allowance = (self.room / 14).clamp(45, 160);
        let beside = failure
            .signals
            .iter()
            .filter_map(|&signal| signals.outline.parent(signal))
            .flat_map(|parent| parent.children().take(64));
        let messages = beside.filter(|&member| {
            signals.structure.role(signals.outline.field(member)) == Role::Message
        });
        let mut reasons: Vec<_> = failure
            .signals
            .iter()
            .copied()
            .chain(messages)
            .chain(signals.briefs.message(failure.item))
            .collect();
        reasons.retain(|&reason| !crate::outline::is_blank(reason));
        to.ration(allowance, |to| {
            for pieces in [1, 3] {
                for &reason in &reasons {
                    if reason.is_container() || reason.held().is_some() {
                        to.ration(allowance * 2 / 3, |to| self.detail(to, reason, Reach::All));
                    } else {
                        to.offer(|plan| self.glimpse(plan, reason, pieces));
                    }
                }
            }
        });
        if signals.briefs.message(failure.item).is_none() {
            to.ration(allowance * 3 / 2, |to| {
                for earlier in self.leading_up_to(failure.item) {
                    to.offer(|plan| self.introduce(plan, earlier));
                }
            });
        }
    }

    /// The items just before `item` that share its most telling id, the most alarming first.
    fn leading_up_to(&self, item: Node<'d>) -> Vec<Node<'d>> {
        let Offers { signals, .. } = self;
        let (outline, field) = (signals.outline, signals.outline.field(item));
        let brief = signals.briefs.of(field);
        if field.step() != Step::Items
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

    pub(super) fn oddities(&self, to: &mut Allocator<'_, 'd>) {
        for oddity in &self.signals.oddities {
            if !to.is_open() {
                return;
            }
            let is_shown = to.offer(|plan| {
                self.introduce(plan, self.signals.structure.item(oddity.value));
                self.glimpse(plan, oddity.value, 1);
                facts::state(
                    plan,
                    self.signals.outline,
                    oddity.value,
                    facts::Topic::Oddity(oddity.way),
                );
            });
            if is_shown && oddity.way == Way::Shape {
                to.ration(30, |to| self.detail(to, oddity.value, Reach::All));
            }
        }
    }

    /// The rest of the first few items that are shown for a signal.
    pub(super) fn standout_detail(&self, to: &mut Allocator<'_, 'd>) {
        let failing = self
            .signals
            .failures
            .iter()
            .filter(|failure| !failure.is_repeat)
            .map(|failure| failure.item);
        let odd =
            self.signals.oddities.iter().map(|oddity| self.signals.structure.item(oddity.value));
        for item in failing.take(8).chain(odd.take(4)) {
            if to.draft().is_shown(item.id()) {
                self.share(to, 4, |to| self.detail(to, item, Reach::All));
            }
        }
    }

    /// What an item is, how it went and what it says, and which items it is in.
    pub(super) fn introduce(&self, plan: &mut Plan<'d>, item: Node<'d>) {
        let briefs = &self.signals.briefs;
        self.identify(plan, item);
        let field = self.signals.outline.field(item);
        if self.signals.structure.standing(field).is_frame {
            return;
        }
        let brief = briefs.of(field);
        let has_name = briefs.values(item, &brief.names).next().is_some();
        let roomy = usize::from(self.room >= ROOMY);
        let wanted = [
            (&brief.names, 1 + roomy),
            (&brief.ids, roomy.max(usize::from(!has_name))),
            (&brief.states, 1 + roomy),
            (&brief.messages, 1),
            (&brief.times, roomy * usize::from(!has_name)),
        ];
        for (columns, count) in wanted {
            let lively: Vec<_> = columns
                .iter()
                .enumerate()
                .filter(|(at, column)| *at == 0 || !column.role.is_dull() && column.depth <= 3)
                .map(|(_, column)| *column)
                .collect();
            briefs
                .values(item, &lively)
                .take(count)
                .for_each(|value| self.head(plan, value, Layout::Object));
        }
    }

    /// The name of an item, or all of a small one, and the names of the items that it is in.
    fn identify(&self, plan: &mut Plan<'d>, item: Node<'d>) {
        let Offers { signals, .. } = self;
        if weight([item], SMALL_ITEM).is_some() {
            plan.show_whole(item, Layout::Object);
        }
        self.glimpse(plan, item, 1);
        self.locate(plan, item);
        if let Some(name) = self
            .name(item)
            .filter(|_| !signals.structure.standing(signals.outline.field(item)).is_frame)
        {
            self.head(plan, name, Layout::Object);
        }
    }

    /// The names of the items that `item` is in. A map's entry has its key for that.
    pub(super) fn locate(&self, plan: &mut Plan<'d>, item: Node<'d>) {
        let Offers { signals, .. } = self;
        for outer in signals.structure.items(item).skip(1).take(6) {
            let field = signals.outline.field(outer);
            let is_named = field.step() == Step::Entries
                && outer.key().is_some_and(|key| key.escaped().len() > 8);
            if let Some(name) = (signals.structure.standing(field).is_collection && !is_named)
                .then(|| self.name(outer))
                .flatten()
            {
                self.head(plan, name, Layout::Object);
            }
        }
    }

    fn name(&self, item: Node<'d>) -> Option<Node<'d>> {
        let briefs = &self.signals.briefs;
        let brief = briefs.of(self.signals.outline.field(item));
        briefs.values(item, &brief.names).chain(briefs.values(item, &brief.ids)).next()
    }
}
