//! The fields that could be a list's columns, and the evidence for each.

use std::collections::VecDeque;

use jsonfit_core::{Key, Kind, Node};
use jsonfit_schema::internal::{Role, Structure, is_blank};
use jsonfit_schema::{Field, Step};

use super::collections::lineage;
use super::group::Group;
use super::lexicon::Part;
use super::tiers::{Alarm, alarms};
use super::values::{Keys, Values, is_wordy};
use super::weights::ColumnEvidence;
use super::{flag, log_share, rivals};
use crate::apply::walk::{is_singular, segment};
use crate::language::{Path, Term};
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// One field of scalars at or below the items, or below an item that they are in.
pub(super) struct Candidate<'d> {
    pub(super) path: Vec<Segment>,
    pub(super) is_above: bool,
    pub(super) group: Group<'d>,
    pub(super) values: Values<'d>,
    pub(super) keys: Keys,
    pub(super) evidence: ColumnEvidence,
}

/// All that is known of what a collection's items have.
#[derive(Default)]
pub(super) struct Survey<'d> {
    pub(super) columns: Vec<Candidate<'d>>,
    pub(super) alarms: Vec<Alarm<'d>>,
    /// How well the items' keys name them: 1 for words, less for codes, and 0 in an array.
    pub(super) keyed: f32,
}

impl Candidate<'_> {
    /// Whether it is the item's, with at most one value in each.
    pub(super) fn is_own(&self) -> bool {
        !self.is_above && is_singular(&self.path)
    }

    pub(super) fn term(&self) -> Term {
        let path = Path::Plain(self.path.clone());
        if self.is_above { Term::Above(path) } else { Term::Path(path) }
    }
}

/// `path` leads to the items.
pub(super) fn survey<'d>(
    structure: &Structure<'d>,
    items: &Group<'d>,
    path: &[Segment],
) -> Survey<'d> {
    let sample = items.sample(structure.outline);
    let naming =
        |key: Key<'_>| if is_wordy(key.escaped().as_bytes()) { 1.0 } else { INFERRING.coded_key };
    let keyed =
        sample.iter().filter_map(|item| item.key()).map(naming).sum::<f32>() / sample.len() as f32;
    let mut survey = Survey { keyed: keyed * flag(items.count() > 1), ..Survey::default() };
    for (group, path) in below(structure, items, INFERRING.fields) {
        survey.alarms.extend(alarms(structure, &group, &path));
        survey.columns.extend(candidate(structure, items, group, path));
    }
    let own = survey.columns.len();
    for outer in outer_items(structure, items.lead()).take(2).filter(|_| items.fields.len() == 1) {
        let outer = Group::of([outer]);
        let found = below(structure, &outer, INFERRING.outer_fields).into_iter();
        let named = |path: &[Segment]| is_singular(path) && matches!(path, [Segment::Name(_), ..]);
        for (group, path) in found.filter(|(_, path)| named(path)) {
            if survey.columns[own..].iter().all(|nearer| nearer.path != path) {
                let column = candidate(structure, &outer, group, path);
                survey.columns.extend(column.map(|it| Candidate {
                    is_above: true,
                    evidence: ColumnEvidence { above: 1.0, ..it.evidence },
                    ..it
                }));
            }
        }
    }
    relate_to_failures(structure, items, &mut survey);
    rivals::relate(items, path, &mut survey);
    survey
}

/// The items of the lists that `items` is inside, the nearest first.
fn outer_items<'d>(structure: &Structure<'d>, items: Field<'d>) -> impl Iterator<Item = Field<'d>> {
    lineage(items).skip(1).filter(|&outer| structure.standing(outer).is_collection)
}

/// Breadth first, through records, lists and the usual keys of maps.
fn below<'d>(
    structure: &Structure<'d>,
    items: &Group<'d>,
    most: usize,
) -> Vec<(Group<'d>, Vec<Segment>)> {
    let (mut open, mut all) = (VecDeque::from([(items.clone(), Vec::new())]), Vec::new());
    while let Some((group, path)) = open.pop_front() {
        let room = if path.len() < INFERRING.reach {
            most.saturating_sub(all.len() + open.len())
        } else {
            0
        };
        let steps = (room > 0).then(|| steps(structure, &group)).into_iter().flatten();
        open.extend(steps.take(room).map(|(step, child)| (child, [&path[..], &[step]].concat())));
        all.push((group, path));
    }
    all
}

fn steps<'d>(structure: &Structure<'d>, group: &Group<'d>) -> Vec<(Segment, Group<'d>)> {
    let (outline, mut steps) = (structure.outline, Vec::new());
    for child in group.children(outline) {
        match child.lead().step() {
            Step::Entries => {
                steps.extend(group.usual_entries(outline).into_iter().map(|(key, entries)| {
                    (Segment::Name(outline.document.key(key).name().into_owned()), entries)
                }))
            }
            Step::Items if child.count() <= group.count() && is_thin(structure, group) => {
                steps.push((Segment::Index(0), child));
            }
            step => steps.extend(segment(outline.document, step).map(|step| (step, child))),
        }
    }
    steps
}

/// Whether the arrays seem never to have a second item.
fn is_thin<'d>(structure: &Structure<'d>, arrays: &Group<'d>) -> bool {
    let sample = arrays.sample(structure.outline);
    sample.iter().all(|array| array.children().nth(1).is_none())
}

