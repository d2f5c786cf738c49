//! Which collections are a document's subject, and which are decoration.

use std::cmp::Reverse;

use jsonfit_core::Kind;
use jsonfit_schema::internal::{Structure, has_exact_path};
use jsonfit_schema::{Field, Step};

use super::columns::{Candidate, candidates};
use super::group::Group;
use super::lexicon::{Part, Sense};
use super::weights::ListEvidence;
use super::{flag, log_share};
use crate::apply::walk::path_between;
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// Items that could be a list's rows.
pub(super) struct Collection<'d> {
    pub(super) items: Group<'d>,
    pub(super) path: Vec<Segment>,
    pub(super) columns: Vec<Candidate<'d>>,
    pub(super) evidence: ListEvidence,
}

impl<'d> Collection<'d> {
    pub(super) fn new(structure: &Structure<'d>, items: Group<'d>, path: Vec<Segment>) -> Self {
        let columns = candidates(structure, &items);
        Collection { items, path, columns, evidence: ListEvidence::default() }
    }
}

/// The largest collections, each with its evidence.
pub(super) fn collections<'d>(structure: &Structure<'d>) -> Vec<Collection<'d>> {
    let outline = structure.outline;
    let mass = |field: Field<'_>| structure.standing(field).mass;
    let is_listed = |field: &Field<'_>| matches!(field.step(), Step::Items | Step::Entries);
    let mut fields = Vec::from_iter(outline.profile.fields().filter(is_listed));
    fields.sort_by_key(|&field| Reverse(mass(field)));
    let exact = fields.into_iter().filter(|&field| has_exact_path(field));
    let mut all = Vec::from_iter(exact.take(INFERRING.collections).map(|field| {
        let path = path_between(outline.document, outline.profile.root(), field);
        Collection::new(structure, Group(vec![field]), path)
    }));
    let own =
        |it: &Collection<'_>| it.columns.iter().map(|column| column.values.count()).sum::<usize>();
    let most = all.iter().map(own).max().unwrap_or(0).max(1);
    for collection in &mut all {
        let lead = collection.items.lead();
        let standing = structure.standing(lead);
        let mut keys = collection.path.iter().rev().filter_map(|segment| match segment {
            Segment::Name(name) | Segment::Descendant(name) => {
                Some(Sense::of(name).grade(Part::List))
            }
            _ => None,
        });
        let mut grades =
            Vec::from_iter(collection.columns.iter().map(|it| it.sense.grade(Part::Column)));
        grades.sort_by(|one, other| other.total_cmp(one));
        collection.evidence = ListEvidence {
            base: 1.0,
            share: mass(lead) as f32 / mass(outline.profile.root()) as f32,
            own_share: own(collection) as f32 / most as f32,
            items: log_share(collection.items.count(), 64),
            single: flag(collection.items.count() == 1),
            level: f32::from(standing.level.saturating_sub(1)),
            aside: f32::from(standing.asides),
            scalars: flag(!lead.has(Kind::Object) && !lead.has(Kind::Array)),
            key: keys.next().unwrap_or(1.0),
            outer_key: keys.fold(0.0, f32::min),
            named: collection
                .columns
                .iter()
                .map(|it| it.sense.grade(Part::Name))
                .fold(0.0, f32::max),
            telling: grades.iter().take(4).sum::<f32>() / 4.0,
            failing: flag(collection.columns.iter().any(|it| !it.alarms.is_empty())),
        };
    }
    all
}

/// The likeliest few, each with its worth.
pub(super) fn choose(all: Vec<Collection<'_>>) -> Vec<(Collection<'_>, f32)> {
    let mut rated = Vec::from_iter(all.into_iter().map(|it| {
        let [chance] = it.evidence.chances();
        (it, chance)
    }));
    rated.sort_by(|one, other| other.1.total_cmp(&one.1));
    let best = rated.first().map_or(1.0, |(_, chance)| *chance);
    let wanted = |(place, (it, chance))| match place {
        0 => Some((it, 1.0)),
        _ => (chance >= INFERRING.least_list).then(|| (it, INFERRING.other_list * chance / best)),
    };
    rated.into_iter().take(INFERRING.lists).enumerate().filter_map(wanted).collect()
}
