//! Finds what could be a list: the items of arrays and maps, alike members, alike arrays, and whole trees.

use std::cmp::Reverse;

use foldhash::HashMap;
use jsonfit_core::{KeyId, Kind};
use jsonfit_schema::internal::{Structure, has_exact_path};
use jsonfit_schema::{Field, Step};

use super::group::Group;
use crate::apply::walk::path_between;
use crate::screen::Segment;
use crate::tuning::INFERRING;

/// The largest few, each with its path.
pub(super) fn largest<'d>(structure: &Structure<'d>) -> Vec<(Group<'d>, Vec<Segment>)> {
    let (document, profile) = (structure.outline.document, structure.outline.profile);
    let is_listed = |field: &Field<'_>| matches!(field.step(), Step::Items | Step::Entries);
    let mut kin = HashMap::<KeyId, Vec<Field<'d>>>::default();
    for items in profile.fields().filter(is_listed) {
        if let Some(key) = container_key(items) {
            kin.entry(key).or_default().push(items);
        }
    }
    let has_items = |field: &Field<'d>| {
        field.children().any(|child| is_listed(&child))
            || has_alike_members(*field)
            || lists_in(*field).is_some()
    };
    let mut containers = Vec::from_iter(profile.fields().filter(has_items));
    containers.sort_by_key(|&field| Reverse(structure.standing(field).mass));

    let mut all = Vec::new();
    for container in containers.into_iter().take(8 * INFERRING.collections) {
        let items = Group::of(container.children());
        let path =
            [path_between(document, profile.root(), container), vec![Segment::Each]].concat();
        if let Some(lists) = lists_in(container).filter(|_| has_exact_path(items.lead())) {
            all.push((lists, [path, vec![Segment::Each]].concat()));
            continue;
        }
        let family = container_key(items.lead()).and_then(|key| Some((key, kin.get(&key)?)));
        let tree = family
            .filter(|(_, fields)| fields.iter().take(INFERRING.sample).any(|&it| is_in_tree(it)));
        let is_outermost = tree.is_none_or(|(_, fields)| fields[0].id() == items.lead().id());
        let whole = tree.filter(|_| is_outermost).and_then(|(key, fields)| {
            let name = Segment::Descendant(document.key(key).name().into_owned());
            Some((largest_of(fields)?, vec![name, Segment::Each]))
        });
        // A tree's first branches mean something alone, as direct dependencies do. Its first
        // leaves, such as the tests of the outermost suites, do not.
        let stands_alone = whole.as_ref().is_none_or(|(tree, _)| tree.is_nested());
        all.extend(whole);
        if stands_alone && has_exact_path(items.lead()) && !is_in_tree(items.lead()) {
            all.push((items, path));
        }
        if all.len() >= INFERRING.collections {
            break;
        }
    }
    all
}

/// `..` does not go into JSON that a string holds.
fn largest_of<'d>(fields: &[Field<'d>]) -> Option<Group<'d>> {
    let is_outside_strings =
        |field: &Field<'d>| lineage(*field).all(|outer| outer.step() != Step::Held);
    let mut fields =
        Vec::from_iter(fields.iter().copied().take(INFERRING.fields).filter(is_outside_strings));
    fields.sort_by_key(|field| Reverse(field.nodes().len()));
    (!fields.is_empty()).then(|| Group::of(fields.into_iter().take(INFERRING.sample)))
}

fn container_key(items: Field<'_>) -> Option<KeyId> {
    match items.parent()?.step() {
        Step::Key(key) => Some(key),
        _ => None,
    }
}

pub(super) fn lineage(field: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    std::iter::successors(Some(field), |field| field.parent())
}

/// Whether the way to it goes through two lists with the same key.
fn is_in_tree(field: Field<'_>) -> bool {
    let lists = lineage(field).filter(|outer| matches!(outer.step(), Step::Items | Step::Entries));
    let keys = Vec::from_iter(lists.filter_map(container_key).take(8));
    (1..keys.len()).any(|at| keys[..at].contains(&keys[at]))
}

/// Whether a record is a table with names for rows, as `{"cpu":{"used":1},"disk":{"used":2}}` is.
fn has_alike_members(record: Field<'_>) -> bool {
    record.children().all(|member| matches!(member.step(), Step::Key(_)))
        && are_alike(record.children())
}

/// The items of a record that only sorts alike items into arrays, as by their severity.
fn lists_in(record: Field<'_>) -> Option<Group<'_>> {
    let is_array = |it: Field<'_>| {
        matches!(it.step(), Step::Key(_)) && it.has(Kind::Array) && !it.has(Kind::Object)
    };
    let items = record.children().filter_map(|member| member.child(Step::Items));
    (record.children().all(is_array) && are_alike(items.clone())).then(|| Group::of(items))
}

/// Whether there are several, and most keys of each are the first one's too.
fn are_alike<'d>(mut records: impl Iterator<Item = Field<'d>> + Clone) -> bool {
    let (Some(first), Some(_)) = (records.clone().next(), records.clone().nth(1)) else {
        return false;
    };
    records.all(|record| {
        let keys = record.children().take(INFERRING.sample);
        let is_shared = |key: &Field<'_>| {
            matches!(key.step(), Step::Key(_)) && first.child(key.step()).is_some()
        };
        record.has(Kind::Object)
            && keys.clone().filter(is_shared).count() * 3 >= keys.len().max(1) * 2
    })
}
