//! Which collections are a document's subject, and which are decoration.

use jsonfit_core::Kind;
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Role, Rule, Severity, Structure};

use super::columns::{Candidate, Survey, survey};
use super::group::Group;
use super::lexicon::Part;
use super::values::Keys;
use super::weights::ListEvidence;
use super::{collections, flag, log_share};
use crate::apply::walk::is_singular;
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// Items that could be a list's rows.
pub(super) struct Collection<'d> {
    pub(super) items: Group<'d>,
    pub(super) path: Vec<Segment>,
    pub(super) survey: Survey<'d>,
    pub(super) evidence: ListEvidence,
}

impl<'d> Collection<'d> {
    fn new(structure: &Structure<'d>, items: Group<'d>, path: Vec<Segment>) -> Self {
        let survey = survey(structure, &items, &path);
        Collection { items, path, survey, evidence: ListEvidence::default() }
    }

    /// The columns with at most one value in an item.
    pub(super) fn own_columns(&self) -> impl DoubleEndedIterator<Item = &Candidate<'d>> + Clone {
        self.survey.columns.iter().filter(|column| column.is_own())
    }

    fn own_values(&self) -> usize {
        self.own_columns().map(|column| column.group.count()).sum()
    }

    fn contains(&self, other: &Collection<'_>) -> bool {
        other.path.len() > self.path.len() && other.path.starts_with(&self.path)
    }

    /// The mean grade of the four best columns that vary.
    fn telling(&self) -> f32 {
        let grade = |it: &Candidate<'_>| {
            it.keys.own.grade(Part::Column)
                * it.evidence.presence
                * (1.0 - it.evidence.constant / 2.0)
        };
        let mut grades = Vec::from_iter(self.own_columns().map(grade));
        grades.sort_by(|one, other| other.total_cmp(one));
        grades.iter().take(4).map(|grade| grade.max(0.0)).sum::<f32>() / 4.0
    }
}

/// One collection that the caller chose, so that it is not compared with any other.
pub(super) fn alone<'d>(
    structure: &Structure<'d>,
    items: Group<'d>,
    path: Vec<Segment>,
) -> Collection<'d> {
    let collection = Collection::new(structure, items, path);
    Collection {
        evidence: ListEvidence { own_share: 1.0, ..evidence(structure, &collection, &[]) },
        ..collection
    }
}

/// The largest collections, each with its evidence.
pub(super) fn collections<'d>(structure: &Structure<'d>) -> Vec<Collection<'d>> {
    let found = collections::largest(structure).into_iter();
    let mut all =
        Vec::from_iter(found.map(|(items, path)| Collection::new(structure, items, path)));
    let evidence = Vec::from_iter(all.iter().map(|one| evidence(structure, one, &all)));
    let most = |of: fn(&ListEvidence) -> f32| evidence.iter().map(of).fold(f32::MIN, f32::max);
    let (own_share, telling, key) =
        (most(|it| it.own_share), most(|it| it.telling), most(|it| it.key));
    let shallowest = -most(|it| -it.depth);
    for (collection, it) in all.iter_mut().zip(evidence) {
        collection.evidence = ListEvidence {
            own_share: it.own_share / own_share.max(1.0),
            less_telling: telling - it.telling,
            worse_key: key - it.key,
            depth: it.depth - shallowest,
            ..it
        };
    }
    all
}

