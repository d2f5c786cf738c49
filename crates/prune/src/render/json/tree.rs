//! The output as a tree in which equal values are one node, so that repeats are plain to see.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use jsonfit_core::KeyId;

/// One value of a [`Tree`]. Its children have lesser ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Value<'d> {
    /// A whole scalar, as JSON.
    Scalar(Cow<'d, str>),
    /// A string with parts left out, as JSON.
    Excerpt(String),
    NonFinite(&'d str),
    Array(Vec<Id>),
    /// The items from one index up to another.
    Skip(usize, usize),
    /// Members, and how many more there are.
    Object(Vec<(KeyId, Id)>, usize),
    /// An object of the type so named.
    Cut(&'d str),
    Held(Id),
    Table(Table),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Table {
    pub(super) columns: Vec<Vec<KeyId>>,
    pub(super) each: Template,
    pub(super) rows: Vec<Row>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Row {
    Cells(Vec<Id>),
    /// A marker, or an object written out.
    Other(Id),
}

/// What every list row of a table has besides its cells.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Template {
    pub(super) constants: Vec<(KeyId, Id)>,
    pub(super) nested: Vec<(KeyId, Template)>,
    pub(super) more: More,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum More {
    #[default]
    None,
    Exactly(usize),
    Varies,
}

impl Template {
    pub(super) fn is_empty(&self) -> bool {
        self.constants.is_empty() && self.nested.is_empty() && self.more == More::None
    }

    fn visit(&self, visit: &mut impl FnMut(Option<KeyId>, Id)) {
        self.constants.iter().for_each(|&(key, id)| visit(Some(key), id));
        self.nested.iter().for_each(|(_, inner)| inner.visit(visit));
    }

    fn is_whole(&self) -> bool {
        self.more == More::None && self.nested.iter().all(|(_, inner)| inner.is_whole())
    }
}

impl Value<'_> {
    /// Visits each child, with the key that it stands under.
    pub(super) fn visit(&self, mut visit: impl FnMut(Option<KeyId>, Id)) {
        match self {
            Value::Array(items) => items.iter().for_each(|&id| visit(None, id)),
            Value::Object(members, _) => members.iter().for_each(|&(key, id)| visit(Some(key), id)),
            Value::Held(id) => visit(None, *id),
            Value::Table(table) => {
                table.each.visit(&mut visit);
                for row in &table.rows {
                    match row {
                        Row::Other(id) => visit(None, *id),
                        Row::Cells(cells) => {
                            cells
                                .iter()
                                .zip(&table.columns)
                                .for_each(|(&id, keys)| visit(keys.last().copied(), id));
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

struct Entry<'d> {
    value: Value<'d>,
    hash: u64,
    is_whole: bool,
}

#[derive(Default)]
pub(super) struct Tree<'d> {
    entries: Vec<Entry<'d>>,
    table: HashTable<Id>,
    hasher: foldhash::fast::RandomState,
}

impl<'d> Tree<'d> {
    pub(super) fn add(&mut self, value: Value<'d>) -> Id {
        let mut is_whole = match &value {
            Value::Excerpt(_) | Value::Skip(..) | Value::Cut(_) => false,
            Value::Object(_, more) => *more == 0,
            Value::Table(table) => table.each.is_whole(),
            _ => true,
        };
        value.visit(|_, child| is_whole &= self.is_whole(child));
        let hash = self.hasher.hash_one(&value);
        if let Some(&id) = self.table.find(hash, |&id| *self.get(id) == value) {
            return id;
        }
        let id = Id(self.entries.len() as u32);
        self.entries.push(Entry { value, hash, is_whole });
        self.table.insert_unique(hash, id, |id| self.entries[id.index()].hash);
        id
    }

    pub(super) fn get(&self, id: Id) -> &Value<'d> {
        &self.entries[id.index()].value
    }

    /// Whether nothing in the value is left out. Only then are two that look equal really so.
    pub(super) fn is_whole(&self, id: Id) -> bool {
        self.entries[id.index()].is_whole
    }

    /// Every id, children before parents.
    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + ExactSizeIterator + use<> {
        (0..self.entries.len() as u32).map(Id)
    }
}
