//! Applies the failure rules to every field.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use jsonfit_core::{Kind, Node};
use jsonfit_schema::{Field, Step, numeric};

use jsonfit_schema::internal::Words;
use jsonfit_schema::internal::{Meaning, Structure};
use jsonfit_schema::internal::{Rule, Scale, Severity};

/// Among fewer items than this, even a signal that all have is news.
const FEW: usize = 5;

/// One value that signals a failure.
pub(super) struct Hit<'d> {
    pub(super) value: Node<'d>,
    pub(super) severity: Severity,
    /// Equal for hits that say the same.
    pub(super) kind: u64,
}

/// Every hit.
pub(super) fn hits<'d>(structure: &Structure<'d>) -> Vec<Hit<'d>> {
    let mut finder = Finder { structure, verdicts: HashMap::default(), labels: HashMap::default() };
    let mut hits = Vec::new();
    for field in structure.outline.profile.fields() {
        let mut found = finder.in_field(field);
        drop_common(&mut found, |_| structure.standing(field).population);
        hits.extend(found.into_iter().chain(finder.in_pairs(field)));
    }
    // What is inside an error is its detail, not a signal of its own.
    hits.sort_by_key(|hit| hit.value.id());
    hits.dedup_by(|inner, outer| {
        outer.value.contains(inner.value.id()) && !is_listing(structure, outer.value)
    });
    let mut spread = Vec::with_capacity(hits.len());
    for hit in hits {
        if is_listing(structure, hit.value) {
            spread.extend(hit.value.children().map(|value| Hit { value, ..hit }));
        } else {
            spread.push(hit);
        }
    }
    spread
}

/// A list of errors in the frame is a collection like any other, and each of its items failed.
fn is_listing<'d>(structure: &Structure<'d>, value: Node<'d>) -> bool {
    let outline = structure.outline;
    structure.standing(outline.field(value)).is_frame
        && value
            .children()
            .next()
            .is_some_and(|first| structure.standing(outline.field(first)).is_collection)
}

/// A signal that nearly every item has says nothing.
fn drop_common(hits: &mut Vec<Hit<'_>>, population: impl Fn(u64) -> usize) {
    let mut counts = HashMap::<u64, usize>::default();
    hits.iter().for_each(|hit| *counts.entry(hit.kind).or_default() += 1);
    hits.retain(|hit| {
        population(hit.kind) < FEW || counts[&hit.kind] * 10 < population(hit.kind) * 9
    });
}

struct Finder<'a, 'd> {
    structure: &'a Structure<'d>,
    /// By a rule's key and a short scalar, since most fields repeat a few values.
    verdicts: HashMap<(*const Meaning, Scale, &'d str), Option<Severity>>,
    labels: HashMap<&'d str, Rc<Meaning>>,
}

impl<'d> Finder<'_, 'd> {
    fn in_field(&mut self, field: Field<'d>) -> Vec<Hit<'d>> {
        let outline = self.structure.outline;
        let Some((meaning, rule)) = self.rule(field) else { return Vec::new() };
        let tally = (field.nodes().len() >= FEW).then(|| field.tally()).flatten();
        let distinct =
            tally.unwrap_or_default().iter().map(|count| outline.document.node(count.first));
        let scale = self.scale(field, &meaning, rule, distinct.clone());
        let has_containers =
            matches!(rule, Rule::Trouble(_)) && (field.has(Kind::Object) || field.has(Kind::Array));
        if tally.is_some()
            && !has_containers
            && distinct.clone().all(|value| self.judge(&meaning, rule, value, scale).is_none())
        {
            return Vec::new();
        }
        let hit = |value: Node<'d>| {
            let severity = self.judge(&meaning, rule, value, scale)?;
            let said =
                if matches!(rule, Rule::Trouble(_) | Rule::Score) { "" } else { value.spelling() };
            Some(Hit { value, severity, kind: FixedState::default().hash_one((field.id(), said)) })
        };
        outline.values(field).filter_map(hit).collect()
    }