/// The evidence that compares it with other columns is filled in later.
fn candidate<'d>(
    structure: &Structure<'d>,
    items: &Group<'d>,
    group: Group<'d>,
    path: Vec<Segment>,
) -> Option<Candidate<'d>> {
    if !group.has_scalars() {
        return None;
    }
    let values = Some(Values::of(structure, &group)).filter(|values| values.distinct > 0)?;
    let (keys, count) = (Keys::of(&path), group.count());
    let presence = (count as f32 / items.count() as f32).min(1.0) * values.filled;
    let is_constant = values.distinct == 1 && count > 1 && presence > 0.9;
    let is_form = keys.own.whole(Part::Form) > 0.0;
    let is = |role| flag(values.role == role);
    let siblings = group.lead().parent().map_or(1, |parent| parent.children().len());
    let place = group
        .lead()
        .parent()
        .and_then(|parent| parent.children().position(|it| it.id() == group.lead().id()));
    let mass = |field| structure.standing(field).mass as f32;
    let evidence = ColumnEvidence {
        base: 1.0,
        name_key: keys.own.whole(Part::Name),
        name_ending: keys.own.ending(Part::Name),
        column_key: keys.own.whole(Part::Column),
        column_ending: keys.own.ending(Part::Column),
        column_words: keys.own.before(Part::Column, Part::Column),
        name_pair: keys.pair.whole(Part::Name),
        column_pair: keys.pair.whole(Part::Column),
        count_key: keys.own.grade(Part::Count),
        order_key: keys.own.grade(Part::Order) * flag(values.is_numeric()),
        qualifier: keys.own.before(Part::Qualifier, Part::Column),
        long_key: log_share(keys.own.words, 4),
        parent_key: keys.parent(Part::Parent),
        worst_parent: keys.worst(Part::Parent),
        form_of_name: flag(is_form) * keys.parent(Part::Name),
        form_of_column: flag(is_form) * keys.parent(Part::Column),
        form_of_count: flag(is_form) * keys.parent(Part::Count),
        keyless: flag(keys.own.words == 0),
        depth: keys.outer.len() as f32 / 3.0,
        plural: flag(!is_singular(&path)),
        fanned: log_share(count / items.count(), 16),
        place: log_share(place.unwrap_or(0) + 1, 32),
        siblings: log_share(siblings, 64),
        presence,
        variety: values.variety(),
        unique: flag(values.variety() > 0.9),
        constant: flag(is_constant),
        few_values: flag(values.distinct > 1 && values.distinct * 2 <= values.sample.len()),
        blank: values.blank(),
        number: flag(values.is_numeric()),
        fraction: values.share(|value| value.kind() == Kind::Number && !value.is_integer()),
        boolean: flag(values.kind == Kind::Boolean),
        length: values.length(),
        wordy: values.wordy(),
        phrases: values.phrases(),
        file: values.text_share(is_file),
        varying_boolean: flag(values.kind == Kind::Boolean && values.distinct > 1),
        constant_in_many: flag(is_constant) * log_share(count, 64),
        lone: flag(count == 1),
        rising: flag(values.rise()),
        skew: values.skew(),
        in_bulk: flag(!keys.outer.is_empty())
            * group
                .lead()
                .parent()
                .map_or(0.0, |parent| mass(parent) / mass(items.lead()))
                .min(1.0),
        title: is(Role::Title),
        id: is(Role::Id),
        state: is(Role::State),
        time: is(Role::Time),
        message: is(Role::Message),
        measure: is(Role::Measure),
        opaque: flag(values.role.is_dull()),
        ..ColumnEvidence::default()
    };
    Some(Candidate { path, is_above: false, group, values, keys, evidence })
}

/// Whether it ends as a file's name does.
fn is_file(text: &[u8]) -> bool {
    let extension = text.rsplit(|&byte| byte == b'.').next().filter(|it| it.len() < text.len());
    extension.is_some_and(|it| matches!(it.len(), 1..=4) && it.iter().all(u8::is_ascii_lowercase))
        && !text.contains(&b'@')
        && !text.starts_with(b"http")
}

fn relate_to_failures<'d>(structure: &Structure<'d>, items: &Group<'d>, survey: &mut Survey<'d>) {
    let outline = structure.outline;
    let is_item = |node: &Node<'d>| items.has_field(outline.field(*node));
    let examples = survey.alarms.iter().take(4);
    let failed =
        Vec::from_iter(examples.filter_map(|alarm| outline.lineage(alarm.example).find(is_item)));
    for column in survey.columns.iter_mut().filter(|column| !column.is_above) {
        let has = |item: &Node<'d>| {
            let value = outline.descend(*item, column.group.lead());
            value.is_some_and(|value| !value.is_container() && !is_blank(value))
        };
        column.evidence.explains = flag(column.evidence.presence < 0.7 && failed.iter().any(has));
        let own = survey.alarms.iter().find(|alarm| alarm.path == column.path);
        column.evidence.failing = flag(own.is_some());
        column.evidence.gravity = own.map_or(0.0, |alarm| f32::from(alarm.severity as u8) / 4.0);
    }
}
