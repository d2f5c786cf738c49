//! Applies the failure rules to every field.

use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::{Judge, Meaning, Rule, Severity, Structure, Words};
use jsonfit_schema::{Field, Step};

use crate::tuning::failure::{COMMON, FEW};

/// One value that signals a failure.
pub(super) struct Hit<'d> {
    pub(super) value: Node<'d>,
    pub(super) severity: Severity,
    /// Equal for hits that say the same.
    pub(super) kind: u64,
}

/// Every hit.
pub(super) fn hits<'d>(structure: &Structure<'d>) -> Vec<Hit<'d>> {
    let mut finder = Finder { structure, labels: HashMap::default() };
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

/// Whether `value` is a list of errors that occurs once, such as a response's `errors`. Each of its
/// items is then a failure of its own, and not a detail of one failure.
fn is_listing<'d>(structure: &Structure<'d>, value: Node<'d>) -> bool {
    let outline = structure.outline;
    structure.standing(outline.field(value)).is_frame
        && value
            .children()
            .next()
            .is_some_and(|first| structure.standing(outline.field(first)).is_collection)
}

/// Drops the signals that nearly every item has. If all of 500 lines are `"level":"warn"`, that is
/// no reason to show one of them and not another.
fn drop_common(hits: &mut Vec<Hit<'_>>, population: impl Fn(u64) -> usize) {
    let mut counts = HashMap::<u64, usize>::default();
    hits.iter().for_each(|hit| *counts.entry(hit.kind).or_default() += 1);
    hits.retain(|hit| {
        population(hit.kind) < FEW
            || (counts[&hit.kind] as f32) < COMMON * population(hit.kind) as f32
    });
}

struct Finder<'a, 'd> {
    structure: &'a Structure<'d>,
    labels: HashMap<&'d str, Rc<Meaning>>,
}

impl<'d> Finder<'_, 'd> {
    fn in_field(&self, field: Field<'d>) -> Vec<Hit<'d>> {
        let outline = self.structure.outline;
        let Some(judge) = Judge::of_field(self.structure, field) else { return Vec::new() };
        let is_trouble = matches!(judge.rule, Rule::Trouble(_));
        let has_containers = is_trouble && (field.has(Kind::Object) || field.has(Kind::Array));
        // Most fields repeat a few values, so each of those is judged once.
        let tally =
            (field.nodes().len() >= FEW && !has_containers).then(|| field.tally()).flatten();
        let judged = |value: Node<'d>| Some((value.spelling(), judge.severity(value)?));
        let failing: Option<Vec<_>> = tally.map(|all| {
            all.iter().filter_map(|it| judged(outline.document.node(it.first))).collect()
        });
        if failing.as_ref().is_some_and(Vec::is_empty) {
            return Vec::new();
        }
        let hit = |value: Node<'d>| {
            let (spelling, severity) = match failing.as_ref().filter(|_| !value.has_escapes()) {
                Some(failing) => *failing.iter().find(|it| it.0 == value.spelling())?,
                None => judged(value)?,
            };
            let said = if is_trouble || judge.rule == Rule::Score { "" } else { spelling };
            Some(Hit { value, severity, kind: FixedState::default().hash_one((field.id(), said)) })
        };
        outline.values(field).filter_map(hit).collect()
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
                Some(Hit { value, kind, severity: Judge::of_label(meaning, rule).severity(value)? })
            }));
        }
        let outer = field.parent().map_or(0, |parent| parent.nodes().len());
        drop_common(&mut hits, |kind| populations[&kind].max(outer));
        hits
    }
}

/// Conditions that are bad when true, beside those that the rules for keys know.
const CONDITIONS: &[&str] = &["pressure", "unavailable", "stalled", "deadlock"];