    fn rule(&self, field: Field<'d>) -> Option<(Rc<Meaning>, Rule)> {
        let meaning = self.structure.meaning(field);
        let rule = match (field.step(), meaning.rule) {
            // A column of a table has no key, and a map's values have only the map's.
            (Step::Place(_) | Step::Entries, None)
                if field.has(Kind::String) && field.tally().is_some() =>
            {
                Rule::Category
            }
            (Step::Items, None)
                if field.has(Kind::String)
                    && field.parent().is_some_and(|row| row.step() == Step::Items) =>
            {
                Rule::Category
            }
            (Step::Key(_), Some(rule)) => rule,
            // A list of errors signals as a whole.
            (_, Some(rule)) if !matches!(rule, Rule::Trouble(_)) => rule,
            _ => return None,
        };
        Some((meaning, rule))
    }

    fn scale(
        &self,
        field: Field<'d>,
        meaning: &Meaning,
        rule: Rule,
        distinct: impl Iterator<Item = Node<'d>>,
    ) -> Scale {
        // A `level` is a depth or a rank unless there is a message beside it.
        let is_message = |sibling| self.structure.meaning(sibling).role == super::Role::Message;
        let has_scale = rule == Rule::Score
            || matches!(rule, Rule::Level | Rule::Rating)
                && (meaning.words.has_any(&["severity", "log"])
                    || field.parent().is_some_and(|parent| parent.children().any(is_message)));
        if has_scale {
            Scale::of(&meaning.words, &distinct.filter_map(numeric).collect::<Vec<_>>())
        } else {
            Scale::Unknown
        }
    }

    fn judge(
        &mut self,
        meaning: &Rc<Meaning>,
        rule: Rule,
        value: Node<'d>,
        scale: Scale,
    ) -> Option<Severity> {
        let judge = || rule.judge(&meaning.words, value, scale);
        if value.kind() != Kind::String || value.span().range().len() > 66 {
            return judge();
        }
        *self.verdicts.entry((Rc::as_ptr(meaning), scale, value.spelling())).or_insert_with(judge)
    }

    /// Items such as `{"key":"http.status_code","value":503}` and `{"type":"Ready","status":"False"}`,
    /// whose key is a value.
    fn in_pairs(&mut self, field: Field<'d>) -> Vec<Hit<'d>> {
        let outline = self.structure.outline;
        let child = |names: &[&str]| {
            field.children().find(|&child| self.structure.meaning(child).words.is_any(names))
        };
        let is_small_item =
            field.step() == Step::Items && field.has(Kind::Object) && field.children().len() <= 8;
        let pair = is_small_item.then(|| match child(&["value"]) {
            Some(values) => child(&["key", "name"]).zip(Some(values)),
            None => child(&["type"]).zip(child(&["status"])),
        });
        let Some((labels, values)) = pair.flatten() else { return Vec::new() };

        let (mut hits, mut populations) = (Vec::new(), HashMap::<u64, usize>::default());
        for label in outline.values(labels) {
            let Some(text) = label.escaped().filter(|text| text.len() <= 48) else { continue };
            let meaning =
                self.labels.entry(text).or_insert_with(|| Meaning::of(Words::of(text))).clone();
            let Some(rule) = meaning.rule.or_else(|| {
                meaning.words.ends_with_any(CONDITIONS).then_some(Rule::Trouble(Severity::Warning))
            }) else {
                continue;
            };
            let kind = FixedState::default().hash_one((field.id(), text));
            *populations.entry(kind).or_default() += 1;
            let value = outline.parent(label).and_then(|pair| outline.descend(pair, values));
            let scalar =
                value.and_then(|value| value.subtree().take(2).find(|inner| !inner.is_container()));
            hits.extend(scalar.and_then(|value| {
                Some(Hit {
                    value,
                    kind,
                    severity: self.judge(&meaning, rule, value, Scale::Unknown)?,
                })
            }));
        }
        let outer = field.parent().map_or(0, |parent| parent.nodes().len());
        drop_common(&mut hits, |kind| populations[&kind].max(outer));
        hits
    }
}

/// Conditions that are bad when true, beside those that the rules for keys know.
const CONDITIONS: &[&str] = &["pressure", "unavailable", "stalled", "deadlock"];
