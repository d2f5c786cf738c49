//! Grows a table: by a row, by a column, or by a count.

use std::rc::Rc;

use foldhash::HashSet;
use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_recipe::internal::{Column, List, Source};
use jsonfit_schema::internal::is_blank;

use super::offer::Offer;
use super::{Candidate, Selector, Topic};
use crate::sample::{Fact, Row, Statistic, Table, Why};
use crate::tuning::{limit, list as tuning, size::CELL_VALUES, worth};

/// How far one table has grown.
pub(super) struct Growth<'d> {
    worth: f32,
    /// How many rows a reader wants at first.
    wanted: usize,
    /// The place in the list's order of the next row.
    next: usize,
    /// The column that names the item around a row's.
    owner: Option<usize>,
    /// How many of the rows shown are at least as urgent as the next row.
    filling: usize,
    shown: Vec<Node<'d>>,
    is_shown: HashSet<NodeId>,
    active: Vec<usize>,
    /// The rows by which a column is judged, each with its worth: the first few, and standouts.
    judged: Vec<(Node<'d>, f32)>,
    is_judged: HashSet<NodeId>,
    columns: Vec<Tally<'d>>,
}

/// A column's worth and price over the first so many judged rows.
#[derive(Default)]
struct Tally<'d> {
    rows: usize,
    worth: f32,
    price: f32,
    last: Option<&'d str>,
}

