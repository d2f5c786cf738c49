//! Offers the items that failed: what each is, and why it failed.

use jsonfit_core::Node;

use super::detail::Reach;
use super::{Allocator, Offers, facts};
use crate::plan::{Layout, Plan};
use crate::signals::{Failure, News, Role, Severity};
use jsonfit_schema::internal::is_blank;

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
            to.ration(allowance * 2, |to| self.earlier_events(to, failure.item));
        }
        let reasons = self.reasons(failure);
        let is_structured = |reason: &Node<'d>| reason.is_container() || reason.held().is_some();
        let says_why =
            |reason: &Node<'d>| reason.is_container() || self.role(*reason) == Role::Message;
        to.ration(allowance, |to| {
            for &reason in &reasons {
                if is_structured(&reason) {
                    to.ration(allowance, |to| self.detail(to, reason, Reach::All));
                } else {
                    to.offer(|plan| self.glimpse(plan, reason, 1));
                }
            }
            // Where nothing says why in words, the reason is among the item's own values.
            if !reasons.iter().any(says_why) && !self.is_frame(failure.item) {
                to.ration(allowance / 3, |to| self.detail(to, failure.item, Reach::All));
            }
            for pieces in [2, 4] {
                for &text in reasons.iter().filter(|reason| !is_structured(reason)) {
                    to.offer(|plan| self.glimpse(plan, text, pieces));
                }
            }
        });
    }

    fn earlier_events(&self, to: &mut Allocator<'_, 'd>, item: Node<'d>) {
        for event in self.signals.leading_up_to(item) {
            to.offer(|plan| {
                self.identify(plan, event);
                if let Some(message) = self.signals.briefs.message(event) {
                    self.glimpse(plan, message, 2);
                }
            });
        }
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
}
