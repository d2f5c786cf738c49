//! Makes a collection a list: its names, columns, counts, tiers and order.

use jsonfit_schema::Step;
use jsonfit_schema::internal::Structure;

use super::columns::Candidate;
use super::lists::Collection;
use super::{order, tiers};
use crate::language::{Entry, Path, Table, Term};
use crate::tuning::{INFERRING, WRITTEN};

/// A column, and the chances that it is wanted in each part.
#[derive(Clone, Copy)]
struct Rated<'c, 'd> {
    column: &'c Candidate<'d>,
    as_name: f32,
    worth: f32,
    as_count: f32,
}

impl Rated<'_, '_> {
    fn entry(&self, worth: f32) -> Entry {
        Entry { alias: None, term: self.column.term(), worth }
    }
}

pub(super) fn table<'d>(structure: &Structure<'d>, collection: &Collection<'d>) -> Table {
    if collection.columns.is_empty() {
        let term = Term::Length(Box::new(Term::Path(Path::Plain(Vec::new()))));
        let fields = vec![Entry { alias: None, term, worth: WRITTEN.field }];
        return Table {
            items: vec![collection.path.clone()],
            fields,
            worth: 1.0,
            ..Table::default()
        };
    }
    let mut rated = Vec::from_iter(collection.columns.iter().map(|column| {
        let [as_name, worth, as_count, _] = column.evidence.chances();
        Rated { column, as_name, worth: worth.max(as_name), as_count }
    }));
    rated.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    discount_repeats(&mut rated);
    let first = tiers::tiers(&Vec::from_iter(rated.iter().map(|it| it.column)));
    let counts = counts(rated.clone(), collection.items.count());

    // A map's entries go by their keys.
    let is_keyed = matches!(collection.items.lead().step(), Step::Entries | Step::Key(_))
        && collection.items.count() > 1;
    rated.sort_by(|one, other| other.as_name.total_cmp(&one.as_name));
    let is_name = |&(place, it): &(usize, &Rated<'_, '_>)| {
        place == 0 && !is_keyed || it.as_name >= INFERRING.second_name
    };
    let named = rated.iter().take(2).enumerate().take_while(is_name).count();
    let (names, fields) = rated.split_at_mut(named);
    fields.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let fields = fields.iter().take(INFERRING.columns - named).enumerate();
    let fields = fields.filter(|(place, it)| *place == 0 || it.worth >= INFERRING.least_column);
    Table {
        items: vec![collection.path.clone()],
        order: order::order(structure, collection, names.first().map(|it| it.column)),
        names: names
            .iter()
            .enumerate()
            .map(|(place, it)| it.entry(if place == 0 { 1.0 } else { it.worth }))
            .collect(),
        fields: fields.map(|(_, it)| it.entry(it.worth)).collect(),
        first,
        counts,
        worth: 1.0,
        ..Table::default()
    }
}

/// `rated` has the best first, and has so afterwards.
fn discount_repeats(rated: &mut [Rated<'_, '_>]) {
    for place in 1..rated.len().min(3 * INFERRING.columns) {
        let (better, [it, ..]) = rated.split_at_mut(place) else { break };
        let values = |it: &Rated<'_, '_>| {
            Vec::from_iter(it.column.sample.iter().map(|value| value.spelling().to_owned()))
        };
        if it.column.evidence.variety > 0.0
            && it.column.sample.len() > 1
            && better.iter().any(|other| values(other) == values(it))
        {
            it.worth *= INFERRING.repeated_column;
            it.as_name *= INFERRING.repeated_column;
            it.as_count *= INFERRING.repeated_column;
        }
    }
    rated.sort_by(|one, other| other.worth.total_cmp(&one.worth));
}

fn counts(mut rated: Vec<Rated<'_, '_>>, items: usize) -> Vec<Entry> {
    rated.retain(|it| items > 1 && it.as_count >= INFERRING.least_count);
    rated.sort_by(|one, other| other.as_count.total_cmp(&one.as_count));
    rated.iter().take(INFERRING.counts).map(|it| it.entry(it.as_count)).collect()
}
