//! Applies a recipe to a document, which gives a screen.

mod changes;
mod column;
mod lines;
mod order;
mod rank;
mod reader;
mod tiers;
mod time;
pub(crate) mod walk;

use std::borrow::Cow;
use std::rc::Rc;

use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_schema::Field;
use jsonfit_schema::internal::{Outline, has_exact_path};

pub(crate) use self::order::Version;
pub(crate) use self::reader::has_value;
pub use self::reader::route;
use self::walk::{Walk, field_at, inside, path_between};
use crate::language::{Entry, Path, Table, Term};
use crate::screen::{Cell, Column, List, Segment, Single, Source};
use crate::tuning::WRITTEN;

/// The nodes that a list's columns are read from.
#[derive(Clone)]
pub(crate) struct Items<'d> {
    pub(crate) outline: &'d Outline<'d>,
    /// What `$` stands for: the document that the recipe is about, without its wrapper.
    pub(crate) root: Node<'d>,
    pub(crate) path: Vec<Segment>,
    pub(crate) ids: Cow<'d, [NodeId]>,
    pub(crate) field: Option<Field<'d>>,
}

impl<'d> Items<'d> {
    pub(crate) fn of(outline: &'d Outline<'d>, field: Field<'d>) -> Self {
        let top = outline.profile.root();
        Items {
            outline,
            root: outline.document.node(top.nodes()[0]),
            path: path_between(outline.document, top, field),
            ids: Cow::Borrowed(field.nodes()),
            field: Some(field),
        }
    }

    /// The matches of `path` from each node of `anchor`, unless there are none.
    pub(crate) fn at(
        outline: &'d Outline<'d>,
        anchor: Field<'d>,
        path: &[Segment],
    ) -> Option<Self> {
        let (document, top) = (outline.document, outline.profile.root());
        let (from, whole) = if has_exact_path(anchor) {
            (anchor, path.to_vec())
        } else {
            (top, [&path_between(document, top, anchor), path].concat())
        };
        let (walk, field) = (Walk::plain(&whole, document)?, field_at(document, from, &whole));
        let ids = field.map(|field| Cow::Borrowed(field.nodes())).unwrap_or_else(|| {
            let found = outline.values(from).flat_map(|node| walk.from(node));
            let mut ids = Vec::from_iter(found.map(Node::id));
            ids.sort_unstable();
            Cow::Owned(ids)
        });
        let path = [path_between(document, top, from), whole].concat();
        let root = document.node(anchor.nodes()[0]);
        (!ids.is_empty()).then_some(Items { outline, root, path, ids, field })
    }

    pub(crate) fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'d>> + Clone {
        self.ids.iter().map(|&id| self.outline.document.node(id))
    }

    /// At most `most` of them, evenly spread.
    pub(crate) fn sample(&self, most: usize) -> impl ExactSizeIterator<Item = Node<'d>> + Clone {
        let count = self.ids.len().min(most);
        (0..count).map(move |i| self.outline.document.node(self.ids[i * self.ids.len() / count]))
    }

    /// The columns for which some item has a value, the names first.
    pub(crate) fn columns(&self, table: &Table) -> Vec<Column<'d>> {
        let names = self.columns_of(&table.names).map(|name| Column { is_name: true, ..name });
        names.chain(self.columns_of(&table.fields)).collect()
    }

    pub(crate) fn columns_of(&self, entries: &[Entry]) -> impl Iterator<Item = Column<'d>> {
        entries.iter().flat_map(|entry| column::columns(self, entry))
    }

    /// The column of a path, even if it has only nulls.
    pub(crate) fn plain_column(&self, path: Vec<Segment>) -> Column<'d> {
        let read = reader::reader(self, &Term::Path(Path::Plain(path.clone())));
        Column {
            alias: None,
            field: self.field_at(&path).filter(|_| walk::is_singular(&path)),
            source: Source::Path(path),
            is_name: false,
            worth: WRITTEN.field,
            read: read.unwrap_or_else(|| Rc::new(|_| Cell::default())),
        }
    }

    /// The field whose nodes are exactly the matches of `path` in the items.
    fn field_at(&self, path: &[Segment]) -> Option<Field<'d>> {
        field_at(self.outline.document, self.field?, path)
    }

    /// With no rows wanted, it works out neither tiers nor the order.
    pub(crate) fn list(self, table: &Table, most_rows: usize) -> List<'d> {
        let columns = self.columns(table);
        let counts = self.columns_of(&table.counts).collect();
        let rank::Ranking { rows, tiers, order } = rank::rank(&self, table, &columns, most_rows);
        List {
            path: self.path,
            items: self.ids,
            field: self.field,
            rows,
            wants_rest: !table.drops_rest || tiers.is_empty(),
            tiers,
            order,
            columns,
            counts,
            worth: table.worth,
        }
    }

    /// The values that the lines of a summary have in these nodes.
    pub(crate) fn summary(&self, entries: &[Entry]) -> Vec<Single<'d>> {
        let mut singles: Vec<Single<'d>> = Vec::new();
        for entry in entries {
            let Some(read) = reader::reader(self, &entry.term) else { continue };
            let values = self.nodes().map(&*read).flat_map(|cell| {
                // The only thing that a summary computes is a length.
                let is_length = cell.computed.is_some();
                let is_wanted = move |&node: &Node<'_>| {
                    if is_length { inside(node).is_container() } else { is_value(node) }
                };
                cell.nodes.into_iter().filter(is_wanted).map(move |node| (node, is_length))
            });
            for ((node, is_length), place) in values.take(WRITTEN.summary_matches).zip(0..) {
                if singles.iter().all(|single| single.node.id() != node.id()) {
                    let worth = entry.worth * WRITTEN.next_match.powi(place);
                    singles.push(Single { node, is_length, worth });
                }
            }
        }
        singles
    }
}

/// Null and the empty string stand for no value.
pub(crate) fn is_value(node: Node<'_>) -> bool {
    node.kind() != Kind::Null && node.escaped() != Some("")
}
