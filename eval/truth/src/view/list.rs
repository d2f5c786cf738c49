//! A list of a view: its heading, its columns, and its rows with their addresses.

use std::collections::HashMap;

use jsonfit_core::Node;

use super::field::{Field, Source, member};
use super::section::Section;
use super::statistics::{self, times};
use super::value::{Value, cells, check_cell, split, split_once};
use crate::Shown;
use crate::path::{Path, Selector, count};
use crate::untrue::{Result, require, start, untrue};

pub(super) struct List<'d> {
    heading: String,
    pub(super) path: Path,
    pub(super) section: Section<'d>,
    /// The K of `K of N`.
    stated_rows: usize,
    /// `None` above the line `at | …`.
    columns: Option<Vec<Field>>,
    /// By column, what a leading `…` stands for.
    prefixes: HashMap<String, String>,
    /// The `where` line in force.
    conditions: Vec<(Field, String)>,
    rows: Vec<Node<'d>>,
}

impl<'d> List<'d> {
    /// Reads `PATH: K of N, …`.
    pub(super) fn open(heading: &str, root: Node<'d>) -> Result<Self> {
        let parts = Path::take(heading).and_then(|(path, rest)| {
            let (rows, items) = rest.strip_prefix(": ")?.split(',').next()?.split_once(" of ")?;
            Some((path, count(rows)?, count(items)?))
        });
        let (path, stated_rows, size) = parts.ok_or_else(|| untrue!("wanted `PATH: K of N`"))?;
        let items = path.select(root);
        require!(items.len() == size, "there are {} items", items.len());
        Ok(List {
            heading: start(heading).to_owned(),
            path,
            section: Section::new(items),
            stated_rows,
            columns: None,
            prefixes: HashMap::new(),
            conditions: Vec::new(),
            rows: Vec::new(),
        })
    }

