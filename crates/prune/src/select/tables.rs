//! Decides which lists get a table, and which columns a table may have beyond its recipe's.

use std::rc::Rc;

use jsonfit_core::{Kind, Node};
use jsonfit_recipe::internal::{
    Cell, Column, List, Screen, Source, column_of, is_singular, list_of,
};
use jsonfit_schema::internal::has_exact_path;
use jsonfit_schema::{Field, Step};

use super::offer::Offer;
use super::{Candidate, Selector};
use crate::path;
use crate::sample::{Entry, Table};
use crate::tuning::{list as tuning, worth};

impl<'d> Selector<'_, 'd> {
    pub(super) fn start_screen(&mut self, screen: Screen<'d>) {
        for single in screen.summary {
            let worth = single.worth * worth::SUMMARY;
            self.draft.take(Offer::of(Entry::Summary(single.node.id())));
            if single.is_length {
                self.push(worth, Candidate::Value(single.node));
            } else {
                self.explore(single.node, worth);
            }
        }
        let lists = if self.options.whole_rows { self.projected_lists() } else { screen.lists };
        for list in lists {
            if !is_singular(&list.path) {
                let wanted = tuning::WANTED[self.screened.min(1)];
                self.add_table(list.worth, wanted, list);
                self.screened += 1;
                continue;
            }
            // A list of one, such as a lone pod, has its columns as the summary.
            for (column, row) in list.columns.iter().zip(list.rows.iter().cycle()) {
                let nodes = (column.read)(row.item).nodes;
                nodes.into_iter().for_each(|it| self.explore(it, column.worth * worth::SUMMARY));
            }
        }
    }

    /// In a projection, the outermost lists whose items have values of their own.
    fn projected_lists(&self) -> Vec<List<'d>> {
        let structure = self.draft.structure;
        let (mut lists, mut pending) = (Vec::new(), vec![structure.outline.profile.root()]);
        while let Some(field) = pending.pop().filter(|_| lists.len() < tuning::MOST_PROJECTED) {
            let is_rows = structure.standing(field).is_collection && has_exact_path(field);
            if is_rows && !leaves(field).is_empty() {
                lists.push(self.whole_list(field));
            } else {
                pending.extend(field.children().rev());
            }
        }
        lists
    }

    fn whole_list(&self, items: Field<'d>) -> List<'d> {
        let list = list_of(self.draft.structure, items, self.most_rows);
        List { worth: 1.0, wants_rest: true, ..with_all_columns(&self.draft, list, items) }
    }

    /// Whether these items are rows in their own right, and not a detail of the items around them.
    pub(super) fn deserves_table(&self, items: Field<'d>) -> bool {
        let standing = self.draft.structure.standing(items);
        let lists = items.parent().map_or(1, |lists| lists.nodes().len());
        let is_long = items.nodes().len() >= lists * tuning::LEAST_IN_INNER_LIST;
        standing.is_collection && (standing.level == 1 || standing.asides == 0 && is_long)
    }

    /// The table of these items, made now if there is none yet and a heading can name them.
    pub(super) fn table_of(&mut self, items: Field<'d>, worth: f32) -> Option<usize> {
        let has_items =
            |table: &Table<'d>| table.list.field.is_some_and(|it| it.id() == items.id());
        self.draft.tables.iter().position(has_items).or_else(|| {
            let has_room = self.growths.len() < tuning::MOST_TABLES;
            (has_room && has_exact_path(items) && !self.options.whole_rows).then(|| {
                let list = list_of(self.draft.structure, items, self.most_rows);
                self.add_table(worth, tuning::WANTED[1], list)
            })
        })
    }

    /// The name of the item around an inner list's items, as a column of theirs.
    pub(super) fn owner_column(&self, items: Field<'d>) -> Option<Column<'d>> {
        let (structure, outline) = (self.draft.structure, self.draft.structure.outline);
        let owners = outline.profile.field(structure.standing(items.parent()?).item);
        let name = self.signals.name_columns(owners).first()?.clone();
        let Source::Path(steps) = name.source else { return None };
        let source = Source::Above(steps.clone());
        let is_plain = !steps.is_empty() && is_singular(&steps);
        let read = move |item: Node<'d>| {
            let above = outline.lineage(item).skip(1).filter(|outer| outer.kind() == Kind::Object);
            let nodes = above.filter_map(|outer| path::follow(outer, &steps)).take(1).collect();
            Cell { nodes, computed: None }
        };
        let (worth, read) = (tuning::OWNER, Rc::new(read));
        is_plain.then(|| Column { alias: None, source, is_name: false, worth, field: None, read })
    }

    /// Adds the item's other fields as columns of little worth, for a large budget.
    pub(super) fn widen(&mut self, table: usize) -> Option<()> {
        let structure = self.draft.structure;
        let known = &mut self.draft.tables[table];
        let items = known.list.field.filter(|_| !known.has_copies())?;
        let columns = &mut known.list.columns;
        let first = columns.len();
        let is_new = |field: &Field<'d>| {
            columns.iter().all(|column| column.field.is_none_or(|it| it.id() != field.id()))
                && field.nodes().len() * 2 > items.nodes().len()
                && field.tally().is_none_or(|values| values.len() > 1)
                && !field.has(Kind::Object)
                && !field.has(Kind::Array)
        };
        let mut spare: Vec<_> = leaves(items).into_iter().filter(is_new).collect();
        spare.truncate(tuning::MOST_COLUMNS.saturating_sub(first));
        for field in spare {
            let worth = tuning::SPARE * worth::of_role(structure.role(field));
            columns.push(Column { worth, is_name: false, ..column_of(structure, items, field) });
        }
        self.push_columns(table, first);
        Some(())
    }
}

/// The list with one column for each value that its items have, in the source's order.
pub(super) fn with_all_columns<'d>(
    draft: &super::Draft<'d>,
    list: List<'d>,
    items: Field<'d>,
) -> List<'d> {
    let mut fields = members(items, usize::MAX);
    fields.truncate(tuning::MOST_COLUMNS);
    let column = |field| Column { worth: 1.0, ..column_of(draft.structure, items, field) };
    List { columns: fields.into_iter().map(column).collect(), ..list }
}

/// The fields with scalars that keys alone lead to, the nearest first.
fn leaves(items: Field<'_>) -> Vec<Field<'_>> {
    let mut fields = members(items, tuning::SPARE_DEPTH);
    fields.retain(|field| {
        [Kind::String, Kind::Number, Kind::Boolean].iter().any(|&it| field.has(it))
    });
    fields.sort_by_key(|field| field.id());
    fields
}

/// The fields at which keys end, in the source's order: all but records.
fn members(items: Field<'_>, depth: usize) -> Vec<Field<'_>> {
    let is_member = |field: &Field<'_>| matches!(field.step(), Step::Key(_) | Step::Place(_));
    let (mut found, mut pending) = (Vec::new(), vec![(items, 0)]);
    while let Some((field, level)) = pending.pop().filter(|_| found.len() < tuning::SEARCHED_FIELDS)
    {
        let is_record = field.children().len() > 0 && field.children().all(|it| is_member(&it));
        if is_record && level < depth && has_exact_path(field) {
            pending.extend(field.children().rev().map(|child| (child, level + 1)));
        } else {
            found.push(field);
        }
    }
    found
}
