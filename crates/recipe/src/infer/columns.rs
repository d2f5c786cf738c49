//! The fields that could be a list's columns, and the evidence for each.

use std::collections::VecDeque;

use jsonfit_core::{Kind, Node};
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Role, Structure, is_blank};

use super::group::Group;
use super::lexicon::{Part, Sense};
use super::tiers::{Alarm, alarms};
use super::weights::ColumnEvidence;
use super::{flag, log_share};
use crate::apply::is_value;
use crate::apply::walk::{is_singular, segment};
use crate::language::{Path, Term};
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// One field of scalars at or below the items, or beside an item above them.
pub(super) struct Candidate<'d> {
    pub(super) path: Vec<Segment>,
    pub(super) is_above: bool,
    pub(super) values: Group<'d>,
    /// Some of its values, in the source's order.
    pub(super) sample: Vec<Node<'d>>,
    pub(super) sense: Sense,
    pub(super) role: Role,
    pub(super) alarms: Vec<Alarm<'d>>,
    pub(super) evidence: ColumnEvidence,
}

impl Candidate<'_> {
    pub(super) fn term(&self) -> Term {
        let path = Path::Plain(self.path.clone());
        if self.is_above { Term::Above(path) } else { Term::Path(path) }
    }
}

pub(super) fn candidates<'d>(structure: &Structure<'d>, items: &Group<'d>) -> Vec<Candidate<'d>> {
    let mut all = below(structure, items, INFERRING.fields);
    let rivals = log_share(all.len(), 128);
    let failed = Vec::from_iter(all.iter().flat_map(|it| &it.alarms).take(4).filter_map(|alarm| {
        let is_item = |node: &Node<'d>| {
            items.0.iter().any(|it| it.id() == structure.outline.field(*node).id())
        };
        structure.outline.lineage(alarm.example).find(is_item)
    }));
    for candidate in &mut all {
        let has = |item: &Node<'d>| {
            let value = structure.outline.descend(*item, candidate.values.lead());
            value.is_some_and(|value| !value.is_container() && !is_blank(value))
        };
        candidate.evidence.explains =
            flag(candidate.evidence.presence < 0.7 && failed.iter().any(has));
        candidate.evidence.rivals = rivals;
    }
    all
}

/// Breadth first, through records and lists but not maps.
fn below<'d>(structure: &Structure<'d>, items: &Group<'d>, most: usize) -> Vec<Candidate<'d>> {
    let (mut open, mut all) = (VecDeque::from([(items.clone(), Vec::new())]), Vec::new());
    for _ in 0..most {
        let Some((group, path)) = open.pop_front() else { break };
        if path.len() < INFERRING.reach && open.len() < most {
            for child in group.children() {
                let step = match child.lead().step() {
                    Step::Entries => None,
                    Step::Items if child.count() <= group.count() && is_thin(structure, &group) => {
                        Some(Segment::Index(0))
                    }
                    step => segment(structure.outline.document, step),
                };
                open.extend(step.map(|step| (child, [&path[..], &[step]].concat())));
            }
        }
        if group.has_scalars() && !group.holds_json() {
            all.extend(candidate(structure, items, group, path));
        }
    }
    all
}

/// Whether the arrays seem never to have a second item.
fn is_thin<'d>(structure: &Structure<'d>, arrays: &Group<'d>) -> bool {
    let sample = arrays.sample(structure.outline, INFERRING.sample);
    sample.iter().all(|array| array.children().nth(1).is_none())
}

fn candidate<'d>(
    structure: &Structure<'d>,
    items: &Group<'d>,
    values: Group<'d>,
    path: Vec<Segment>,
) -> Option<Candidate<'d>> {
    let mut sample = values.sample(structure.outline, INFERRING.sample);
    let drawn = sample.len();
    sample.retain(|&value| !value.is_container() && is_value(value));
    let mut distinct = Vec::from_iter(sample.iter().map(|value| value.spelling()));
    distinct.sort_unstable();
    distinct.dedup();
    let (lead, count) = (values.lead(), values.count());
    let tally = (distinct.len() <= 1).then(|| lead.tally()).flatten();
    let said = |it: &&jsonfit_schema::Count| is_value(structure.outline.document.node(it.first));
    let kinds =
        tally.map_or(distinct.len(), |tally| tally.iter().filter(said).count().max(distinct.len()));
    if kinds == 0 && tally.is_some() {
        return None;
    }
    let mut keys = path.iter().rev().filter_map(|segment| match segment {
        Segment::Name(name) => Some(Sense::of(name)),
        _ => None,
    });
    let sense = keys.next().unwrap_or_default();
    let parents = Vec::from_iter(keys.map(|key| key.grade(Part::Parent)));
    let role = structure.role(lead);
    let alarms = alarms(structure, &values);
    let presence =
        (count as f32 / items.count() as f32).min(1.0) * sample.len() as f32 / drawn as f32;
    let is_number = sample.first().map_or(values.has(Kind::Number), |it| it.kind() == Kind::Number);
    let is_constant = kinds == 1 && count > 1 && presence > 0.9;
    let evidence = ColumnEvidence {
        base: 1.0,
        name_key: sense.whole(Part::Name),
        name_ending: sense.ending(Part::Name),
        column_key: sense.whole(Part::Column),
        column_ending: sense.ending(Part::Column),
        count_key: sense.grade(Part::Count),
        order_key: sense.grade(Part::Order) * flag(role == Role::Measure),
        qualifier: sense.before(Part::Qualifier, Part::Column),
        parent_key: parents.iter().sum::<f32>() / parents.len().max(1) as f32,
        depth: parents.len() as f32 / 3.0,
        plural: flag(!is_singular(&path)),
        above: 0.0,
        rivals: 0.0,
        presence,
        variety: if is_constant { 0.0 } else { distinct.len() as f32 / sample.len().max(1) as f32 },
        constant: flag(is_constant),
        few_values: flag(kinds > 1 && kinds * 2 <= sample.len()),
        number: flag(is_number),
        boolean: flag(values.has(Kind::Boolean)),
        opaque: flag(role.is_dull()),
        failing: flag(!alarms.is_empty()),
        explains: 0.0,
    };
    Some(Candidate { path, is_above: false, values, sample, sense, role, alarms, evidence })
}
