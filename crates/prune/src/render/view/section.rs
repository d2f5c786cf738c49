//! One list of a view: its heading, its statistics, and its rows.

use jsonfit_core::Node;
use jsonfit_recipe::internal::{Cell, Column, Segment, Source, is_singular, route};

use super::View;
use super::grid::{Grid, Strip};
use super::lines::{Named, listed};
use super::value::Value;
use crate::path;
use crate::render::marker::Extent;
use crate::sample::{Fact, Row, Statistic, Table, Why};
use crate::tuning::{layout::ROWS_PER_SPARSE_CELL, size::CELL_VALUES};

impl<'d> View<'_, 'd> {
    pub(super) fn section(&mut self, at: usize) {
        let (sample, table) = (self.sample, &self.sample.tables[at]);
        let mut rows: Vec<_> = sample.rows.iter().copied().filter(|row| row.table == at).collect();
        if !sample.is_page() {
            rows.sort_by_key(|row| place(table, row));
        }
        let path = path::for_view(&self.in_source(table.list.path.clone()));
        let how = how_chosen(table, &rows, sample.is_page());
        self.line(&format!("## {path}: {} of {}{how}", rows.len(), table.list.items.len()));

        let mut named = Named::default();
        for fact in sample.facts.iter().filter(|fact| fact.table == at) {
            self.statistic(fact, &mut named);
        }
        if !rows.is_empty() {
            self.explain("\"at\" fills each [*]");
            self.rows(at, &rows, &mut named);
        }
        self.also(table.keys(sample.structure), &named, Some(at));
    }

    fn statistic(&mut self, fact: &Fact<'d>, named: &mut Named) {
        let (sample, table) = (self.sample, &self.sample.tables[fact.table]);
        let parts = match fact.statistic {
            Statistic::Counts { ref listed, unlisted, missing } => {
                let spelled = |value| Value::of(sample, value, Extent::All).spelled().into_owned();
                let counts = listed.iter().map(|&(value, n)| format!("{} ×{n}", spelled(value)));
                let missing = (missing > 0).then(|| format!("(missing) ×{missing}"));
                let unlisted = (unlisted > 0).then(|| format!("+{unlisted} values"));
                counts.chain(missing).chain(unlisted).collect()
            }
            Statistic::Range { min, median, max } => {
                let number = |node: Node<'d>| node.minified().replace('"', "");
                let owner = |node| sample.outline.lineage(node).find(|&item| table.has(item));
                let at =
                    |node| owner(node).map(|item| format!(" at {}", self.at(fact.table, item)));
                let is_row =
                    |item: Node<'d>| sample.rows.iter().any(|row| row.item.id() == item.id());
                let least_at = at(min).filter(|_| owner(min).is_some_and(is_row));
                vec![
                    format!("min {}{}", number(min), least_at.unwrap_or_default()),
                    format!("median {}", number(median)),
                    format!("max {}{}", number(max), at(max).unwrap_or_default()),
                ]
            }
            Statistic::Presence { .. } => return,
        };
        let label = self.column_label(&fact.column, None, named);
        self.line(&format!("{label}: {}", parts.join(" | ")));
    }

    fn rows(&mut self, at: usize, rows: &[Row<'d>], named: &mut Named) {
        let (sample, table) = (self.sample, &self.sample.tables[at]);
        let cell = |row: &Row<'d>, column| sample.cells.get(&(at, row.item.id(), column)).copied();
        let (mut grid, mut others) = (Grid::default(), Vec::from_iter(0..table.list.columns.len()));
        for (index, column) in table.list.columns.iter().enumerate() {
            // A column that is unfinished, nearly empty, or needs several lines, stands under each row.
            let Some(cells) = rows.iter().map(|row| cell(row, index)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let values: Vec<_> = cells.iter().map(|cell| self.cell(column, cell)).collect();
            let is_tall = |(cell, value): (&&Cell<'d>, &Option<Value<'d>>)| {
                cell.computed.is_some() && value.as_ref().is_some_and(Value::has_lines)
            };
            let filled = values.iter().flatten().count();
            let is_sparse = filled * ROWS_PER_SPARSE_CELL <= rows.len() && !column.is_name;
            if filled > 0 && !is_sparse && !cells.iter().zip(&values).any(is_tall) {
                let path = self.common_path(column, rows, &cells);
                let label = self.column_label(column, path, named);
                grid.strips.push(Strip {
                    label,
                    values,
                    may_lift: !column.is_name && !table.has_copies(),
                });
                others.retain(|&other| other != index);
            }
        }
        let copies = |row: &Row<'d>| table.rank(row.item).map_or(1, |(_, ranked)| ranked.copies);
        // `×N` claims that N items have the very values that the row shows, and no others do.
        let is_exact = others.is_empty()
            && table.list.columns.iter().all(|column| column.source != Source::Picked);
        if !is_exact && rows.iter().any(|row| copies(row) > 1) {
            let values = rows.iter().map(|row| Some(Value::number(copies(row)))).collect();
            grid.strips.push(Strip { label: "=copies".to_owned(), values, may_lift: false });
        }

        let (head, lines) = grid.lay_out(rows.len());
        head.iter().for_each(|line| self.line(line));
        for (row, (condition, cells)) in rows.iter().zip(lines) {
            condition.into_iter().for_each(|line| self.line(&line));
            let times = (is_exact && copies(row) > 1).then(|| format!(" ×{}", copies(row)));
            let place = self.at(at, row.item);
            self.out.extend([&place, &times.unwrap_or_default(), &cells, "\n"]);

            let loose = self.loose.remove(&Some(row.item.id())).unwrap_or_default();
            if loose.is_empty() && others.iter().all(|&index| cell(row, index).is_none()) {
                continue;
            }
            let mut said = Vec::new();
            for (index, column) in table.list.columns.iter().enumerate() {
                let Some(cell) = cell(row, index) else { continue };
                if !matches!(column.source, Source::Length(_)) || !sample.is_in_whole(row.item) {
                    let nodes = cell.nodes.iter().take(self.most_values(cell));
                    said.extend(nodes.map(|it| it.id()));
                }
                if others.contains(&index)
                    && let Some(value) = self.cell(column, cell)
                {
                    let path = self.common_path(column, &[*row], &[cell]);
                    let label = self.column_label(column, path, named);
                    self.member(row.item, &label, &value);
                }
            }
            self.lines(row.item, &loose, &said, named);
        }
    }

    fn cell(&self, column: &Column<'d>, cell: &Cell<'d>) -> Option<Value<'d>> {
        if let Some(computed) = &cell.computed {
            return Some(Value::computed(computed));
        }
        let value = |&node: &Node<'d>| match column.source {
            Source::Length(_) => {
                Value::number(self.sample.outline.children(node.held().unwrap_or(node)).len())
            }
            _ => Value::of(self.sample, node, self.extent(node)),
        };
        let mut values = cell.nodes.iter().take(self.most_values(cell)).map(value);
        let is_plural = match &column.source {
            Source::Path(steps) | Source::Above(steps) | Source::Length(steps) => {
                !is_singular(steps)
            }
            Source::Picked => values.len() > 1,
        };
        if is_plural && values.len() > 0 {
            Some(Value::Other(listed(&Vec::from_iter(values), cell.nodes.len()).into()))
        } else {
            values.next_back()
        }
    }

    fn most_values(&self, cell: &Cell<'d>) -> usize {
        let is_whole =
            cell.nodes.len() > CELL_VALUES && self.sample.is_in_whole(cell.nodes[CELL_VALUES]);
        if is_whole { usize::MAX } else { CELL_VALUES }
    }

    /// A cell has all that is shown of a text, unless that has grown to several lines.
    pub(super) fn extent(&self, node: Node<'d>) -> Extent {
        let excerpt =
            self.sample.excerpt(node.id()).filter(|it| !it.more.is_empty() && !it.gist.is_empty());
        let is_tall =
            excerpt.is_some() && Value::of(self.sample, node, Extent::All).block().is_some();
        if is_tall { Extent::Gist } else { Extent::All }
    }

    /// For a picked column, the plain path that gives just its values in all of these rows.
    fn common_path(
        &self,
        column: &Column<'d>,
        rows: &[Row<'d>],
        cells: &[&Cell<'d>],
    ) -> Option<Vec<Segment>> {
        let (outline, pairs) = (self.sample.outline, || rows.iter().zip(cells));
        let (row, node) = pairs().find_map(|(row, cell)| Some((row, *cell.nodes.first()?)))?;
        let steps = (column.source == Source::Picked).then(|| route(outline, row.item, node))??;
        let is_same = |(row, cell): (&Row<'d>, &&Cell<'d>)| {
            cell.computed.is_none()
                && cell
                    .nodes
                    .iter()
                    .map(|it| it.id())
                    .eq(path::follow(row.item, &steps).map(Node::id))
        };
        pairs().all(is_same).then_some(steps)
    }

    fn column_label(
        &mut self,
        column: &Column<'d>,
        picked: Option<Vec<Segment>>,
        named: &mut Named,
    ) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let alias = column
            .alias
            .as_ref()
            .filter(|it| !it.is_empty())
            .map(|it| it.replace(|c| !is_plain(c), "_"));
        let path = match (&column.source, &picked) {
            (Source::Path(steps), _) | (Source::Picked, Some(steps)) => {
                named.add(steps);
                path::for_view(steps)
            }
            (Source::Length(steps), _) => {
                named.add(steps);
                format!("len({})", path::for_view(steps))
            }
            (Source::Above(steps), _) => {
                self.explain("../x is the parent's x");
                format!("../{}", path::for_view(steps))
            }
            (Source::Picked, None) => return format!("={}", alias.as_deref().unwrap_or("value")),
        };
        alias.map_or(path.clone(), |alias| format!("{alias}={path}"))
    }
}

