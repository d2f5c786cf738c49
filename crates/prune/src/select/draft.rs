//! What was chosen so far, as a list of entries in the order of choice.
//!
//! A **step** is a few entries that stand or fall together, such as a row with its cells. The
//! **floor** is what is shown whatever the budget, and comes before the first step.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet, HashSetExt};
use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_schema::FieldId;
use jsonfit_schema::internal::Structure;
use jsonfit_text::internal::Peers;

use super::offer::Offer;
use crate::sample::{Entry, Sample, Table, Texts};
use crate::tuning::{Prices, size};

pub(super) type Gist = Option<Rc<[Range<usize>]>>;

pub(crate) struct Draft<'d> {
    pub(crate) structure: &'d Structure<'d>,
    pub(super) prices: Prices,
    pub(super) texts: &'d Texts,
    pub(super) tables: Vec<Table<'d>>,
    /// Nothing is weighed further than this many bytes, since it could not fit.
    pub(super) hopeless: usize,
    log: Vec<Entry<'d>>,
    /// After each step: the length of the log, and the price of all of it. The first is the floor.
    steps: Vec<(usize, f32)>,
    pub(super) shown: HashSet<NodeId>,
    /// The nodes whose value or size can be read.
    said: HashSet<NodeId>,
    /// The short scalars among those, with their field and with their item.
    by_field: HashSet<(FieldId, &'d str)>,
    by_item: HashSet<(NodeId, &'d str)>,
    /// The starts of the long ones, each with the first to have it.
    texts_said: HashMap<&'d str, NodeId>,
    rows: HashSet<(usize, NodeId)>,
    pub(super) items: HashSet<NodeId>,
    pub(super) headed: HashSet<usize>,
    pub(super) gists: RefCell<HashMap<NodeId, Gist>>,
    /// By table and column.
    pub(super) peers: RefCell<HashMap<(usize, usize), Peers<'d>>>,
}

impl<'d> Draft<'d> {
    pub(crate) fn new(
        structure: &'d Structure<'d>,
        texts: &'d Texts,
        prices: Prices,
        budget: usize,
    ) -> Self {
        let values = (budget / size::TOKENS_PER_VALUE).min(structure.outline.document.node_ids());
        Draft {
            structure,
            texts,
            prices,
            tables: Vec::new(),
            hopeless: budget.saturating_mul(size::HOPELESS_BYTES_PER_TOKEN),
            log: Vec::with_capacity(2 * values),
            steps: vec![(0, 0.0)],
            shown: HashSet::with_capacity(values),
            said: HashSet::with_capacity(values),
            by_field: HashSet::with_capacity(values),
            by_item: HashSet::with_capacity(values),
            texts_said: HashMap::default(),
            rows: HashSet::default(),
            items: HashSet::default(),
            headed: HashSet::default(),
            gists: RefCell::default(),
            peers: RefCell::default(),
        }
    }

    /// The sample after so many steps beyond the floor.
    pub(crate) fn sample(&self, steps: usize) -> Sample<'_, 'd> {
        let log = &self.log[..self.steps[steps].0];
        Sample::new(self.structure, self.texts, &self.tables, log)
    }

    pub(crate) fn steps(&self) -> usize {
        self.steps.len() - 1
    }

    pub(crate) fn price_of(&self, steps: usize) -> f32 {
        self.steps[steps].1
    }

    /// The most steps that this price pays for.
    pub(crate) fn steps_within(&self, price: f32) -> usize {
        self.steps.partition_point(|&(_, spent)| spent <= price).saturating_sub(1)
    }

    /// Adds an offer as one step.
    pub(super) fn take(&mut self, offer: Offer<'d>) {
        if offer.entries.is_empty() {
            return;
        }
        offer.entries.iter().for_each(|entry| self.note(entry));
        self.log.extend(offer.entries);
        self.steps.push((self.log.len(), self.price_of(self.steps()) + offer.price));
    }

    fn note(&mut self, entry: &Entry<'d>) {
        match entry {
            Entry::Shown(id) => drop(self.shown.insert(*id)),
            Entry::Whole(id) => drop(self.said.insert(*id)),
            Entry::Loose(node) => self.say(*node),
            Entry::Cell(_, cell) if cell.computed.is_none() => {
                cell.nodes.iter().take(size::CELL_VALUES).for_each(|&node| self.say(node));
            }
            Entry::Row(row) => {
                self.rows.insert((row.table, row.item.id()));
                self.items.insert(row.item.id());
                self.headed.insert(row.table);
            }
            Entry::Fact(fact) => drop(self.headed.insert(fact.table)),
            _ => {}
        }
    }

    fn say(&mut self, node: Node<'d>) {
        let is_new = self.said.insert(node.id());
        let Some(start) = start_of(node).filter(|_| is_new) else { return };
        if start.len() < node.spelling().len() {
            self.texts_said.entry(start).or_insert(node.id());
            return;
        }
        self.by_field.insert((self.structure.outline.field(node).id(), start));
        if node.kind() == Kind::String {
            self.by_item.insert((self.structure.item(node).id(), start));
        }
    }

    /// Whether the same value is shown already: for this field, under another key of its item or,
    /// if it is a long text, anywhere.
    pub(super) fn is_repeat(&self, node: Node<'d>) -> bool {
        let Some(start) = start_of(node) else { return false };
        if start.len() < node.spelling().len() {
            return self.texts_said.get(start).is_some_and(|&first| first != node.id());
        }
        self.by_field.contains(&(self.structure.outline.field(node).id(), start))
            || node.kind() == Kind::String
                && self.by_item.contains(&(self.structure.item(node).id(), start))
    }

    /// Goes back to the floor.
    pub(super) fn undo_steps(&mut self) {
        self.steps.truncate(1);
        self.log.truncate(self.steps[0].0);
        (self.shown, self.said, self.rows, self.items, self.headed) = Default::default();
        self.log.clone().iter().for_each(|entry| self.note(entry));
    }

    /// Whether no page has been started yet.
    pub(super) fn is_empty(&self) -> bool {
        !matches!(self.log.last(), Some(Entry::Next(_) | Entry::Fact(_)))
    }

    /// Makes all that was taken so far the least that is shown.
    pub(super) fn seal_floor(&mut self) {
        self.steps = vec![(self.log.len(), 0.0)];
    }

    pub(super) fn has_row(&self, table: usize, item: Node<'_>) -> bool {
        self.rows.contains(&(table, item.id()))
    }

    pub(super) fn is_said(&self, node: Node<'_>) -> bool {
        self.said.contains(&node.id())
    }

    /// Whether all of a string is shown already.
    pub(super) fn is_uncut(&self, node: Node<'d>) -> bool {
        self.is_said(node) && self.gists.borrow().get(&node.id()).is_none_or(Option::is_none)
    }

    pub(super) fn keep(&mut self, kept: &[NodeId]) {
        let document = self.structure.outline.document;
        for node in kept.iter().filter_map(|id| document.node_by_index(id.index())) {
            let mut offer = Offer::default();
            self.place(&mut offer, node);
            offer.entries.push(Entry::Whole(node.id()));
            self.take(offer);
        }
    }
}

/// Enough of a scalar's spelling to tell it by.
fn start_of<'d>(node: Node<'d>) -> Option<&'d str> {
    let spelling = Some(node.spelling()).filter(|_| !node.is_container())?;
    Some(&spelling[..spelling.floor_char_boundary(size::CELL_BYTES)])
}
