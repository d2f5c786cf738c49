//! Which of the values that occur once matter.

use std::collections::VecDeque;

use jsonfit_core::Node;
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Judge, Role, Structure, is_blank};

use super::group::Group;
use super::lexicon::{Part, Sense};
use super::weights::SummaryEvidence;
use super::{flag, log_share};
use crate::apply::is_value;
use crate::apply::walk::segment;
use crate::language::{Entry, Path, Table, Term};
use crate::screen::Segment;
use crate::tuning::{INFERRING, WRITTEN};

/// A scalar outside the lists, or a few at one path.
pub(super) struct Candidate<'d> {
    pub(super) path: Vec<Segment>,
    pub(super) value: Node<'d>,
    pub(super) evidence: SummaryEvidence,
}

/// The likeliest values outside the items of `tables`, in the source's order.
pub(super) fn entries(structure: &Structure<'_>, tables: &[Table]) -> Vec<Entry> {
    let is_listed = |it: &Candidate<'_>| {
        tables.first().is_some_and(|table| it.path.starts_with(&table.items[0]))
    };
    let unlisted = candidates(structure).into_iter().filter(|it| !is_listed(it));
    let mut rated = Vec::from_iter(unlisted.map(|it| (it.evidence.chances()[0], it)));
    rated.retain(|(worth, _)| *worth >= INFERRING.least_summary);
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    rated.truncate(INFERRING.summary);
    rated.sort_by_key(|(_, it)| it.value.id());
    let entry = |(worth, it): (f32, Candidate<'_>)| Entry {
        alias: None,
        term: Term::Path(Path::Plain(it.path)),
        worth,
    };
    rated.into_iter().map(entry).collect()
}

pub(super) fn candidates<'d>(structure: &Structure<'d>) -> Vec<Candidate<'d>> {
    let outline = structure.outline;
    let mut open = VecDeque::from([(Group(vec![outline.profile.root()]), Vec::new())]);
    let mut all = Vec::new();
    for _ in 0..INFERRING.summary_fields {
        let Some((group, path)) = open.pop_front() else { break };
        for child in
            group.children().into_iter().take(INFERRING.summary_fields.saturating_sub(open.len()))
        {
            let is_values =
                child.lead().children().len() == 0 && child.lead().step() == Step::Items;
            let most = if is_values { WRITTEN.summary_matches } else { INFERRING.reports };
            let step =
                segment(outline.document, child.lead().step()).filter(|_| child.count() <= most);
            open.extend(step.map(|step| (child, [&path[..], &[step]].concat())));
        }
        let mut values = outline.values(group.lead());
        let value = values.find(|&value| !value.is_container() && is_value(value));
        if let Some(value) = value.filter(|_| !group.holds_json()) {
            all.push(Candidate {
                evidence: evidence(structure, &group, &path, value),
                path,
                value,
            });
        }
    }
    let rivals = log_share(all.len(), 256);
    all.iter_mut().for_each(|it| it.evidence.rivals = rivals);
    all
}

fn evidence<'d>(
    structure: &Structure<'d>,
    group: &Group<'d>,
    path: &[Segment],
    value: Node<'d>,
) -> SummaryEvidence {
    let mut keys = path.iter().rev().filter_map(|segment| match segment {
        Segment::Name(name) => Some(Sense::of(name)),
        _ => None,
    });
    let sense = keys.next().unwrap_or_default();
    let parents = Vec::from_iter(keys.map(|key| key.grade(Part::Frame)));
    let role = structure.role(group.lead());
    let judge = Judge::of_field(structure, group.lead());
    SummaryEvidence {
        base: 1.0,
        key: sense.whole(Part::Summary),
        ending: sense.ending(Part::Summary),
        qualifier: sense.before(Part::Qualifier, Part::Summary),
        parent_key: parents.iter().sum::<f32>() / parents.len().max(1) as f32,
        depth: parents.len() as f32 / 3.0,
        rivals: 0.0,
        blank: flag(is_blank(value)),
        opaque: flag(role.is_dull()),
        cursor: flag(role == Role::Cursor),
        failing: flag(judge.is_some_and(|judge| judge.severity(value).is_some())),
        plural: flag(group.count() > 1),
    }
}
