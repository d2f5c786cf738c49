//! Offers facts: statistics over all of a field's values, shown or not.

use std::cmp::Reverse;

use jsonfit_core::{Kind, Node, push_quoted};
use jsonfit_schema::{Count, Field, Step};

use super::{Allocator, Offers};
use crate::plan::Plan;
use crate::signals::{Role, Way};
use jsonfit_schema::internal::{Outline, has_exact_path};

/// With more values than this, `counts` has only the commonest and the rarest.
const ALL_COUNTS: usize = 8;
/// A longer value is not spelled out in `counts`.
const LABEL_BYTES: usize = 48;
/// No fact takes fewer tokens, so none is worked out for less room.
const CHEAPEST: usize = 24;

/// Why a value is shown, which decides what is said of its field.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Failure,
    Oddity(Way),
}

/// Counts the field of `value` over all items, so that the sample does not pass for the whole.
pub(super) fn state<'d>(plan: &mut Plan<'d>, outline: &Outline<'d>, value: Node<'d>, topic: Topic) {
    let mut field = outline.field(value);
    if let (Kind::Array, Some(items), Topic::Failure) =
        (value.kind(), field.child(Step::Items), topic)
    {
        field = items;
    }
    let is_news =
        field.nodes().len() > 2 || field.parent().is_some_and(|parent| parent.nodes().len() > 2);
    if is_news && !plan.has_fact(field.id()) && has_exact_path(field) {
        let facts = Facts { outline, field };
        let stated = match topic {
            Topic::Oddity(Way::Outlier) => facts.range(),
            Topic::Oddity(Way::Shape) => Some(facts.count()),
            // A few counts out of many numbers would pass for their range.
            _ if value.kind() == Kind::Number
                && field.tally().is_none_or(|all| all.len() > 2 * ALL_COUNTS) =>
            {
                facts.range()
            }
            // No fact counts messages by kind, and their total would say nothing of this one.
            Topic::Oddity(Way::Message)
                if field.tally().is_none_or(|all| all.len() > ALL_COUNTS) =>
            {
                return;
            }
            _ => facts.counts(Some(value), false),
        };
        plan.state(field.id(), &facts.member(&stated.unwrap_or_else(|| facts.count())));
    }
}

impl<'d> Offers<'_, 'd> {
    /// The states and categories of the main items, and the ranges of their measures.
    pub(super) fn telling_facts(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        let (outline, structure) = (self.signals.outline, &self.signals.structure);
        let briefs: Vec<_> =
            main.iter().take(4).map(|&items| self.signals.briefs.of(items)).collect();
        let usual = briefs
            .iter()
            .flat_map(|brief| &brief.all)
            .filter(|column| column.is_usual() && column.varies());
        let candidates = usual.map(|column| column.field).filter(|field| field.nodes().len() >= 10);
        let worth = |field: Field<'d>| {
            let order =
                [Role::State, Role::Category, Role::Measure, Role::Title, Role::Name, Role::Other]
                    .iter()
                    .position(|&role| role == structure.role(field))?;
            Some((
                order + usize::from(structure.standing(field).depth),
                Reverse(field.nodes().len()),
                field.id(),
            ))
        };
        let mut ranked: Vec<_> = candidates.filter_map(worth).collect();
        ranked.sort_unstable();
        for field in ranked.into_iter().take(40).map(|(.., id)| outline.profile.field(id)) {
            if !to.is_open()
                || to.room() < CHEAPEST
                || to.draft().has_fact(field.id())
                || !has_exact_path(field)
            {
                continue;
            }
            let facts = Facts { outline, field };
            let has_few =
                field.tally().is_some_and(|values| values.len() * 4 <= field.nodes().len());
            let stated = match structure.role(field) {
                Role::Measure => facts.range(),
                _ => field
                    .tally()
                    .and_then(<[_]>::last)
                    .filter(|_| has_few)
                    .and_then(|rarest| facts.counts(None, !to.draft().is_shown(rarest.first))),
            };
            if let Some(stated) = stated {
                to.offer(|plan| plan.state(field.id(), &facts.member(&stated)));
            }
        }
    }
}

