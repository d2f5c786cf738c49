//! Works out the entries that would show one more thing, and their price.
//!
//! Prices are guesses in tokens. They order the choices, and never prove that anything fits.

use std::ops::Range;
use std::rc::Rc;

use jsonfit_core::terminal::without_controls;
use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_recipe::internal::{Cell, Column, Computed, Nodes, Source};
use jsonfit_schema::Step;
use jsonfit_schema::internal::{Role, weight};
use jsonfit_text::internal::{Peers, gist, is_blob};
use jsonfit_text::rough_tokens;

use super::draft::{Draft, Gist};
use crate::path;
use crate::sample::{Entry, Fact, Row, Statistic};
use crate::tuning::size;

/// Entries that are added together or not at all.
#[derive(Default)]
pub(super) struct Offer<'d> {
    pub(super) entries: Vec<Entry<'d>>,
    pub(super) price: f32,
    /// The part of the price that later rows do not pay again.
    pub(super) once: f32,
    shown: Vec<NodeId>,
    row: Option<NodeId>,
}

impl<'d> Offer<'d> {
    pub(super) fn of(entry: Entry<'d>) -> Self {
        Offer { entries: vec![entry], ..Offer::default() }
    }

    pub(super) fn at(self, price: f32) -> Self {
        Offer { price, ..self }
    }

    /// Whether it shows this value already.
    pub(super) fn has(&self, node: Node<'d>) -> bool {
        self.entries.iter().any(|entry| match entry {
            Entry::Loose(loose) => loose.id() == node.id(),
            Entry::Cell(_, cell) => {
                cell.nodes.iter().take(size::CELL_VALUES).any(|it| it.id() == node.id())
            }
            _ => false,
        })
    }
}

impl<'d> Draft<'d> {
    /// A value on its own: a scalar, the gist of a long text, a small container, or a larger
    /// one's size.
    pub(super) fn loose(&self, offer: &mut Offer<'d>, node: Node<'d>) {
        if !self.is_said(node) {
            self.place(offer, node);
            self.value(offer, node, None, size::LINE_BYTES);
        }
    }

    /// All of a node.
    pub(super) fn whole(&self, offer: &mut Offer<'d>, node: Node<'d>) {
        self.place(offer, node);
        offer.entries.push(Entry::Whole(node.id()));
        let price = match weight([node], self.hopeless) {
            Some(_) if node.is_container() => rough_tokens(&node.minified()),
            Some(_) => rough_tokens(node.spelling()),
            None => self.hopeless as f32,
        };
        offer.price += price * self.prices.value + self.indent(node) * node.size() as f32;
    }

    /// A row with all of its item.
    pub(super) fn whole_row(&self, offer: &mut Offer<'d>, row: Row<'d>) {
        if self.has_row(row.table, row.item) {
            return;
        }
        self.row(offer, row, &[]);
        let before = offer.price;
        self.whole(offer, row.item);
        offer.price = before + (offer.price - before) * self.prices.whole_row;
        for (at, column) in self.tables[row.table].list.columns.iter().enumerate() {
            let cell = Rc::new((column.read)(row.item));
            offer.entries.push(Entry::Cell((row.table, row.item.id(), at), cell));
        }
    }

    /// More of a string.
    pub(super) fn part(&self, offer: &mut Offer<'d>, node: Node<'d>, part: Range<usize>) {
        if !self.is_said(node) {
            self.place(offer, node);
        } else if let Some(gist) = self.gists.borrow().get(&node.id()) {
            let has =
                |it: &Range<usize>| it.start <= part.start && part.end <= it.end + size::TEXT_GAP;
            if gist.as_ref().is_none_or(|parts| parts.iter().any(has)) {
                return;
            }
        }
        offer.price += rough_tokens(&self.texts.of(node)[part.clone()]) + self.prices.piece;
        offer.entries.extend([Entry::Part(node.id(), part), Entry::Loose(node)]);
    }

    /// A row with its cells in `columns`.
    pub(super) fn row(&self, offer: &mut Offer<'d>, row: Row<'d>, columns: &[usize]) {
        if self.has_row(row.table, row.item) {
            return;
        }
        self.heading(offer, row.table, columns);
        self.open(offer, row.item, None);
        let at = if self.prices.is_view { row.item.key() } else { None };
        offer.price += self.prices.row + at.map_or(0.0, |key| rough_tokens(key.escaped()));
        offer.row = Some(row.item.id());
        offer.entries.reserve(2 * columns.len() + 1);
        offer.shown.reserve(columns.len());
        offer.entries.push(Entry::Row(row));
        columns.iter().for_each(|&column| self.cell(offer, row.table, row.item, column));
    }

