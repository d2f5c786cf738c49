//! A recipe applied to one document: the very nodes that it calls worth showing.
//!
//! A worth runs from 0 (never missed) to 1 (a reader needs it). It says nothing of the price.

use std::borrow::Cow;
use std::rc::Rc;

use jsonfit_core::{Node, NodeId};
use jsonfit_schema::Field;

/// What someone who knows the document would put on one screen.
#[derive(Default)]
pub struct Screen<'d> {
    /// The recipe's name, unless it was inferred.
    pub recipe: Option<String>,
    /// The values that occur once and matter, in the order in which they are shown.
    pub summary: Vec<Single<'d>>,
    /// The most important first. None is empty.
    pub lists: Vec<List<'d>>,
}

/// One value of the summary.
#[derive(Clone, Copy)]
pub struct Single<'d> {
    pub node: Node<'d>,
    /// Whether only the size of this container is wanted.
    pub is_length: bool,
    pub worth: f32,
}

/// One step of a path. Any step goes on into JSON that a string holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Name(String),
    /// Never negative: `[-1]` makes a column [`Source::Picked`].
    Index(usize),
    /// `[*]`: each item or member.
    Each,
    /// `..name`: each member of that name, at any depth.
    Descendant(String),
}

/// The items at one path, as the rows of a table.
pub struct List<'d> {
    /// From the document's root. It matches all of `items` and nothing else.
    pub path: Vec<Segment>,
    /// In the source's order.
    pub items: Cow<'d, [NodeId]>,
    /// The field whose nodes are exactly `items`, if there is one.
    pub field: Option<Field<'d>>,
    /// The best items, the best first: by tier, then by the order. The caller says how many.
    pub rows: Vec<Row<'d>>,
    /// The kinds of item that come first, the most urgent first.
    pub tiers: Vec<Tier>,
    /// Whether the items in no tier are wanted. If not, they still follow in `rows`.
    pub wants_rest: bool,
    /// The order within a tier in words, such as `largest ms first`. `None` is any order.
    pub order: Option<String>,
    /// In the order in which they are shown, the names first.
    pub columns: Vec<Column<'d>>,
    /// The columns whose values are counted over all items.
    pub counts: Vec<Column<'d>>,
    pub worth: f32,
}

/// The items that pass one of a list's `first` filters, and none before it.
pub struct Tier {
    /// A few words for a heading, such as `failed`.
    pub label: String,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub struct Row<'d> {
    pub item: Node<'d>,
    /// An index into [`List::tiers`].
    pub tier: Option<usize>,
    /// How many items have this one's value in every column. It is 1 unless the recipe says equal
    /// rows once, and then the other items are no rows.
    pub copies: usize,
}

#[derive(Clone)]
pub struct Column<'d> {
    /// A clearer name than the path. Each [`Source::Picked`] column has one.
    pub alias: Option<String>,
    pub source: Source,
    /// Whether it says which item a row is.
    pub is_name: bool,
    pub worth: f32,
    /// The field whose nodes are exactly this column's values, at most one to an item, if any is.
    pub field: Option<Field<'d>>,
    /// Reads the column of one item.
    pub read: Rc<dyn Fn(Node<'d>) -> Cell<'d> + 'd>,
}

/// Where a column's values come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// All matches of a path from the item. No step is the item itself.
    Path(Vec<Segment>),
    /// `../name.more`: the same, from the nearest object above the item that has that name.
    Above(Vec<Segment>),
    /// `len(path)`: the cell's one node is the container.
    Length(Vec<Segment>),
    /// Nodes that no plain path names: by a filter, from the end, from other items, or computed.
    Picked,
}

/// Nearly every cell has one node, which then needs no allocation.
pub type Nodes<'d> = smallvec::SmallVec<[Node<'d>; 1]>;

/// One item's value in one column. With no nodes and nothing computed, the item has none.
#[derive(Clone, Default)]
pub struct Cell<'d> {
    /// The values, or those from which it was computed.
    pub nodes: Nodes<'d>,
    pub computed: Option<Computed>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Computed {
    Number(f64),
    /// Such as `1m 12s`, or a test's lines of output joined by line feeds.
    Text(String),
}
