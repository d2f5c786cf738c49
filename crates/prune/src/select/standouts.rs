//! Turns signals into candidates: an item that stands out, with the values that say why.

use jsonfit_core::{Kind, Node};
use jsonfit_recipe::internal::column_of;
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Role, Severity, has_exact_path, is_blank, weight};

use super::offer::{Offer, is_large};
use super::{Candidate, Selector, Topic};
use crate::sample::{Row, Why};
use crate::signals::Way;
use crate::tuning::{standout as tuning, worth};

pub(super) struct Standout<'d> {
    /// The row that has it, unless it is in no list.
    row: Option<Row<'d>>,
    /// What must be shown with it.
    values: Vec<Node<'d>>,
    /// What its row's other columns are worth.
    row_worth: f32,
    /// What is worth showing once it is.
    then: Vec<(f32, Candidate<'d>)>,
    /// The same, for values and all that is in them.
    details: Vec<(f32, Node<'d>)>,
}

impl<'d> Selector<'_, 'd> {
    pub(super) fn start_signals(&mut self) {
        self.push(self.match_worth(0), Candidate::Match(0));
        self.push(self.failure_worth(0), Candidate::Failure(0));
        self.push(self.oddity_worth(0), Candidate::Oddity(0));
    }

    fn match_worth(&self, at: usize) -> f32 {
        let found = self.signals.relevance.as_ref().and_then(|relevance| relevance.nth(at));
        let share = found.map_or(0.0, |(_, share)| share as f32);
        worth::MATCH * share.powf(tuning::MATCH_SHARPNESS) / (1.0 + at as f32)
    }

    fn failure_worth(&self, at: usize) -> f32 {
        self.signals.failures.get(at).map_or(0.0, |failure| failure.worth)
            * (1.0 + tuning::FIRST_FAILURE / (1 + at) as f32)
    }

    fn oddity_worth(&self, at: usize) -> f32 {
        let trust = if self.has_recipe { tuning::ODD_BESIDE_RECIPE } else { 1.0 };
        let worth = |interest: f64| worth::ODDITY * (tuning::ODD_GROWTH * interest as f32).exp();
        self.signals.oddities.get(at).map_or(0.0, |oddity| trust * worth(oddity.interest))
    }

    /// The best matches come with the values that the question points at, and then their detail.
    pub(super) fn matched(&mut self, at: usize) -> Option<()> {
        let (structure, relevance) = (self.draft.structure, self.signals.relevance.as_ref()?);
        let ((item, _), worth) = (relevance.nth(at)?, self.match_worth(at));
        self.push(self.match_worth(at + 1), Candidate::Match(at + 1));
        let mut standout = self.standout(item, Why::Match, worth);
        for (node, nth) in relevance.pointers(structure, item).into_iter().zip(1..) {
            if nth == 1 && !is_large(node) {
                standout.values.push(node);
            }
            standout.details.push((worth * tuning::POINTER / nth as f32, node));
            // A header or an attribute is found by its name, and wanted for its value.
            let holder = Some(structure.item(node)).filter(|it| it.id() != item.id());
            let worth = worth * tuning::BESIDE_POINTER / nth as f32;
            standout.details.extend(holder.map(|holder| (worth, holder)));
        }
        let is_frame = |node| structure.standing(structure.outline.field(node)).is_frame;
        if item.id() != structure.outline.document.root().id() {
            standout.details.push((worth * tuning::MATCH_DETAIL, item));
        }
        for outer in structure.items(item).skip(1).take(if at == 0 { 2 } else { 0 }) {
            let pointers = relevance.pointers(structure, outer).into_iter().take(tuning::NAMED);
            standout.details.extend(pointers.map(|node| (worth * tuning::OUTER_POINTER, node)));
            if !is_frame(outer) {
                standout.details.push((worth * tuning::OUTER_DETAIL, outer));
            }
        }
        self.push(worth, Candidate::Standout(Box::new(standout)));
        Some(())
    }

    /// A failure comes with its plainest signals and its message, and then more of its reasons.
    pub(super) fn failed(&mut self, at: usize) -> Option<()> {
        let failure = self.signals.failures.get(at)?;
        self.push(self.failure_worth(at + 1), Candidate::Failure(at + 1));
        let mut standout = self.standout(failure.item, Why::Failure, failure.worth);
        let worth = self.failure_worth(at)
            * standout.row.map_or(1.0, |row| self.trust_in(row, Some(failure.severity)));
        standout.row_worth = (worth * tuning::ROW).min(1.0);

        let is_short = |signal: &&Node<'d>| weight([**signal], tuning::SIGNAL_BYTES).is_some();
        standout.values.extend(failure.signals.iter().filter(is_short).take(2));
        let signal = *failure.signals.iter().find(is_short).unwrap_or(&failure.signals[0]);
        let reasons = self.signals.reasons(failure);
        let message = self.signals.headline(failure, &reasons);
        // A state such as `CrashLoopBackOff` does not wait until there is room for the message too.
        let has_state = !standout.values.is_empty();
        if !has_state {
            standout.values.extend(message.or_else(|| first_scalar(signal)));
        }
        let is_explained = message.is_some() && !has_state && !failure.is_repeat;
        let topic = Topic::Counts(Some(signal));
        standout
            .then
            .extend(self.fact(&standout, signal, topic).map(|it| (worth * tuning::FACT, it)));
        if !failure.is_repeat {
            let message_next = message.filter(|_| has_state).map(Candidate::Value);
            standout.then.extend(message_next.map(|next| (worth * tuning::MESSAGE, next)));
            let reasons = message.into_iter().chain(reasons);
            standout.details.extend(reasons.map(|reason| (worth * tuning::REASON, reason)));
            // Where nothing says why in words, the reason is among the item's own values.
            let share = if message.is_some() { tuning::DETAIL } else { tuning::DETAIL_IF_SILENT };
            standout.details.extend(standout.row.map(|_| (worth * share, failure.item)));
        }
        let earlier =
            if message.is_none() { self.signals.leading_up_to(failure.item) } else { Vec::new() };
        for event in earlier {
            let mut cause = self.standout(event, Why::Failure, 0.0);
            cause.values.extend(self.signals.message(event));
            standout.then.push((worth * tuning::CAUSE, Candidate::Standout(Box::new(cause))));
        }
        let worth = worth * if is_explained { tuning::EXPLAINED } else { 1.0 };
        self.push(worth, Candidate::Standout(Box::new(standout)));
        Some(())
    }

    /// The share of its worth that a standout keeps. If a written recipe lists the bad states and
    /// this item has none of them, the signal is likely wrong. And one warning should not take the
    /// place of one of thirty errors.
    fn trust_in(&self, row: Row<'d>, severity: Option<Severity>) -> f32 {
        let table = &self.draft.tables[row.table];
        let is_judged =
            self.has_recipe && row.table < self.screened && !table.list.tiers.is_empty();
        let tier = table.tier(row.item);
        let graver = table.list.tiers.iter().take(tier.unwrap_or(usize::MAX)).map(|it| it.count);
        let has_urgent =
            self.draft.tables[..self.screened].iter().any(|it| !it.list.tiers.is_empty());
        match (tier, severity) {
            _ if self.has_recipe && has_urgent && row.table >= self.screened => {
                tuning::OUTSIDE_RECIPE
            }
            (None, Some(_)) if is_judged => tuning::FAILED_BUT_IN_NO_TIER,
            (_, Some(Severity::Error | Severity::Fatal)) if !is_judged => 1.0,
            _ if graver.sum::<usize>() >= tuning::MANY_GRAVER => tuning::BEHIND_GRAVER,
            _ => 1.0,
        }
    }

    pub(super) fn odd(&mut self, at: usize) -> Option<()> {
        let (oddity, worth) = (*self.signals.oddities.get(at)?, self.oddity_worth(at));
        self.push(self.oddity_worth(at + 1), Candidate::Oddity(at + 1));
        let item = self.draft.structure.item(oddity.value);
        let mut standout = self.standout(item, Why::Oddity, worth);
        let worth = worth * standout.row.map_or(1.0, |row| self.trust_in(row, None));
        standout.values.extend(first_scalar(oddity.value));
        standout.details.push((worth * tuning::ODD_VALUE, oddity.value));
        standout.details.push((worth * tuning::ODD_DETAIL, item));
        let topic = match oddity.way {
            Way::Rare => Some(Topic::Counts(Some(oddity.value))),
            Way::Outlier => Some(Topic::Range),
            Way::Shape => Some(Topic::Presence),
            Way::Message => None,
        };
        let fact = topic.and_then(|topic| self.fact(&standout, oddity.value, topic));
        standout.then.extend(fact.map(|fact| (worth * tuning::FACT, fact)));
        self.push(worth, Candidate::Standout(Box::new(standout)));
        Some(())
    }

    /// An item in the nearest table that has it, with the names that its row does not give.
    fn standout(&mut self, item: Node<'d>, why: Why, worth: f32) -> Standout<'d> {
        let row = self.host(item).map(|(table, item)| Row { table, item, why });
        let is_inside = |it: &Node<'d>| row.is_none_or(|row| row.item.id() != it.id());
        let inner = self.draft.structure.items(item).take_while(is_inside).take(tuning::NAMED);
        let names = inner.filter_map(|it| self.signals.name(it));
        let row_worth = (worth * tuning::ROW).min(1.0);
        Standout { row, values: names.collect(), row_worth, then: Vec::new(), details: Vec::new() }
    }

    /// A recipe's own row has all that is in its item. Else a list that is a good part of the
    /// document gets a table, and a side list stays under its owner's row.
    fn host(&mut self, item: Node<'d>) -> Option<(usize, Node<'d>)> {
        let outline = self.draft.structure.outline;
        let screened = outline.lineage(item).find_map(|outer| {
            let tables = &self.draft.tables[..self.screened];
            Some((tables.iter().position(|table| table.has(outer))?, outer))
        });
        if self.has_recipe && screened.is_some() {
            return screened;
        }
        let is_inside = |outer: &Node<'d>| screened.is_none_or(|(_, row)| row.id() != outer.id());
        for outer in outline.lineage(item).take_while(is_inside) {
            let items = outline.field(outer);
            if self.deserves_table(items)
                && let Some(table) = self.table_of(items, worth::SIDE_LIST)
            {
                return Some((table, outer));
            }
        }
        screened
    }

    /// Counts a value's field over all items, so that the sample does not pass for the whole.
    fn fact(
        &self,
        standout: &Standout<'d>,
        value: Node<'d>,
        topic: Topic<'d>,
    ) -> Option<Candidate<'d>> {
        let (structure, table) = (self.draft.structure, standout.row?.table);
        let items = self.draft.tables[table].list.field.filter(|it| it.nodes().len() > 2)?;
        let mut field = structure.outline.field(value);
        if value.kind() == Kind::Array {
            field = field.child(Step::Items).unwrap_or(field);
        }
        // Counting five of 900 different numbers would mislead, so they get their range.
        let is_spread = value.kind() == Kind::Number && field.tally().is_none();
        let topic = match topic {
            Topic::Counts(_) if is_spread => Topic::Range,
            Topic::Counts(_) if structure.role(field) == Role::Message => Topic::Presence,
            topic => topic,
        };
        let column = has_exact_path(field).then(|| column_of(structure, items, field))?;
        Some(Candidate::Count(table, Box::new((column, topic))))
    }

    /// Gives what its row is worth as an ordinary one.
    pub(super) fn offer_standout(&self, offer: &mut Offer<'d>, standout: &Standout<'d>) -> f32 {
        standout.row.into_iter().for_each(|row| self.offer_row(offer, row));
        for &value in &standout.values {
            if !offer.has(value) && !self.options.whole_rows {
                self.draft.loose(offer, value);
            }
        }
        standout.row.map_or(0.0, |row| self.ordinary_worth(row, offer.price))
    }

    pub(super) fn after_standout(&mut self, standout: Standout<'d>) {
        if let Some(row) = standout.row {
            self.after_row(row.table, row.item, standout.row_worth, true);
            standout.values.iter().for_each(|&value| self.credit_column(row, value));
        }
        standout.then.into_iter().for_each(|(worth, candidate)| self.push(worth, candidate));
        standout.details.into_iter().for_each(|(worth, node)| self.explore(node, worth));
    }
}

/// The node itself if it is small, and else the first thing in it that says something.
fn first_scalar(node: Node<'_>) -> Option<Node<'_>> {
    node.subtree()
        .take(tuning::SEARCHED_NODES)
        .find(|&it| !is_large(it) && (it.id() == node.id() || !is_blank(it)))
}
