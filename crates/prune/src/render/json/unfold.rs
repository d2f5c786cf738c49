//! Reads an output back: to its ref or, if it is lossless, to the source's value.

use foldhash::HashMap;
use jsonfit_core::{Document, Kind, Lineage, Measure, Node, Reader};

use super::{bare, close};
use crate::Error;
use crate::error::MAX_DEPTH;
use crate::render::marker;

/// What an output needs in order to be restored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restoration {
    /// It is a condensate, and the source is stored under this ref.
    Stored(String),
    /// Nothing: it was lossless or plain, and this is its value, minified.
    Value(String),
    /// It is bare, and [`revert`](crate::revert) needs the content under each of these refs.
    Bare(Vec<String>),
}

/// Reads an output of [`prune`](crate::prune) back.
pub fn restoration(output: &Document<'_>) -> Result<Restoration, Error> {
    let root = output.root();
    let Some(reference) = marker::reference(root) else {
        let references: Vec<_> = bare::references(output)?.into_iter().map(str::to_owned).collect();
        return Ok(if references.is_empty() {
            Restoration::Value(root.minified())
        } else {
            Restoration::Bare(references)
        });
    };
    if root.get("v").is_some() {
        return Err(Error::Version);
    } else if let Some(reference) = reference.as_str() {
        return Ok(Restoration::Stored(reference.into_owned()));
    }
    let shared = root
        .get("shared")
        .into_iter()
        .flat_map(Node::children)
        .map(|value| (key(value), value))
        .collect();
    let mut unfolder = Unfolder { shared, out: String::new(), depth: 0 };
    let data = root.get("data").filter(|_| root.get("elided").is_none());
    match data.ok_or(Fault::Incomplete(root)).and_then(|data| unfolder.value(data)) {
        Ok(()) => Ok(Restoration::Value(unfolder.out)),
        Err(Fault::Incomplete(node)) => Err(Error::Incomplete(Lineage::of(output).path(node))),
        Err(Fault::Malformed(node)) => Err(Error::Malformed(Lineage::of(output).path(node))),
        Err(Fault::TooLarge) => Err(Error::TooLarge),
    }
}

enum Fault<'d> {
    Incomplete(Node<'d>),
    Malformed(Node<'d>),
    TooLarge,
}

type Done<'d> = Result<(), Fault<'d>>;

/// One member of a table's list rows.
enum Slot<'d> {
    Cell(usize),
    Constant(Node<'d>),
    Nested(Slots<'d>),
}

#[derive(Default)]
struct Slots<'d> {
    members: Vec<(&'d str, Slot<'d>)>,
    places: HashMap<&'d str, usize>,
}

impl<'d> Slots<'d> {
    /// The slot under `key`, which is `fresh` if there was none.
    fn entry(&mut self, key: &'d str, fresh: Slot<'d>) -> &mut Slot<'d> {
        let place = *self.places.entry(key).or_insert(self.members.len());
        if place == self.members.len() {
            self.members.push((key, fresh));
        }
        &mut self.members[place].1
    }

    fn add_column(&mut self, column: Node<'d>, cell: usize) -> Option<()> {
        let keys: Option<Vec<_>> = if column.kind() == Kind::Array {
            column.children().map(Node::escaped).collect()
        } else {
            column.escaped().map(|key| vec![key])
        };
        let keys = keys.filter(|keys| keys.len() < 64)?;
        let (last, parents) = keys.split_last()?;
        let holder = parents.iter().try_fold(self, |slots, key| {
            match slots.entry(key, Slot::Nested(Slots::default())) {
                Slot::Nested(inner) => Some(inner),
                _ => None,
            }
        })?;
        matches!(holder.entry(last, Slot::Cell(cell)), Slot::Cell(only) if *only == cell)
            .then_some(())
    }

    fn add_constants(&mut self, each: Node<'d>) {
        for member in each.children() {
            if let Slot::Nested(inner) = self.entry(key(member), Slot::Constant(member)) {
                inner.add_constants(member);
            }
        }
    }
}