impl<'d> Selector<'_, 'd> {
    pub(super) fn add_table(&mut self, worth: f32, wanted: usize, mut list: List<'d>) -> usize {
        let is_above = |column: &Column<'d>| matches!(column.source, Source::Above(_));
        if !self.options.whole_rows && !list.columns.iter().any(is_above) {
            list.columns.extend(list.field.and_then(|items| self.owner_column(items)));
        }
        let owner = list.columns.iter().position(is_above);
        let table = Table::new(list);
        let columns = &table.list.columns;
        // Rows that are equal in some columns only would be counted wrongly.
        let needs_all = table.has_copies() || self.options.whole_rows;
        let is_itself = |at: usize| columns[at].source == Source::Path(Vec::new());
        let mut active: Vec<_> = (0..columns.len())
            .filter(|&at| needs_all || columns[at].is_name || is_itself(at))
            .collect();
        let has_keys = table.list.rows.first().is_some_and(|row| row.item.key().is_some());
        if active.is_empty() && !has_keys && !columns.is_empty() {
            active.push(0);
        }
        let (at, counts) = (self.growths.len(), table.list.counts.clone());
        self.growths.push(Growth {
            worth,
            wanted,
            owner,
            next: 0,
            filling: 0,
            shown: Vec::new(),
            is_shown: HashSet::default(),
            active,
            judged: Vec::new(),
            is_judged: HashSet::default(),
            columns: Vec::new(),
        });
        let (size, ahead) = (table.list.items.len(), table.list.rows.len().min(wanted));
        self.draft.tables.push(table);
        for rank in 0..ahead {
            let item = self.draft.tables[at].list.rows[rank].item;
            self.judge_by(at, item, self.row_worth(at, rank));
        }
        self.push_columns(at, 0);
        self.push(worth * tuning::HOPE, Candidate::Row(at));
        for column in counts.into_iter().filter(|_| size >= tuning::LEAST_COUNTED) {
            let worth = worth * column.worth * worth::COUNT;
            self.push(worth, Candidate::Count(at, Box::new((column, Topic::Counts(None)))));
        }
        at
    }

    /// Queues the columns from `first` on.
    pub(super) fn push_columns(&mut self, table: usize, first: usize) {
        let count = self.draft.tables[table].list.columns.len();
        self.growths[table].columns.resize_with(count, Tally::default);
        for at in first..count {
            if !self.growths[table].active.contains(&at) {
                let best = self.growths[table].judged.iter().map(|it| it.1).fold(0.0, f32::max);
                let worth = self.draft.tables[table].list.columns[at].worth;
                self.push(best * worth * tuning::HOPE, Candidate::Column(table, at));
            }
        }
    }

    fn judge_by(&mut self, table: usize, item: Node<'d>, worth: f32) {
        let growth = &mut self.growths[table];
        if growth.is_judged.insert(item.id()) {
            growth.judged.push((item, worth));
        }
    }

    /// The first few rows are worth about the same. After them the worth drops, and then fades.
    /// In a list with no order, a row that stands out takes the place of an ordinary one.
    fn row_worth(&self, table: usize, rank: usize) -> f32 {
        let (growth, list) = (&self.growths[table], &self.draft.tables[table].list);
        let has_tier = list.rows[rank].tier.is_some();
        let rank = if list.order.is_some() {
            rank
        } else {
            growth.next.max(growth.filling) + rank.saturating_sub(growth.next)
        };
        let by_kind = match (has_tier, list.wants_rest, list.rows[0].tier) {
            (true, ..) => tuning::TIER,
            (_, true, _) => 1.0,
            (_, false, None) => tuning::UNWANTED_BUT_ALONE,
            (_, false, Some(_)) => tuning::UNWANTED,
        };
        let by_rank = if rank < growth.wanted {
            1.0 - tuning::SLOPE * rank as f32
        } else {
            let drop = if has_tier { tuning::LATER_IN_TIER } else { tuning::LATER };
            drop * (growth.wanted as f32 / rank as f32).powf(tuning::FADING)
        };
        growth.worth * by_kind * by_rank
    }

    /// Whether an item is of the tier that the next row is, or of an earlier one.
    fn could_be_next(&self, table: usize, item: Node<'d>) -> bool {
        let (next, table) = (self.growths[table].next, &self.draft.tables[table]);
        let next = table.list.rows.get(next).or(table.list.rows.last()).and_then(|row| row.tier);
        table.tier(item).unwrap_or(usize::MAX) <= next.unwrap_or(usize::MAX)
    }

    /// What a row that was not chosen for its place would be worth in it.
    pub(super) fn ordinary_worth(&self, row: Row<'d>, price: f32) -> f32 {
        let (table, next) = (&self.draft.tables[row.table], self.growths[row.table].next);
        let rank = match table.list.order {
            _ if self.draft.has_row(row.table, row.item) => None,
            Some(_) => table.rank(row.item).map(|(rank, _)| rank),
            None => Some(next).filter(|&it| {
                it < table.list.rows.len() && self.could_be_next(row.table, row.item)
            }),
        };
        rank.map_or(0.0, |rank| self.worth_of_cells(row.table, rank, price))
    }

    fn worth_of_cells(&self, table: usize, rank: usize, price: f32) -> f32 {
        let (list, active) = (&self.draft.tables[table].list, &self.growths[table].active);
        let key = if list.rows[rank].item.key().is_some() { tuning::KEY } else { 0.0 };
        let cells: f32 = active.iter().map(|&at| list.columns[at].worth).sum();
        let bonus = length_bonus(price / (active.len() + 1) as f32);
        self.row_worth(table, rank) * (key + cells).max(tuning::KEY) * bonus
    }

    /// A row with the columns that its table has by now. One that stands out also names its owner.
    pub(super) fn offer_row(&self, offer: &mut Offer<'d>, row: Row<'d>) {
        if self.options.whole_rows {
            self.draft.whole_row(offer, row);
        } else {
            let Growth { active, owner, .. } = &self.growths[row.table];
            match owner.filter(|owner| row.why != Why::Next && !active.contains(owner)) {
                Some(owner) => self.draft.row(offer, row, &[&active[..], &[owner]].concat()),
                None => self.draft.row(offer, row, active),
            }
        }
    }

    pub(super) fn weigh_row(&mut self, table: usize) -> Option<(Offer<'d>, f32)> {
        let list = &self.draft.tables[table].list;
        let growth = &mut self.growths[table];
        while self.draft.has_row(table, list.rows.get(growth.next)?.item) {
            growth.next += 1;
        }
        let (rank, mut offer) = (growth.next, Offer::default());
        let item = list.rows[rank].item;
        self.offer_row(&mut offer, Row { table, item, why: Why::Next });
        let price = offer.price - offer.once * limit::SHARED_HEADING;
        Some((offer, self.worth_of_cells(table, rank, price) / price.max(1.0)))
    }

    pub(super) fn after_next_row(&mut self, table: usize) {
        let rank = self.growths[table].next;
        let (item, worth) =
            (self.draft.tables[table].list.rows[rank].item, self.row_worth(table, rank));
        self.growths[table].next += 1;
        if self.draft.has_row(table, item) {
            self.after_row(table, item, worth, false);
        }
        self.push(worth * tuning::HOPE, Candidate::Row(table));
    }

    pub(super) fn after_row(
        &mut self,
        table: usize,
        item: Node<'d>,
        worth: f32,
        is_standout: bool,
    ) {
        if !self.growths[table].is_shown.insert(item.id()) {
            return;
        }
        self.growths[table].filling += usize::from(self.could_be_next(table, item));
        let was_best = self.growths[table].judged.iter().all(|&(_, other)| other * 2.0 < worth);
        self.growths[table].shown.push(item);
        if is_standout {
            self.judge_by(table, item, worth);
        }
        if was_best {
            self.push_columns(table, 0);
        }
        if !self.options.whole_rows {
            self.push(worth * worth::ROW_DETAIL, Candidate::Inside(item));
        }
        if self.growths[table].shown.len() == 1 {
            self.push_name(Some(table), 0);
            self.push(worth * tuning::SPARE * tuning::HOPE, Candidate::Widen(table));
        }
    }

    /// A value that already stands under its row would cost nothing as a cell, so its column gets cheaper.
    pub(super) fn credit_column(&mut self, row: Row<'d>, value: Node<'d>) {
        let field = self.draft.structure.outline.field(value).id();
        let has_value = |column: &Column<'d>| column.field.is_some_and(|it| it.id() == field);
        if let Some(at) = self.draft.tables[row.table].list.columns.iter().position(has_value) {
            self.growths[row.table].columns[at].price -= self.draft.price_of_line(value);
            self.push(self.growths[row.table].worth.max(1.0), Candidate::Column(row.table, at));
        }
    }

    /// A column is judged by its worth and price in the best rows. The lesser rows that must pay
    /// for it too count only a little, or a long column could never catch up with cheap rows.
    pub(super) fn weigh_column(&mut self, table: usize, at: usize) -> Option<(Offer<'d>, f32)> {
        let (draft, growth) = (&self.draft, &mut self.growths[table]);
        if growth.active.contains(&at) {
            return None;
        }
        let (column, tally) = (&draft.tables[table].list.columns[at], &mut growth.columns[at]);
        for &(item, worth) in &growth.judged[tally.rows..] {
            let mut offer = Offer::default();
            draft.cell(&mut offer, table, item, at);
            let cell = (column.read)(item);
            let spelling =
                cell.nodes.first().filter(|it| !it.is_container()).map(|it| it.spelling());
            let is_repeat =
                spelling.is_some() && std::mem::replace(&mut tally.last, spelling) == spelling;
            tally.price += offer.price * if is_repeat { draft.prices.repeat } else { 1.0 };
            let is_empty = |node: &Node<'d>| {
                is_blank(*node) && node.kind() != Kind::Number && node.kind() != Kind::Boolean
            };
            if cell.computed.is_some() || !cell.nodes.iter().all(is_empty) {
                // A cell lists only its first few values, so one that has forty tells little of them.
                let seen = (CELL_VALUES as f32 / cell.nodes.len() as f32).min(1.0).powi(2);
                let seen = if cell.computed.is_some() { 1.0 } else { seen };
                tally.worth += worth * column.worth * seen * length_bonus(offer.price);
            }
        }
        tally.rows = growth.judged.len();
        let burden = (growth.shown.len() as f32 / tally.rows as f32).max(1.0).powf(tuning::BURDEN);
        (tally.worth > 0.0).then(|| {
            (Offer::default(), tally.worth / burden / (tally.price.max(0.0) + draft.header(column)))
        })
    }

    /// Each cell is a step of its own, so a budget that ends among them is still used up.
    pub(super) fn add_column(&mut self, table: usize, at: usize) {
        self.growths[table].active.push(at);
        let mut header = self.draft.header(&self.draft.tables[table].list.columns[at]);
        for &item in &self.growths[table].shown {
            let mut offer = Offer::default().at(std::mem::take(&mut header));
            self.draft.cell(&mut offer, table, item, at);
            self.draft.take(offer);
        }
        // A wider row may be a better buy than it was.
        self.push(self.growths[table].worth * tuning::HOPE, Candidate::Row(table));
    }

    pub(super) fn count(
        &mut self,
        table: usize,
        column: &Column<'d>,
        topic: Topic<'d>,
        worth: f32,
    ) -> Option<()> {
        let is_stated = column.field.is_some_and(|field| self.stated.contains(&field.id()));
        if self.draft.prices.is_bare || is_stated {
            return None;
        }
        let (document, list) =
            (self.draft.structure.outline.document, &self.draft.tables[table].list);
        let is_view = self.draft.prices.is_view;
        if !is_view && !matches!(column.source, Source::Path(_)) {
            return None;
        }
        let presence = || Statistic::presence(document, list, column).filter(|_| !is_view);
        let statistic = match topic {
            Topic::Counts(None) => Statistic::counts(document, list, column, None),
            Topic::Counts(wanted) => {
                Statistic::counts(document, list, column, wanted).or_else(presence)
            }
            Topic::Range => Statistic::range(document, list, column),
            Topic::Presence => presence(),
        }?;
        // Two lists may reach one field, and it is counted once.
        let field = match &statistic {
            Statistic::Counts { listed, .. } => {
                Some(self.draft.structure.outline.field(listed[0].0))
            }
            Statistic::Range { min, .. } => Some(self.draft.structure.outline.field(*min)),
            Statistic::Presence { .. } => column.field,
        };
        self.stated.insert(field?.id()).then_some(())?;
        self.push(
            worth,
            Candidate::Fact(Rc::new(Fact { table, column: column.clone(), statistic })),
        );
        Some(())
    }

    /// Queues one more name for an `(also …)` line. Each is worth a little less than the last.
    pub(super) fn push_name(&mut self, table: Option<usize>, before: usize) {
        let structure = self.draft.structure;
        let keys = match table {
            Some(table) => self.draft.tables[table].keys(structure).len(),
            None => structure.outline.document.root().children().take(tuning::MOST_NAMES).count(),
        };
        if self.draft.prices.is_view && before < keys.min(tuning::MOST_NAMES) {
            let share = table.map_or(1.0, |table| self.growths[table].worth.sqrt());
            let worth = share * worth::NAME / (1.0 + worth::NAME_FADING * before as f32);
            self.push(worth, Candidate::Name(table, before));
        }
    }
}

/// A long value tells more than a short one, though not in proportion.
fn length_bonus(price: f32) -> f32 {
    (price / tuning::USUAL_CELL).max(1.0).powf(tuning::LENGTH_BONUS)
}
