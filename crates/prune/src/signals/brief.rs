//! Chooses the fields that say, in brief, what an item is and how it went.

use std::cell::RefCell;
use std::rc::Rc;

use jsonfit_core::{Kind, Node};
use jsonfit_schema::{Field, FieldId, Step};

use super::column::Column;
use jsonfit_schema::internal::Role;
use jsonfit_schema::internal::Structure;
use jsonfit_schema::internal::is_blank;

/// How far below an item its brief may reach, and how many fields are looked at.
const REACH: usize = 6;
const CANDIDATES: usize = 160;
/// An item whose scalars take no more bytes than this is its own brief.
const SMALL_ITEM: f64 = 110.0;

/// The columns of one kind of item. Each list has the best first.
pub(crate) struct Brief<'d> {
    pub(crate) all: Vec<Column<'d>>,
    pub(crate) names: Vec<Column<'d>>,
    pub(crate) ids: Vec<Column<'d>>,
    pub(crate) states: Vec<Column<'d>>,
    pub(crate) times: Vec<Column<'d>>,
    pub(crate) messages: Vec<Column<'d>>,
    /// The columns of a row in a list of these items.
    pub(crate) row: Vec<Column<'d>>,
    /// Whether its items have names of their own. If not, as in a log, they go by message and time.
    pub(crate) is_named: bool,
}

pub(crate) struct Briefs<'d> {
    structure: Rc<Structure<'d>>,
    known: RefCell<foldhash::HashMap<FieldId, Rc<Brief<'d>>>>,
}

impl<'d> Briefs<'d> {
    pub(super) fn new(structure: Rc<Structure<'d>>) -> Self {
        Briefs { structure, known: RefCell::default() }
    }

