//! What is shown, as typed data. It holds no JSON text and no line of a view.
//!
//! Selection writes a log of [`Entry`]s, and a sample is any start of that log.

mod fact;
mod table;
mod text;

use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashMapExt, HashSet};
use jsonfit_core::{Node, NodeId};
use jsonfit_recipe::internal::Cell;
use jsonfit_schema::internal::{Outline, Structure};

pub(crate) use self::fact::{Fact, Statistic};
pub(crate) use self::table::{Table, keys_of};
pub(crate) use self::text::{Excerpt, Texts};
use crate::Offset;

/// One small addition to a sample.
#[derive(Clone)]
pub(crate) enum Entry<'d> {
    /// A scalar is shown, or a container is opened. All its ancestors are too.
    Shown(NodeId),
    /// A shown node has nothing cut.
    Whole(NodeId),
    /// A shown string is cut down to these bytes of its text.
    Gist(NodeId, Rc<[Range<usize>]>),
    /// More of such a string.
    Part(NodeId, Range<usize>),
    /// A shown node is wanted for itself, whether or not it is in a cell.
    Loose(Node<'d>),
    /// What is loose in this node belongs to the summary, even if a row has it.
    Summary(NodeId),
    Row(Row<'d>),
    /// By table, item and column.
    Cell((usize, NodeId, usize), Rc<Cell<'d>>),
    Fact(Rc<Fact<'d>>),
    /// One more key is named among those that are not shown: a table's, or the root's.
    Name(Option<usize>),
    Next(Next<'d>),
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'d> {
    pub(crate) table: usize,
    pub(crate) item: Node<'d>,
    pub(crate) why: Why,
}

/// Why a row was chosen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Why {
    Match,
    Failure,
    /// It was next in its list's order.
    Next,
    Oddity,
}

/// What the hint tells the reader to fetch.
#[derive(Clone)]
pub(crate) enum Next<'d> {
    Node(Node<'d>),
    /// The items whose field has the same value as this one: `(item, value)`.
    Alike(Node<'d>, Node<'d>),
    /// The children of this container, from the first that is not shown.
    Rest(Node<'d>),
    Page(Offset),
    /// This is the last page.
    Nothing,
}

pub(crate) struct Sample<'a, 'd> {
    pub(crate) structure: &'d Structure<'d>,
    pub(crate) outline: &'d Outline<'d>,
    pub(crate) texts: &'d Texts,
    pub(crate) tables: &'a [Table<'d>],
    pub(crate) loose: Vec<Node<'d>>,
    pub(crate) summary: HashSet<NodeId>,
    pub(crate) rows: Vec<Row<'d>>,
    pub(crate) cells: HashMap<(usize, NodeId, usize), &'a Cell<'d>>,
    pub(crate) facts: Vec<&'a Fact<'d>>,
    pub(crate) names: HashMap<Option<usize>, usize>,
    pub(crate) next: Next<'d>,
    /// Ascending.
    shown: Vec<NodeId>,
    whole: HashSet<NodeId>,
    excerpts: HashMap<NodeId, Excerpt>,
}

impl<'a, 'd> Sample<'a, 'd> {
    pub(crate) fn new(
        structure: &'d Structure<'d>,
        texts: &'d Texts,
        tables: &'a [Table<'d>],
        log: &'a [Entry<'d>],
    ) -> Self {
        let cells = log.iter().filter(|entry| matches!(entry, Entry::Cell(..))).count();
        let mut sample = Sample {
            structure,
            outline: structure.outline,
            texts,
            tables,
            loose: Vec::new(),
            summary: HashSet::default(),
            rows: Vec::new(),
            cells: HashMap::with_capacity(cells),
            facts: Vec::new(),
            names: HashMap::default(),
            next: Next::Nothing,
            shown: Vec::with_capacity(log.len() / 2),
            whole: HashSet::default(),
            excerpts: HashMap::default(),
        };
        log.iter().for_each(|entry| sample.add(entry));
        sample.shown.sort_unstable();
        sample.shown.dedup();
        sample
    }

    fn add(&mut self, entry: &'a Entry<'d>) {
        match entry {
            Entry::Shown(id) => self.shown.push(*id),
            Entry::Whole(id) => drop(self.whole.insert(*id)),
            Entry::Gist(id, parts) => self.excerpts.entry(*id).or_default().gist = parts.clone(),
            Entry::Part(id, part) => self.excerpts.entry(*id).or_default().more.push(part.clone()),
            Entry::Loose(node) => self.loose.push(*node),
            Entry::Summary(id) => drop(self.summary.insert(*id)),
            Entry::Row(row) => self.rows.push(*row),
            Entry::Cell(place, cell) => drop(self.cells.insert(*place, cell)),
            Entry::Fact(fact) => self.facts.push(fact),
            Entry::Name(table) => *self.names.entry(*table).or_default() += 1,
            Entry::Next(next) => self.next = next.clone(),
        }
    }

    /// A page shows what it was told to and no more, so that the next one repeats nothing.
    pub(crate) fn is_page(&self) -> bool {
        matches!(self.next, Next::Page(_) | Next::Nothing)
    }

    pub(crate) fn is_shown(&self, id: NodeId) -> bool {
        self.shown.binary_search(&id).is_ok()
    }

    /// Whether this very node was added whole. What is inside it is not marked again.
    pub(crate) fn is_whole(&self, id: NodeId) -> bool {
        self.whole.contains(&id)
    }

    pub(crate) fn is_in_whole(&self, node: Node<'d>) -> bool {
        !self.whole.is_empty() && self.outline.lineage(node).any(|outer| self.is_whole(outer.id()))
    }

    /// The positions of the shown ones among `siblings`, without a look at each.
    pub(crate) fn shown_among(&self, siblings: &[NodeId]) -> impl Iterator<Item = usize> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let first = *siblings.get(from)?;
            let shown = *self.shown.get(self.shown.partition_point(|&id| id < first))?;
            // Whatever is shown before the next shown sibling would be inside one that is shown.
            from += siblings[from..].binary_search(&shown).ok()? + 1;
            Some(from - 1)
        })
    }

    pub(crate) fn excerpt(&self, id: NodeId) -> Option<&Excerpt> {
        self.excerpts.get(&id)
    }
}