/// Matches come first, then each tier, then other failures, and then the rest. Each of these is in
/// the list's order, if it has one, and else in the source's.
fn place<'d>(table: &Table<'d>, row: &Row<'d>) -> impl Ord + use<> {
    let (rank, tiers) = (table.rank(row.item), table.list.tiers.len());
    let group = match (row.why, rank.and_then(|(_, ranked)| ranked.tier)) {
        (Why::Match, _) => return (0, 0, None),
        (_, Some(tier)) => 1 + tier,
        (Why::Failure, None) => 1 + tiers,
        _ => 2 + tiers,
    };
    let rank = rank.filter(|_| table.list.order.is_some()).map_or(usize::MAX, |(rank, _)| rank);
    (group, rank, Some(row.item.id()))
}

/// Tells a reader what the hidden rows are like.
fn how_chosen<'d>(table: &Table<'d>, rows: &[Row<'d>], is_page: bool) -> String {
    let list = &table.list;
    let ranked = |row: &Row<'d>| table.rank(row.item);
    let is_untiered = |row: &&Row<'d>| ranked(row).is_none_or(|(_, it)| it.tier.is_none());
    let has = |why| rows.iter().filter(is_untiered).any(|row| row.why == why);
    let mut first = Vec::from_iter(
        rows.iter().any(|row| row.why == Why::Match).then(|| "best matches".to_owned()),
    );
    let tiers = list.tiers.iter().filter(|tier| tier.count > 0 && tier.count < list.items.len());
    first.extend(
        tiers.map(|tier| format!("{} ({})", tier.label.replace(char::is_control, " "), tier.count)),
    );
    first.extend(has(Why::Failure).then(|| "signs of failure".to_owned()));

    if let Some(most_urgent) = first.first_mut() {
        *most_urgent += " first";
    }
    let is_part = rows.len() < list.items.len() && (is_page || has(Why::Next));
    let is_ordered = rows.len() > 1 && rows.iter().any(|row| row.why != Why::Match);
    let order = list.order.as_deref().filter(|_| is_ordered).or(is_part.then_some("in order"));
    first.extend(order.map(|order| order.replace(char::is_control, " ")));
    let mut parts = Vec::from_iter((!first.is_empty()).then(|| first.join(", then ")));
    let is_beyond = |row: &&Row<'d>| ranked(row).is_none_or(|(rank, _)| rank >= rows.len());
    let odd = rows.iter().filter(|row| row.why == Why::Oddity).filter(is_beyond).count();
    parts.extend((odd > 0).then(|| format!("{odd} unusual")));
    if parts.is_empty() || rows.is_empty() {
        String::new()
    } else {
        format!(", {}", parts.join("; "))
    }
}