fn evidence(
    structure: &Structure<'_>,
    one: &Collection<'_>,
    all: &[Collection<'_>],
) -> ListEvidence {
    let (lead, count, keys) = (one.items.lead(), one.items.count(), Keys::of(&one.path));
    let standing = structure.standing(lead);
    let mass = |it: &Collection<'_>| {
        it.items.fields.iter().map(|&field| structure.standing(field).mass).sum::<usize>()
    };
    let whole = structure.standing(structure.outline.profile.root()).mass;
    let has = |role| {
        flag(one.own_columns().any(|it| it.values.role == role && it.evidence.presence > 0.5))
    };
    let named = |it: &Candidate<'_>| {
        it.keys.own.grade(Part::Name) * it.evidence.presence * (0.5 + it.evidence.variety / 2.0)
    };
    let outer = all
        .iter()
        .filter(|outer| outer.contains(one) && outer.items.count() > 1)
        .max_by_key(|outer| outer.path.len());
    let inner = all.iter().filter(|inner| one.contains(inner));
    let wrapped = |inner: &Collection<'_>| (mass(inner) as f32 / mass(one) as f32).min(1.0);
    let times = || one.own_columns().filter(|it| it.values.role == Role::Time);
    let alarms = one.survey.alarms.iter().filter(|alarm| is_singular(&alarm.path));
    let is_directly_keyed =
        matches!(one.path[..], [.., Segment::Name(_) | Segment::Descendant(_), _]);
    ListEvidence {
        base: 1.0,
        share: (mass(one) as f32 / whole as f32).min(1.0),
        own_share: one.own_values() as f32,
        larger: log_share(
            1 + all.iter().filter(|other| mass(other) > mass(one) && !other.contains(one)).count(),
            16,
        ),
        rivals: log_share(all.len(), 16),
        items: log_share(count, 64),
        single: flag(count == 1),
        width: log_share(one.own_columns().count(), 32),
        level: f32::from(standing.level.saturating_sub(1).min(3)),
        depth: keys.outer.len() as f32 / 3.0,
        aside: f32::from(standing.asides.min(2)),
        outer_items: outer.map_or(0.0, |outer| log_share(outer.items.count(), 64)),
        outer_telling: outer.map_or(0.0, Collection::telling),
        wraps: inner.clone().map(|inner| wrapped(inner) * inner.telling()).fold(0.0, f32::max),
        few_wrap: flag(count <= 3) * inner.clone().map(wrapped).fold(0.0, f32::max),
        inner_key: inner
            .clone()
            .map(|inner| Keys::of(&inner.path).own.grade(Part::List) * wrapped(inner))
            .fold(0.0, f32::max),
        in_outer: outer.map_or(0.0, |outer| mass(one) as f32 / mass(outer) as f32).min(1.0),
        rated: flag(
            one.own_columns()
                .any(|it| it.keys.own.grade(Part::Count) == 1.0 && it.evidence.failing > 0.0),
        ),
        inner_telling: inner.map(|inner| inner.telling() - one.telling()).fold(0.0, f32::max),
        scalars: flag(!lead.has(Kind::Object) && !lead.has(Kind::Array)),
        arrays: flag(lead.has(Kind::Array)),
        map: flag(lead.step() == Step::Entries),
        members: flag(matches!(lead.step(), Step::Key(_))),
        tree: flag(one.items.is_nested()),
        root: flag(one.path.len() == 1),
        key: keys.own.grade(Part::List) * flag(is_directly_keyed),
        outer_key: keys.worst(Part::List),
        named: one.own_columns().map(named).fold(0.0, f32::max),
        telling: one.telling(),
        state: has(Role::State),
        message: has(Role::Message),
        measure: has(Role::Measure),
        rising_time: flag(times().any(|it| it.values.rise())),
        falling_time: flag(times().any(|it| it.values.fall())),
        rising_number: flag(one.own_columns().any(|it| it.values.is_numeric() && it.values.rise())),
        falling_number: flag(
            one.own_columns().any(|it| it.values.is_numeric() && it.values.fall()),
        ),
        sortable: one
            .own_columns()
            .map(|it| it.evidence.order_key * it.evidence.variety)
            .fold(0.0, f32::max),
        links: flag(one.own_columns().any(|it| it.values.role == Role::Link)),
        prose: has(Role::Prose),
        failures: flag(
            is_directly_keyed
                && matches!(
                    structure.meaning(lead).rule,
                    Some(Rule::Trouble(Severity::Error | Severity::Fatal))
                ),
        ),
        time: has(Role::Time),
        failing: flag(alarms.map(|alarm| alarm.severity).max() >= Some(Severity::Warning)),
        ..ListEvidence::default()
    }
}

/// The likeliest few, each with its worth. No item is in two.
pub(super) fn choose(all: Vec<Collection<'_>>) -> Vec<(Collection<'_>, f32)> {
    let mut rated = Vec::from_iter(all.into_iter().map(|it| (it.evidence.chances()[0], it)));
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    let best = rated.first().map_or(1.0, |(chance, _)| *chance);
    let mut chosen: Vec<(Collection<'_>, f32)> = Vec::new();
    for (chance, collection) in rated {
        if chosen.is_empty() {
            chosen.push((collection, 1.0));
        } else if chance >= INFERRING.least_list
            && chosen.len() < INFERRING.lists
            && chosen.iter().all(|(other, _)| !other.items.meets(&collection.items))
        {
            chosen.push((collection, INFERRING.other_list * chance / best));
        }
    }
    chosen
}
