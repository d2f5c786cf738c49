//! Which of the values that occur once matter.

use std::collections::VecDeque;

use foldhash::HashMap;
use jsonfit_core::Kind;
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Judge, Role, Structure};

use super::group::Group;
use super::lexicon::Part;
use super::rivals::places;
use super::values::{Keys, Values};
use super::weights::SummaryEvidence;
use super::{flag, log_share};
use crate::apply::walk::{is_singular, segment};
use crate::language::{Entry, Path, Table, Term};
use crate::screen::Segment;
use crate::tuning::{INFERRING, WRITTEN};

/// A scalar outside the lists, or a few at one path.
pub(super) struct Candidate<'d> {
    pub(super) path: Vec<Segment>,
    pub(super) group: Group<'d>,
    values: Values<'d>,
    pub(super) evidence: SummaryEvidence,
}

/// The likeliest values outside the items of the first of `tables`, in the source's order.
pub(super) fn entries(structure: &Structure<'_>, tables: &[Table]) -> Vec<Entry> {
    let is_listed = |it: &Candidate<'_>| {
        tables.first().is_some_and(|table| it.path.starts_with(&table.items[0]))
    };
    let unlisted = candidates(structure).into_iter().filter(|it| !is_listed(it));
    let mut rated = Vec::from_iter(unlisted.map(|it| (it.evidence.chances()[0], it)));
    rated.retain(|(worth, _)| *worth >= INFERRING.least_summary);
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    rated.truncate(INFERRING.summary);
    rated.sort_by_key(|(_, it)| it.group.lead().nodes()[0]);
    let entry = |(worth, it): (f32, Candidate<'_>)| Entry {
        alias: None,
        term: Term::Path(Path::Plain(it.path)),
        worth: worth.powf(INFERRING.doubt),
    };
    rated.into_iter().map(entry).collect()
}

/// Breadth first, through all that occurs once or in a few reports.
pub(super) fn candidates<'d>(structure: &Structure<'d>) -> Vec<Candidate<'d>> {
    let outline = structure.outline;
    let mut open = VecDeque::from([(Group::of([outline.profile.root()]), Vec::new())]);
    let (mut all, mut room) = (Vec::new(), INFERRING.summary_fields);
    while let Some((group, path)) = open.pop_front() {
        for child in (room > 0).then(|| group.children(outline)).into_iter().flatten().take(room) {
            let is_values =
                child.lead().children().len() == 0 && child.lead().step() == Step::Items;
            let most = if is_values { WRITTEN.summary_matches } else { INFERRING.reports };
            if let Some(step) =
                segment(outline.document, child.lead().step()).filter(|_| child.count() <= most)
            {
                open.push_back((child, [&path[..], &[step]].concat()));
                room -= 1;
            }
        }
        all.extend(candidate(structure, group, path));
    }
    relate_to_rivals(&mut all);
    all
}

fn candidate<'d>(
    structure: &Structure<'d>,
    group: Group<'d>,
    path: Vec<Segment>,
) -> Option<Candidate<'d>> {
    if !group.has_scalars() {
        return None;
    }
    let (values, keys, lead) = (Values::of(structure, &group), Keys::of(&path), group.lead());
    let value = *values.sample.first()?;
    let is = |role| flag(values.role == role);
    let siblings = || lead.parent().into_iter().flat_map(|parent| parent.children());
    let numbers = siblings().take(32).filter(|it| it.has(Kind::Number)).count();
    let judge = Judge::of_field(structure, lead);
    let mass = |field| structure.standing(field).mass as f32;
    let evidence = SummaryEvidence {
        base: 1.0,
        key: keys.own.whole(Part::Summary),
        ending: keys.own.ending(Part::Summary),
        words: keys.own.before(Part::Summary, Part::Summary),
        pair: keys.pair.whole(Part::Summary),
        name_key: keys.own.grade(Part::Name),
        column_key: keys.own.grade(Part::Column),
        qualifier: keys.own.before(Part::Qualifier, Part::Summary),
        long_key: log_share(keys.own.words, 4),
        parent_key: keys.parent(Part::Frame),
        worst_parent: keys.worst(Part::Frame),
        form: flag(keys.own.whole(Part::Form) > 0.0) * keys.parent(Part::Summary),
        depth: keys.outer.len() as f32 / 3.0,
        beside_bulk: lead.parent().map_or(1.0, mass) / mass(structure.outline.profile.root()),
        place: log_share(siblings().position(|it| it.id() == lead.id()).unwrap_or(0) + 1, 32),
        siblings: log_share(siblings().count(), 64),
        among_numbers: flag(values.kind == Kind::Number) * numbers as f32
            / siblings().take(32).count().max(1) as f32,
        version: flag(structure.meaning(lead).words.ends_with("version")),
        in_list: flag(!is_singular(&path)),
        plural: flag(group.count() > 1),
        blank: values.blank(),
        number: flag(values.kind == Kind::Number),
        boolean: flag(values.kind == Kind::Boolean),
        length: values.length(),
        phrases: values.phrases(),
        wordy: values.wordy(),
        state: is(Role::State),
        time: is(Role::Time),
        id: is(Role::Id),
        measure: is(Role::Measure),
        cursor: is(Role::Cursor),
        opaque: flag(values.role.is_dull()),
        failing: flag(judge.is_some_and(|judge| judge.severity(value).is_some())),
        ..SummaryEvidence::default()
    };
    Some(Candidate { path, group, values, evidence })
}

fn relate_to_rivals<'d>(all: &mut [Candidate<'d>]) {
    let shallowest = all.iter().map(|it| it.evidence.depth).fold(f32::MAX, f32::min);
    let promise = |Candidate { evidence: it, .. }: &Candidate<'d>| {
        it.key + it.ending * 0.75 + (it.parent_key - it.depth - it.in_list) / 2.0
    };
    let in_all = places(all, promise, |_| ());
    let by_key = places(all, promise, |it| it.group.lead().step());
    let in_role = places(all, promise, |it| it.values.role);
    let by_value = places(all, promise, |it| it.values.fingerprint());
    let object = |it: &Candidate<'d>| it.group.lead().parent().map(|parent| parent.id());
    let mut grades = HashMap::<_, (f32, f32)>::default();
    for it in all.iter() {
        let (sum, count) = grades.entry(object(it)).or_default();
        (*sum, *count) = (*sum + it.evidence.key + it.evidence.ending, *count + 1.0);
    }
    for (at, it) in all.iter_mut().enumerate() {
        let (sum, count) = grades[&object(it)];
        it.evidence = SummaryEvidence {
            among_wanted: sum / count,
            depth: it.evidence.depth - shallowest,
            rivals: log_share(in_all.len(), 256),
            better: log_share(in_all[at], 64),
            better_by_key: log_share(by_key[at], 4),
            better_in_role: log_share(in_role[at], 16),
            repeated: flag(by_value[at] > 1 && it.values.text().is_some()),
            ..it.evidence
        };
    }
}