struct Unfolder<'d> {
    shared: HashMap<&'d str, Node<'d>>,
    out: String,
    depth: usize,
}

impl<'d> Unfolder<'d> {
    fn value(&mut self, node: Node<'d>) -> Done<'d> {
        let node = self.resolved(node)?;
        // Shared values can hold themselves, or double at every level.
        if self.depth > MAX_DEPTH {
            return Err(Fault::Malformed(node));
        } else if self.out.len() > Reader::new().limit(Measure::Bytes) {
            return Err(Fault::TooLarge);
        }
        self.depth += 1;
        match node.children().next().map(key) {
            _ if !node.is_container() => self.scalar(node),
            Some("$cols") => self.table(node),
            Some("$num") => self.non_finite(node),
            _ => self.container(node),
        }?;
        self.depth -= 1;
        Ok(())
    }

    fn resolved(&self, node: Node<'d>) -> Result<Node<'d>, Fault<'d>> {
        match node.children().next().filter(|first| key(*first) == "$same") {
            Some(name) => name
                .escaped()
                .and_then(|name| self.shared.get(name).copied())
                .ok_or(Fault::Malformed(node)),
            None => Ok(node),
        }
    }

    fn scalar(&mut self, node: Node<'d>) -> Done<'d> {
        self.out
            .push_str(&marker::join_look_alikes(&node.minified()).ok_or(Fault::Incomplete(node))?);
        Ok(())
    }

    fn non_finite(&mut self, node: Node<'d>) -> Done<'d> {
        let spelling = node
            .get("$num")
            .and_then(Node::escaped)
            .filter(|text| ["NaN", "Infinity", "-Infinity"].contains(text));
        self.out.push_str(spelling.ok_or(Fault::Malformed(node))?);
        Ok(())
    }

    fn container(&mut self, node: Node<'d>) -> Done<'d> {
        let is_array = node.kind() == Kind::Array;
        self.out.push(if is_array { '[' } else { '{' });
        for child in node.children() {
            if !is_array {
                self.key(key(child), node)?;
            }
            self.value(child)?;
            self.out.push(',');
        }
        close(&mut self.out, if is_array { ']' } else { '}' });
        Ok(())
    }

    fn key(&mut self, written: &str, object: Node<'d>) -> Done<'d> {
        let source_key = marker::source_key(written);
        if source_key == written && marker::is_reserved(written) {
            return Err(Fault::Incomplete(object));
        }
        self.out.extend(["\"", source_key, "\":"]);
        Ok(())
    }

    fn table(&mut self, table: Node<'d>) -> Done<'d> {
        let list = |name| {
            table.get(name).filter(|list| list.kind() == Kind::Array).ok_or(Fault::Malformed(table))
        };
        let mut slots = Slots::default();
        for (cell, column) in list("$cols")?.children().enumerate() {
            slots.add_column(column, cell).ok_or(Fault::Malformed(column))?;
        }
        table.get("$each").into_iter().for_each(|each| slots.add_constants(each));
        let width = list("$cols")?.children().count();
        self.out.push('[');
        for row in list("$rows")?.children() {
            let cells: Vec<_> = row.children().collect();
            match row.kind() {
                Kind::Array if cells.len() == width => self.row(&slots, &cells, row),
                Kind::Object => self.value(row),
                _ => Err(Fault::Malformed(row)),
            }?;
            self.out.push(',');
        }
        close(&mut self.out, ']');
        Ok(())
    }

    fn row(&mut self, slots: &Slots<'d>, cells: &[Node<'d>], row: Node<'d>) -> Done<'d> {
        self.out.push('{');
        self.depth += 1;
        for (key, slot) in &slots.members {
            self.key(key, row)?;
            match slot {
                Slot::Cell(at) => self.value(cells[*at]),
                Slot::Constant(value) => self.value(*value),
                Slot::Nested(inner) => self.row(inner, cells, row),
            }?;
            self.out.push(',');
        }
        self.depth -= 1;
        close(&mut self.out, '}');
        Ok(())
    }
}

fn key(member: Node<'_>) -> &str {
    member.key().map_or("", |key| key.escaped())
}