    pub(super) fn cell(&self, offer: &mut Offer<'d>, table: usize, item: Node<'d>, at: usize) {
        let list = &self.tables[table].list;
        let column = &list.columns[at];
        let cell = (column.read)(item);
        let is_length = matches!(column.source, Source::Length(_));
        let shown = &cell.nodes[..cell.nodes.len().min(size::CELL_VALUES)];
        offer.price += self.prices.cell;
        if let Some(computed) = &cell.computed {
            let cell = self.computed(offer, item, &cell, computed);
            return offer.entries.push(Entry::Cell((table, item.id(), at), Rc::new(cell)));
        } else if !is_length && shown.iter().any(|&node| is_large(node)) {
            // No cell has room for it, so its first scalars stand on their own.
            let scalars = shown[0].subtree().take(size::SEARCHED_NODES);
            let scalars = scalars.filter(|node| !node.is_container()).take(size::CELL_VALUES);
            return scalars.for_each(|node| self.loose(offer, node));
        }
        for &node in shown {
            self.open(offer, node, Some(item));
            if is_length {
                offer.price += self.prices.length;
            } else {
                self.value(offer, node, Some((table, at)), size::CELL_BYTES);
            }
        }
        offer.entries.push(Entry::Cell((table, item.id(), at), Rc::new(cell)));
    }

    /// What a value under a row costs.
    pub(super) fn price_of_line(&self, node: Node<'d>) -> f32 {
        let mut offer = Offer::default();
        self.value(&mut offer, node, None, size::LINE_BYTES);
        offer.price + self.prices.line
    }

    /// What a column's name costs.
    pub(super) fn header(&self, column: &Column<'d>) -> f32 {
        let steps = match &column.source {
            Source::Path(steps) | Source::Above(steps) | Source::Length(steps) => steps.len(),
            Source::Picked => 1,
        };
        self.prices.header * (1 + steps) as f32
    }

    pub(super) fn fact(&self, offer: &mut Offer<'d>, fact: Rc<Fact<'d>>) {
        self.heading(offer, fact.table, &[]);
        let number = |node: &Node<'d>| rough_tokens(node.spelling()) + self.prices.count;
        offer.price += self.prices.fact + self.header(&fact.column);
        offer.price += match &fact.statistic {
            Statistic::Counts { listed, .. } => listed.iter().map(|(it, _)| number(it)).sum(),
            Statistic::Range { min, median, max } => [min, median, max].map(number).iter().sum(),
            Statistic::Presence { .. } => 2.0 * self.prices.count,
        };
        offer.entries.push(Entry::Fact(fact));
    }

    fn heading(&self, offer: &mut Offer<'d>, table: usize, columns: &[usize]) {
        if !self.headed.contains(&table) {
            let list = &self.tables[table].list;
            let path = rough_tokens(&path::for_view(&list.path)) * self.prices.path;
            let headers: f32 = columns.iter().map(|&at| self.header(&list.columns[at])).sum();
            offer.once = self.prices.heading + path + headers;
            offer.price += offer.once;
        }
    }