    pub(crate) fn of(&self, items: Field<'d>) -> Rc<Brief<'d>> {
        self.known
            .borrow_mut()
            .entry(items.id())
            .or_insert_with(|| Rc::new(Brief::new(self.columns(items))))
            .clone()
    }

    /// The values of `item` in those of `columns` where it has one that is not blank.
    pub(crate) fn values<'a>(
        &'a self,
        item: Node<'d>,
        columns: &'a [Column<'d>],
    ) -> impl Iterator<Item = Node<'d>> + 'a {
        let found = columns
            .iter()
            .filter_map(move |column| self.structure.outline.descend(item, column.field));
        found.filter(|&value| !value.is_container() && !is_blank(value))
    }

    /// What tells an item from its siblings. A name that many share does not, if a message can.
    pub(crate) fn name(&self, item: Node<'d>) -> Option<Node<'d>> {
        let brief = self.of(self.structure.outline.field(item));
        let names = brief.names.iter().chain(&brief.ids).filter_map(|column| {
            Some((column, self.values(item, std::slice::from_ref(column)).next()?))
        });
        let (column, name) = names.into_iter().next()?;
        let is_weak = column.role != Role::Title
            && (column.variety < 0.3
                || column.role == Role::Other
                || column.role == Role::Id && column.bytes > 24.0);
        (!is_weak || self.message(item).is_none()).then_some(name)
    }

    pub(crate) fn message(&self, item: Node<'d>) -> Option<Node<'d>> {
        self.values(item, &self.of(self.structure.outline.field(item)).messages).next()
    }

    /// Breadth first, through records and through lists that seldom have a second item.
    fn columns(&self, items: Field<'d>) -> Vec<Column<'d>> {
        let mut queue = vec![(items, 0)];
        let mut columns = Vec::new();
        let mut next = 0;
        while let Some(&(field, depth)) = queue.get(next).filter(|_| next < CANDIDATES) {
            next += 1;
            let holds_json = field
                .child(Step::Held)
                .is_some_and(|held| held.nodes().len() * 2 > field.nodes().len());
            if !holds_json
                && [Kind::String, Kind::Number, Kind::Boolean].iter().any(|&kind| field.has(kind))
            {
                columns.push(Column::new(&self.structure, field, items, depth));
            }
            let is_thin = |child: Field<'_>| child.nodes().len() * 2 <= field.nodes().len() * 3;
            let is_own = |child: Field<'d>| match child.step() {
                Step::Entries => false,
                // What is in a list of errors or attachments is not the item's name or state.
                Step::Items => {
                    is_thin(child) && child.nodes().len() * 2 > items.nodes().len()
                        || self.structure.role(child) == Role::Message
                }
                _ => true,
            };
            let inner = field.children().filter(|&child| depth < REACH && is_own(child));
            queue.extend(
                inner.map(|child| (child, depth + usize::from(child.step() != Step::Held))),
            );
        }
        columns
    }
}

impl<'d> Brief<'d> {
    fn new(all: Vec<Column<'d>>) -> Self {
        let best = |worth: fn(&Column<'d>) -> Option<f64>| {
            let rate = |column: &Column<'d>| {
                Some(worth(column)? + column.presence - 0.6 * column.depth as f64)
            };
            let mut rated: Vec<_> =
                all.iter().filter_map(|column| Some((rate(column)?, *column))).collect();
            rated.sort_by(|one, other| other.0.total_cmp(&one.0));
            rated.into_iter().take(8).map(|(_, column)| column).collect::<Vec<_>>()
        };
        let parts =
            [Column::as_name, Column::as_id, Column::as_state, Column::as_time, Column::as_message];
        let [names, ids, states, times, messages] = parts.map(best);
        let is_named = names.first().is_some_and(|name| {
            name.variety > 0.7 && name.is_usual() && matches!(name.role, Role::Title | Role::Name)
        });
        let mut brief =
            Brief { all, names, ids, states, times, messages, row: Vec::new(), is_named };
        brief.row = brief.whole_row().unwrap_or_else(|| brief.chosen_row());
        brief
    }

    /// The columns that most items have, less the dull ones.
    fn lively(&self) -> impl Iterator<Item = &Column<'d>> {
        self.all.iter().filter(|column| !column.role.is_dull() && column.is_usual())
    }

    /// All of a small item, or of a tuple: a gap in that takes a marker, which costs more than most values.
    fn whole_row(&self) -> Option<Vec<Column<'d>>> {
        let is_tuple =
            self.all.first().is_some_and(|column| matches!(column.field.step(), Step::Place(_)));
        let bytes: f64 = self.lively().map(|column| column.bytes + 4.0).sum();
        let is_small = bytes <= SMALL_ITEM && self.lively().count() <= 8;
        let link = self.names.first().filter(|name| name.role.is_dull());
        (is_tuple || is_small).then(|| self.lively().chain(link).copied().collect())
    }

    /// Identity, outcome and time, of which every item has the same fields.
    fn chosen_row(&self) -> Vec<Column<'d>> {
        let usual = |columns: &[Column<'d>]| columns.iter().copied().find(Column::is_usual);
        let name = usual(&self.names);
        // A finding's file says where it is, and only its message what it is.
        let is_titled = name.is_some_and(|name| name.role == Role::Title);
        let message = usual(&self.messages)
            .filter(|message| !self.is_named || message.is_headline && !is_titled);
        let is_anonymous = !self.is_named && message.is_none();
        let id = usual(&self.ids).filter(|id| is_anonymous || id.bytes <= 14.0 && id.variety > 0.8);
        let states = self
            .states
            .iter()
            .copied()
            .filter(Column::is_usual)
            .take(2)
            .filter(|state| state.depth <= 3);

        let mut row: Vec<_> = name
            .into_iter()
            .chain(id)
            .chain(states)
            .chain(usual(&self.times))
            .chain(message)
            .collect();
        let measures = self
            .lively()
            .filter(|column| column.role == Role::Measure && column.varies() && column.depth <= 2);
        match self.lively().find(|column| column.is_line && message.is_some()) {
            Some(line) => row.push(*line),
            None => row.extend(measures.take(if row.len() < 3 { 2 } else { 1 })),
        }
        if row.is_empty() {
            row.extend(self.lively().take(3));
        }
        row
    }
}
