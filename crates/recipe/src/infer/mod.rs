//! Infers a recipe for a document that has none.
//!
//! Each collection, column and lone value is described by some evidence (`weights.rs`), which gives
//! the chance that a reader wants it. That chance is its worth. Tiers and the order go by rules.

mod collections;
mod columns;
mod group;
pub(crate) mod lessons;
mod lexicon;
mod lists;
mod order;
mod rivals;
mod summary;
mod table;
mod tiers;
mod values;
mod weights;

use jsonfit_core::Node;
use jsonfit_schema::internal::{Outline, Structure};
use jsonfit_schema::{Field, Profile};

use self::group::Group;
use crate::Recipe;
use crate::apply::Items;
use crate::apply::walk::path_between;
use crate::language::{Table, Term};
use crate::screen::{Column, List, Screen};
use crate::tuning::INFERRING;

impl Recipe {
    /// A recipe for a document, as a start for one's own. It is what a document gets if no other
    /// recipe matches it.
    pub fn infer(root: Node<'_>) -> Recipe {
        let profile = Profile::of(root);
        let outline = Outline::new(&profile);
        let structure = Structure::new(&outline);
        let tables = tables(&structure);
        Recipe {
            name: "inferred".into(),
            summary: summary::entries(&structure, &tables),
            tables,
            ..Recipe::default()
        }
    }
}

pub(crate) fn screen<'d>(structure: &'d Structure<'d>, most_rows: usize) -> Screen<'d> {
    let (outline, tables) = (structure.outline, tables(structure));
    let root = Items::of(outline, outline.profile.root());
    let summary = root.summary(&summary::entries(structure, &tables));
    Screen { recipe: None, summary, lists: apply(outline, &tables, most_rows) }
}

/// Gives a written recipe's screen the part that it lacks: a wrapper's cursor, if the recipe found
/// only lists, or what there is to list in a report without findings.
pub(crate) fn complete<'d>(
    structure: &'d Structure<'d>,
    screen: &mut Screen<'d>,
    most_rows: usize,
) {
    let outline = structure.outline;
    if screen.lists.is_empty() {
        screen.lists = apply(outline, &tables(structure), most_rows);
        screen.lists.iter_mut().for_each(|list| list.worth *= INFERRING.beside_written);
    } else if screen.summary.is_empty() {
        let listed = |list: &List<'_>| Table { items: vec![list.path.clone()], ..Table::default() };
        let entries = summary::entries(structure, &Vec::from_iter(screen.lists.iter().map(listed)));
        screen.summary = Items::of(outline, outline.profile.root()).summary(&entries);
    }
}

/// The inferred list of any field's nodes. With no rows wanted, it has no tiers, order or counts.
pub fn list_of<'d>(structure: &'d Structure<'d>, items: Field<'d>, most_rows: usize) -> List<'d> {
    let listed = Items::of(structure.outline, items);
    let collection = lists::alone(structure, Group::of([items]), listed.path.clone());
    let mut table = table::table(structure, &collection);
    if most_rows == 0 {
        table.counts.clear();
    }
    listed.list(&table, most_rows)
}

/// The columns of that list that name an item by a value of its own.
pub fn names_of<'d>(structure: &'d Structure<'d>, items: Field<'d>) -> Vec<Column<'d>> {
    let listed = Items::of(structure.outline, items);
    let mut names = table::names(&columns::survey(structure, &Group::of([items]), &listed.path));
    names.retain(|name| matches!(name.term, Term::Path(_)));
    listed.columns(&Table { names, ..Table::default() })
}

/// The column of a field at or below `items`.
pub fn column_of<'d>(
    structure: &'d Structure<'d>,
    items: Field<'d>,
    field: Field<'d>,
) -> Column<'d> {
    let path = path_between(structure.outline.document, items, field);
    Items::of(structure.outline, items).plain_column(path)
}

fn tables<'d>(structure: &'d Structure<'d>) -> Vec<Table> {
    let chosen = lists::choose(lists::collections(structure));
    chosen
        .iter()
        .map(|(it, worth)| Table { worth: *worth, ..table::table(structure, it) })
        .collect()
}

fn apply<'d>(outline: &'d Outline<'d>, tables: &[Table], most_rows: usize) -> Vec<List<'d>> {
    let list = |table: &Table| {
        Some(Items::at(outline, outline.profile.root(), &table.items[0])?.list(table, most_rows))
    };
    tables.iter().filter_map(list).collect()
}

/// 1 or 0, as evidence.
fn flag(holds: bool) -> f32 {
    f32::from(holds)
}

/// 0 for one, and 1 for `full` or more, with equal steps for each doubling.
fn log_share(count: usize, full: usize) -> f32 {
    ((count.max(1) as f32).log2() / (full as f32).log2()).min(1.0)
}