    /// A view says what was computed, and JSON the values that it was computed from.
    fn computed(
        &self,
        offer: &mut Offer<'d>,
        item: Node<'d>,
        cell: &Cell<'d>,
        computed: &Computed,
    ) -> Cell<'d> {
        let said = match computed {
            Computed::Text(text) => {
                crate::render::shortened(&without_controls(text), size::GATHERED_BYTES)
            }
            Computed::Number(number) => number.to_string(),
        };
        if self.prices.is_view {
            offer.price += rough_tokens(&said);
        } else {
            let is_few = cell.nodes.len() <= size::CELL_VALUES;
            let is_said = |node: &&Node<'d>| {
                is_few || node.as_str().is_some_and(|text| said.contains(text.trim()))
            };
            for &node in cell.nodes.iter().filter(is_said).take(size::CELL_VALUES) {
                self.open(offer, node, Some(item));
                self.value(offer, node, None, size::CELL_BYTES);
            }
        }
        let computed = match computed {
            Computed::Text(_) => Computed::Text(said),
            Computed::Number(_) => computed.clone(),
        };
        Cell { nodes: Nodes::new(), computed: Some(computed) }
    }

    /// Pays for the way to a node that is in no cell.
    pub(super) fn place(&self, offer: &mut Offer<'d>, node: Node<'d>) {
        self.open(offer, node, None);
        let is_row = |id: NodeId| self.items.contains(&id) || offer.row == Some(id);
        let steps = self.structure.outline.lineage(node).take_while(|it| !is_row(it.id()));
        let step = |node: Node<'d>| node.key().map_or(2.0, |key| rough_tokens(key.escaped()));
        if self.prices.path > 0.0 {
            offer.price += steps.map(step).sum::<f32>() * self.prices.path;
        }
        offer.price += self.prices.line;
        offer.entries.push(Entry::Loose(node));
    }

    /// Shows a node and its ancestors. Those inside `row` have their keys in a table's head.
    fn open(&self, offer: &mut Offer<'d>, node: Node<'d>, row: Option<Node<'d>>) {
        let outline = self.structure.outline;
        let share = if row.is_some() { self.prices.key_in_row } else { 1.0 };
        for outer in outline.lineage(node) {
            let id = outer.id();
            if self.shown.contains(&id)
                || row.is_some_and(|row| row.id() == id)
                || offer.shown.iter().rev().take(size::SEARCHED_NODES).any(|&it| it == id)
            {
                return;
            }
            offer.shown.push(id);
            offer.entries.push(Entry::Shown(id));
            if self.prices.is_view {
                continue;
            }
            let field = outline.field(outer);
            let key = outer.key().map_or(0.0, |key| rough_tokens(key.escaped()) + 1.0);
            let frame = if outer.is_container() { self.prices.container } else { 0.0 };
            offer.price += self.indent(outer);
            offer.price += match field.step() {
                Step::Items | Step::Place(_) if self.prices.is_bare => self.inseparable(outer),
                _ if self.prices.is_bare => 0.0,
                Step::Items => {
                    let before = field.nodes().partition_point(|&it| it < id).checked_sub(1);
                    let touches = before.is_none_or(|at| self.shown.contains(&field.nodes()[at]));
                    frame * self.prices.key_in_row + if touches { 0.0 } else { self.prices.gap }
                }
                Step::Entries => key + frame,
                _ => (key + frame) * share,
            };
        }
    }

    /// The bare form shows an item with all that is in no array of its own.
    fn inseparable(&self, item: Node<'d>) -> f32 {
        let (mut price, mut pending) = (self.prices.gap, vec![item]);
        while let Some(node) = pending.pop().filter(|_| price < self.hopeless as f32) {
            price += node.key().map_or(0.0, |key| rough_tokens(key.escaped()) + 1.0);
            match node.kind() {
                Kind::Array if node.children().nth(1).is_some() => price += self.prices.gap,
                Kind::Array | Kind::Object => pending.extend(node.children()),
                _ => price += rough_tokens(node.spelling()) + 1.0,
            }
        }
        price
    }

    fn indent(&self, node: Node<'d>) -> f32 {
        if self.prices.indent == 0.0 {
            return 0.0;
        }
        1.0 + self.prices.indent * self.structure.outline.lineage(node).count() as f32
    }

    fn value(
        &self,
        offer: &mut Offer<'d>,
        node: Node<'d>,
        column: Option<(usize, usize)>,
        most: usize,
    ) {
        let price = if is_large(node) {
            self.prices.length
        } else if node.is_container() {
            offer.entries.push(Entry::Whole(node.id()));
            rough_tokens(&node.minified())
        } else if let Some(parts) = self.gist(node, column, most) {
            let text = self.texts.of(node);
            let price = |part: &Range<usize>| rough_tokens(&text[part.clone()]) + self.prices.cut;
            offer.entries.push(Entry::Gist(node.id(), parts.clone()));
            parts.iter().map(price).sum()
        } else {
            rough_tokens(node.escaped().unwrap_or(node.spelling()))
        };
        offer.price += price * self.prices.value;
    }

    /// The parts that stand for a string of more than `most` bytes. They are chosen once, and in
    /// a table's `column` they are those that differ from the other rows.
    fn gist(&self, node: Node<'d>, column: Option<(usize, usize)>, most: usize) -> Gist {
        if !is_long(node, size::CELL_BYTES) {
            return None;
        }
        let choose = || {
            let text = self.texts.of(node);
            // A cursor is useless unless it is whole.
            let is_cursor = self.structure.role(self.structure.outline.field(node)) == Role::Cursor;
            if text.len() <= if is_cursor { size::CURSOR_BYTES } else { most + size::TEXT_GAP } {
                return None;
            } else if is_blob(text) {
                return Some(
                    std::iter::once(0..text.floor_char_boundary(size::BLOB_BYTES)).collect(),
                );
            }
            let mut known = self.peers.borrow_mut();
            let peers = column.map(|it| &*known.entry(it).or_insert_with(|| self.peers_in(it)));
            Some(gist(text, peers.unwrap_or(&Peers::default()), most).into())
        };
        self.gists.borrow_mut().entry(node.id()).or_insert_with(choose).clone()
    }

    fn peers_in(&self, (table, at): (usize, usize)) -> Peers<'d> {
        let list = &self.tables[table].list;
        let cells = list.rows.iter().take(size::PEERS).map(|row| (list.columns[at].read)(row.item));
        Peers::new(cells.filter_map(|cell| Some(self.texts.of(*cell.nodes.first()?))))
    }
}

/// Whether a container is too large to stand whole as one value.
pub(super) fn is_large(node: Node<'_>) -> bool {
    node.is_container()
        && (node.size() > size::SMALL_BYTES / 2 || weight([node], size::SMALL_BYTES).is_none())
}

fn is_long(node: Node<'_>, most: usize) -> bool {
    node.escaped().is_some_and(|text| text.len() > most)
}