struct Facts<'a, 'd> {
    outline: &'a Outline<'d>,
    field: Field<'d>,
}

impl<'d> Facts<'_, 'd> {
    fn member(&self, stated: &str) -> String {
        let mut member = String::new();
        push_quoted(&mut member, self.field.path().as_str());
        format!("{member}:{{{stated}}}")
    }

    fn count(&self) -> String {
        let nulls = self.field.has(Kind::Null).then(|| {
            self.outline.values(self.field).filter(|node| node.kind() == Kind::Null).count()
        });
        format!(
            "\"count\":{}{}",
            self.field.nodes().len(),
            nulls.map(|nulls| format!(",\"nulls\":{nulls}")).unwrap_or_default()
        )
    }

    fn range(&self) -> Option<String> {
        let numbers = self.field.numbers()?;
        let [min, median, max] = [numbers.min, numbers.median, numbers.max]
            .map(|id| self.outline.document.node(id).minified());
        Some(format!(
            "\"min\":{},\"median\":{},\"max\":{}",
            min.trim_matches('"'),
            median.trim_matches('"'),
            max.trim_matches('"')
        ))
    }

    /// How often each value occurs: all of them, or else the commonest, the rarest and `wanted`.
    fn counts(&self, wanted: Option<Node<'d>>, with_example: bool) -> Option<String> {
        let tally = self
            .field
            .tally()
            .filter(|_| !self.field.has(Kind::Object) && !self.field.has(Kind::Array))?;
        let labels: Vec<_> = tally.iter().map(|value| self.label(value)).collect();
        if labels.iter().collect::<foldhash::HashSet<_>>().len() < labels.len() {
            return None;
        }
        let is_wanted = |value: &Count| {
            wanted.is_some_and(|wanted| {
                wanted.spelling() == self.outline.document.node(value.first).spelling()
            })
        };
        let is_listed = |at: usize| {
            labels[at].len() <= LABEL_BYTES
                && (tally.len() <= ALL_COUNTS
                    || at < 2
                    || at + 2 >= tally.len()
                    || is_wanted(&tally[at]))
        };
        let listed: Vec<_> = (0..tally.len())
            .filter(|&at| is_listed(at))
            .map(|at| format!("{}:{}", labels[at], tally[at].count))
            .collect();
        let mut stated = format!("\"counts\":{{{}}}", listed.join(","));
        if listed.len() < tally.len() {
            stated += &format!(",\"distinct\":{}", tally.len());
        }
        let rarest = tally.last().filter(|rarest| {
            with_example
                && is_listed(tally.len() - 1)
                && rarest.count * 10 <= self.field.nodes().len()
        });
        if let Some((place, label)) =
            rarest.and_then(|rarest| self.place(rarest)).zip(labels.last())
        {
            stated += &format!(",\"example_at\":{{{label}:[{place}]}}");
        }
        (!listed.is_empty()).then_some(stated)
    }

    /// A value as a key: a string as it is, anything else as spelled.
    fn label(&self, value: &Count) -> String {
        let node = self.outline.document.node(value.first);
        if node.kind() == Kind::String {
            node.minified()
        } else {
            format!("\"{}\"", node.spelling())
        }
    }

    /// The index or key, under the path's first wildcard, of the first item that has `value`.
    fn place(&self, value: &Count) -> Option<String> {
        let outline = self.outline;
        let elements = outline
            .lineage(outline.document.node(value.first))
            .filter(|&node| matches!(outline.field(node).step(), Step::Items | Step::Entries));
        let outermost = elements.last()?;
        Some(match outermost.key() {
            Some(key) => format!("\"{}\"", key.escaped()),
            None => outline.position(outline.parent(outermost)?, outermost).to_string(),
        })
    }
}
