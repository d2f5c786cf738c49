//! What a column is worth beside the others. A row has room for one time and one id, so what
//! counts is how many better ones there are.

use std::hash::Hash;

use foldhash::HashMap;
use jsonfit_schema::internal::Role;

use super::columns::{Candidate, Survey};
use super::group::Group;
use super::lexicon::Part;
use super::values::names;
use super::weights::ColumnEvidence;
use super::{flag, log_share};
use crate::screen::Segment;

/// For each rival, its place from 1 among those of its kind: the most promising, then the earliest.
pub(super) fn places<T, K: Hash + Eq>(
    rivals: &[T],
    promise: impl Fn(&T) -> f32,
    kind: impl Fn(&T) -> K,
) -> Vec<usize> {
    let mut order = Vec::from_iter(rivals.iter().map(promise).enumerate());
    order.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (mut places, mut taken) = (vec![0; rivals.len()], HashMap::default());
    for (at, _) in order {
        places[at] = *taken.entry(kind(&rivals[at])).and_modify(|place| *place += 1).or_insert(1);
    }
    places
}

/// A first guess at how good a column is as a name, a field or a count.
fn promise(column: &Candidate<'_>, part: Part) -> f32 {
    let ColumnEvidence { presence, constant, plural, above, depth, qualifier, parent_key, .. } =
        column.evidence;
    let hints =
        column.keys.own.whole(part) + presence + qualifier + parent_key - constant - plural - above;
    column.keys.own.grade(part) + hints / 4.0 - depth / 2.0
}

/// `path` leads to the items.
pub(super) fn relate<'d>(items: &Group<'_>, path: &[Segment], survey: &mut Survey<'d>) {
    let columns = &mut survey.columns;
    let shallowest = columns.iter().map(|it| it.evidence.depth).fold(f32::MAX, f32::min);
    columns.iter_mut().for_each(|column| column.evidence.depth -= shallowest);
    let as_column = |column: &Candidate<'d>| promise(column, Part::Column);
    let [as_name, in_all, as_count] = [Part::Name, Part::Column, Part::Count]
        .map(|part| places(columns, |column| promise(column, part), |_| ()));
    let in_role = places(columns, as_column, |column| column.values.role);
    let by_link = places(columns, |it| promise(it, Part::Name), |it| it.values.role == Role::Link);
    let by_key = places(columns, as_column, |column| column.group.lead().step());
    let by_values = places(columns, as_column, |column| column.values.fingerprint());

    let best_names = columns.iter().zip(&as_name).filter(|(_, place)| **place <= 4);
    let best_names = Vec::from_iter(best_names.filter_map(|(it, _)| it.values.text()));
    let has_title = columns
        .iter()
        .any(|it| it.evidence.name_key == 1.0 && it.evidence.unique > 0.0 && !it.is_above);
    let has_file = columns.iter().any(|it| it.evidence.file > 0.5);
    let subject = names(path).next_back().and_then(|key| jsonfit_core::words(key).last());
    let subject = subject.map(|word| word.trim_end_matches(['s', 'e', 'i']));
    let echoes = |word: &str| {
        subject.is_some_and(|it| word.trim_end_matches(['s', 'e', 'y']).eq_ignore_ascii_case(it))
    };
    let count = columns.len();
    for (at, column) in columns.iter_mut().enumerate() {
        let (it, text) = (column.evidence, column.values.text().unwrap_or_default());
        let echoes_list = names(&column.path).flat_map(jsonfit_core::words).any(echoes);
        let is_foreign = !echoes_list && (column.keys.own.words > 1 || it.depth > 0.0);
        let is_line =
            column.values.role == Role::Position && column.keys.own.grade(Part::Name) > 0.5;
        column.evidence =
            ColumnEvidence {
                rivals: log_share(count, 128),
                better_names: log_share(as_name[at], 16),
                better_columns: log_share(in_all[at], 64),
                better_counts: log_share(as_count[at], 16),
                better_in_role: log_share(in_role[at], 16),
                better_by_key: log_share(by_key[at], 4),
                repeated: flag(by_values[at] > 1 && column.values.distinct > 1),
                extends_name: flag(best_names.iter().any(|name| {
                    text.len() > name.len() && text.len() < 200 && text.contains(name)
                })) * column.keys.own.grade(Part::Name),
                echoes_list: flag(echoes_list),
                foreign_id: it.id * flag(is_foreign),
                id_beside_title: it.id * flag(has_title),
                only_link: flag(column.values.role == Role::Link && by_link[at] == 1 && !has_title)
                    * it.variety,
                line_of_file: flag(is_line && has_file),
                keyed: survey.keyed,
                items: log_share(items.count(), 256),
                ..it
            };
    }
}
