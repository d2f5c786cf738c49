//! Makes a collection a list: its names, columns, counts, tiers and order.

use jsonfit_schema::internal::Structure;

use super::columns::{Candidate, Survey};
use super::lists::Collection;
use super::rivals::places;
use super::{order, tiers};
use crate::language::{Entry, Path, Table, Term};
use crate::tuning::{INFERRING, WRITTEN};

/// A column, and the chances that it is wanted as a name, a field, a count and the order.
#[derive(Clone, Copy)]
pub(super) struct Rated<'c, 'd> {
    pub(super) column: &'c Candidate<'d>,
    as_name: f32,
    pub(super) worth: f32,
    as_count: f32,
    pub(super) as_order: f32,
}

impl Rated<'_, '_> {
    fn entry(&self, worth: f32) -> Entry {
        Entry { alias: None, term: self.column.term(), worth }
    }
}

pub(super) fn table<'d>(structure: &Structure<'d>, collection: &Collection<'d>) -> Table {
    let mut rated = rate(&collection.survey.columns);
    let (names, mut fields) = columns(&mut rated, collection.survey.keyed);
    if names.is_empty() && fields.is_empty() {
        let term = Term::Length(Box::new(Term::Path(Path::Plain(Vec::new()))));
        fields.push(Entry { alias: None, term, worth: WRITTEN.field });
    }
    let name = rated.first().filter(|_| !names.is_empty()).map(|it| it.column);
    Table {
        items: vec![collection.path.clone()],
        names,
        fields,
        first: tiers::tiers(&collection.survey.alarms, &rated),
        order: order::order(structure, collection, name, &rated),
        counts: if collection.items.count() > 1 { counts(rated) } else { Vec::new() },
        worth: 1.0,
        ..Table::default()
    }
}

pub(super) fn names(survey: &Survey<'_>) -> Vec<Entry> {
    columns(&mut rate(&survey.columns), survey.keyed).0
}

/// Of columns with the same values, only the best keeps its chances.
fn rate<'c, 'd>(columns: &'c [Candidate<'d>]) -> Vec<Rated<'c, 'd>> {
    let chances = Vec::from_iter(columns.iter().map(|it| (it, it.evidence.chances())));
    let by_values =
        places(&chances, |(_, [_, worth, ..])| *worth, |(it, _)| it.values.fingerprint());
    let rated = chances.into_iter().zip(by_values).map(|((column, chances), place)| {
        let is_repeat = place > 1 && column.values.distinct > 1;
        let share = if is_repeat { INFERRING.repeated_column } else { 1.0 };
        let [as_name, worth, as_count, as_order] = chances.map(|chance| chance * share);
        Rated { column, as_name, worth: worth.max(as_name), as_count, as_order }
    });
    rated.collect()
}

/// The names and the fields. `keyed` is the chance that the items' keys name them already.
/// Afterwards `rated` has the likeliest name first.
fn columns(rated: &mut [Rated<'_, '_>], keyed: f32) -> (Vec<Entry>, Vec<Entry>) {
    rated.sort_by(|one, other| other.as_name.total_cmp(&one.as_name));
    let (mut names, mut fields, mut unnamed) = (Vec::new(), Vec::new(), 1.0 - keyed);
    let mut has_outer_name = false;
    let is_code = |it: &Rated<'_, '_>| it.column.evidence.wordy < 0.5;
    let is_coded = keyed < 0.5 && rated.first().is_some_and(is_code);
    let least_name = |it: &Rated<'_, '_>| match is_coded && !is_code(it) {
        true => INFERRING.name_beside_code,
        false => INFERRING.second_name,
    };
    for it in rated {
        // A row that does not say which item it is wastes all its other columns too.
        let mut worth = it.worth + INFERRING.rest_of_row * it.as_name * unnamed;
        if it.column.is_above && !std::mem::replace(&mut has_outer_name, true) {
            worth = worth.max(INFERRING.outer_name);
        }
        if names.is_empty() && keyed < 0.5 {
            names.push(it.entry(1.0));
        } else if names.len() < 2 && it.as_name >= least_name(it) {
            names.push(it.entry(worth.min(1.0)));
        } else {
            fields.push(it.entry(worth.min(1.0).powf(INFERRING.doubt)));
        }
        unnamed *= 1.0 - it.as_name;
    }

    fields.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let wanted = fields.iter().take_while(|it| it.worth >= INFERRING.least_column).count();
    fields.truncate(wanted.clamp(1, INFERRING.columns - names.len()));
    (names, fields)
}

fn counts(mut rated: Vec<Rated<'_, '_>>) -> Vec<Entry> {
    rated.retain(|it| it.as_count >= INFERRING.least_count && it.column.evidence.unique == 0.0);
    rated.sort_by(|one, other| other.as_count.total_cmp(&one.as_count));
    rated.iter().take(INFERRING.counts).map(|it| it.entry(it.as_count)).collect()
}