    pub(super) fn read(&mut self, line: &str, source: &Source<'d>, shown: &mut Shown) -> Result {
        if self.columns.is_none() {
            return match line
                .strip_prefix("at")
                .filter(|rest| rest.is_empty() || rest.starts_with(" |"))
            {
                Some(columns) => self.read_columns(columns),
                None => {
                    let (field, stated) = member(line)?;
                    self.section.mention(&field);
                    statistics::check(&field, stated, self, source, shown)
                }
            };
        }
        if line == "otherwise" {
            self.conditions.clear();
        } else if let Some(conditions) = line.strip_prefix("where ") {
            self.read_conditions(conditions)?;
        } else if let Some(more) = line.strip_prefix("  ") {
            let row = *self.rows.last().ok_or_else(|| untrue!("no row is above it"))?;
            let (field, cell) = member(more)?;
            self.section.mention(&field);
            check_cell(&field, cell, None, row, source, shown)?;
        } else if let Some((field, prefix)) = Field::take(line)
            .ok()
            .and_then(|(field, rest)| Some((field, rest.strip_prefix(" starts with: ")?)))
        {
            require!(
                self.columns.iter().flatten().any(|column| *column == field),
                "no such column"
            );
            self.prefixes.insert(field.text, Value::parse(prefix, None)?.text().to_owned());
        } else {
            self.read_row(line, source, shown)?;
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result {
        let (heading, rows) = (&self.heading, self.rows.len());
        require!(rows == self.stated_rows, "`{heading}`: {rows} rows follow");
        self.section.finish().map_err(|fault| fault.within(format_args!("`{heading}`")))
    }

    fn read_columns(&mut self, mut rest: &str) -> Result {
        let mut columns = Vec::new();
        while !rest.is_empty() {
            let column;
            (column, rest) =
                Field::take(rest.strip_prefix(" | ").ok_or_else(|| untrue!("wanted ` | `"))?)?;
            self.section.mention(&column);
            columns.push(column);
        }
        self.columns = Some(columns);
        Ok(())
    }

    fn read_conditions(&mut self, line: &str) -> Result {
        self.conditions.clear();
        let mut next = Some(line);
        while let Some(condition) = next {
            let (field, rest) = member(condition)?;
            let cell;
            (cell, next) = split_once(rest, " | ");
            self.conditions.push((field, cell.to_owned()));
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str, source: &Source<'d>, shown: &mut Shown) -> Result {
        // A whole path may have a `|` or a `"` in a name, so splitting starts after it.
        let after_path = Path::take(line).filter(|_| self.path.descends());
        let skipped = after_path.map_or(0, |(_, rest)| line.len() - rest.len());
        let (first, rest) = split_once(&line[skipped..], "|");
        let first = line[..skipped + first.len()].trim_end_matches(' ');
        let (address, equals) = times(first).map_or((first, None), |(at, n)| (at, Some(n)));

        let row = self.item_at(address, source)?;
        require!(self.rows.iter().all(|earlier| earlier.id() != row.id()), "the row stands twice");
        self.rows.push(row);
        if row.key().is_some() {
            shown.add_key(row);
        }

        let (columns, cells) =
            (self.columns.as_deref().unwrap_or_default(), rest.map(cells).unwrap_or_default());
        require!(
            cells.len() == columns.len(),
            "{} cells for {} columns",
            cells.len(),
            columns.len()
        );
        for (column, cell) in columns.iter().zip(cells) {
            let prefix = self.prefixes.get(&column.text).map(String::as_str);
            check_cell(column, cell, prefix, row, source, shown)?;
        }
        for (field, cell) in &self.conditions {
            self.section.mention(field);
            check_cell(field, cell, None, row, source, shown).map_err(|e| e.within("`where`"))?;
        }
        equals.map_or(Ok(()), |stated| self.check_equals(row, stated, source))
    }

    /// `AT ×N`: so many items have this row's values, in the columns and under the `where`.
    fn check_equals(&self, row: Node<'d>, stated: usize, source: &Source<'d>) -> Result {
        let conditions = self.conditions.iter().map(|(field, _)| field);
        let mut equals = self.section.items.clone();
        for field in self.columns.iter().flatten().chain(conditions) {
            let values = |item| {
                let matches = field.matches(item, source).ok()?;
                Some(matches.into_iter().map(Value::of).collect::<Vec<_>>())
            };
            let own = values(row);
            equals.retain(|item| values(*item) == own);
        }
        require!(equals.len() == stated, "{} items have these values", equals.len());
        Ok(())
    }

    /// The item that an `AT` names.
    pub(super) fn item_at(&self, address: &str, source: &Source<'d>) -> Result<Node<'d>> {
        let path = if self.path.descends() {
            let whole =
                Path::take(address).filter(|(path, rest)| rest.is_empty() && !path.is_plural());
            whole.ok_or_else(|| untrue!("`{}` is not a whole path", start(address)))?.0
        } else if self.path.wildcards() == 0 {
            self.path.clone()
        } else {
            let places = split(address, ",").into_iter().map(place).collect::<Result<Vec<_>>>()?;
            require!(places.len() == self.path.wildcards(), "the address does not fill each `[*]`");
            self.path.filled(places)
        };
        let is_item =
            |node: &Node<'d>| self.section.items.iter().any(|item| item.id() == node.id());
        let item = path.select(source.root).pop().filter(is_item);
        item.ok_or_else(|| untrue!("there is no item at {}", start(address)))
    }
}

/// One index or key of an address.
fn place(written: &str) -> Result<Selector> {
    if let Some(index) = count(written) {
        return Ok(Selector::Index(index));
    }
    let misleads = written.contains(' ')
        || written.starts_with(['>', '#'])
        || ["where", "otherwise"].contains(&written);
    match Value::parse(written, None)? {
        Value::Text(key) if written.starts_with('"') || !misleads => {
            Ok(Selector::Name(key.into_owned()))
        }
        _ => Err(untrue!("the key `{}` must be quoted", start(written))),
    }
}
