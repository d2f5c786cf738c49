//! Chooses the fields that say, in brief, what an item is and how it went.

use std::cell::RefCell;
use std::rc::Rc;

use jsonfit_core::{Kind, Node};
use jsonfit_schema::{Field, FieldId, Step};

use super::role::Role;
use super::structure::Structure;
use crate::outline::is_blank;

/// How far below an item its brief may reach, and how many fields are looked at.
const REACH: usize = 6;
const CANDIDATES: usize = 160;
const SAMPLE: usize = 24;
/// An item whose scalars take no more bytes than this is its own brief.
const SMALL_ITEM: f64 = 110.0;

/// One field of scalars of an item.
#[derive(Clone, Copy)]
pub(crate) struct Column<'d> {
    pub(crate) field: Field<'d>,
    pub(crate) role: Role,
    /// The share of the sampled values that are distinct, or 0 if all are equal or blank.
    pub(crate) variety: f64,
    /// The share of items that have it.
    pub(crate) presence: f64,
    pub(crate) bytes: f64,
    pub(crate) depth: usize,
    /// Whether its values are words, not random letters and digits.
    is_wordy: bool,
    /// Whether its key is one word: `name`, not `shortName`.
    is_plain: bool,
    is_headline: bool,
}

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
                columns.push(self.column(field, items, depth));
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

    fn column(&self, field: Field<'d>, items: Field<'d>, depth: usize) -> Column<'d> {
        let sample =
            self.structure.outline.sample(field, SAMPLE).filter(|node| !node.is_container());
        let mut values: Vec<_> = sample.map(Node::spelling).collect();
        let count = values.len().max(1) as f64;
        let bytes = values.iter().map(|value| value.len()).sum::<usize>() as f64 / count;
        values.sort_unstable();
        values.dedup();
        let is_constant = values.len() == 1
            && field.nodes().len() > 2
            && field.tally().is_some_and(|all| all.len() == 1);
        let variety = if is_constant { 0.0 } else { values.len() as f64 / count };
        let presence = (field.nodes().len() as f64 / items.nodes().len() as f64).min(1.0);
        let meaning = self.structure.meaning(field);
        let is_wordy = values
            .iter()
            .take(4)
            .all(|value| value.bytes().filter(u8::is_ascii_digit).count() * 16 < value.len());
        Column {
            field,
            role: self.structure.role(field),
            variety,
            presence,
            bytes,
            depth,
            is_wordy,
            is_plain: meaning.words.iter().count() == 1,
            is_headline: meaning.is_headline && bytes > 12.0,
        }
    }
}

impl<'d> Brief<'d> {
    fn new(all: Vec<Column<'d>>) -> Self {
        let best = |worth: &dyn Fn(&Column<'d>) -> Option<f64>| {
            let rated = all.iter().filter_map(|column| {
                Some((worth(column)? + column.presence - 0.6 * column.depth as f64, *column))
            });
            let mut rated: Vec<_> = rated.collect();
            rated.sort_by(|one, other| other.0.total_cmp(&one.0));
            rated.into_iter().take(8).map(|(_, column)| column).collect::<Vec<_>>()
        };
        let names = best(&|column| {
            let worth = match column.role {
                _ if column.presence < 0.25 && column.depth > 2 => return None,
                Role::Title => {
                    if column.is_plain {
                        3.6
                    } else {
                        3.0
                    }
                }
                Role::Name => 2.2,
                Role::Id if column.is_wordy => 1.6,
                Role::Id if column.bytes < 24.0 => -0.6,
                Role::Link if column.depth <= 2 => 0.2,
                Role::Other if column.variety > 0.5 => {
                    if column.is_wordy {
                        0.5
                    } else {
                        -0.2
                    }
                }
                _ => return None,
            };
            (column.variety > 0.0 && column.field.has(Kind::String))
                .then_some(worth + 2.5 * column.variety - column.bytes / 150.0)
        });
        let ids = best(&|column| {
            (column.role == Role::Id && column.variety > 0.0 && column.depth <= 3)
                .then_some(3.0 * column.variety - column.bytes / 60.0)
        });
        let states = best(&|column| match column.role {
            Role::State if column.bytes < 40.0 => Some(
                if column.variety > 0.0 { 3.0 } else { 1.0 }
                    + f64::from(column.field.has(Kind::String)) / 2.0,
            ),
            Role::Category
                if column.variety > 0.0
                    && (column.variety < 0.7 || column.is_wordy && column.bytes > 8.0)
                    && column.bytes < 50.0
                    && column.depth <= 2 =>
            {
                Some(2.0)
            }
            _ => None,
        });
        let times = best(&|column| {
            (column.role == Role::Time && column.variety > 0.0 && column.depth <= 2)
                .then_some(column.variety)
        });
        let messages = best(&|column| match column.role {
            _ if !column.field.has(Kind::String)
                || column.variety == 0.0 && column.presence > 0.9 =>
            {
                None
            }
            // A message that only some items have is likely the reason why they differ.
            Role::Message => Some(
                3.0 + 1.5 * f64::from(column.is_headline) - column.presence + column.variety / 2.0
                    - (column.bytes / 2000.0).min(0.8),
            ),
            Role::Prose => Some(column.variety - (column.bytes / 400.0).min(1.0)),
            _ => None,
        });
        let is_named = names.first().is_some_and(|name| {
            name.variety > 0.7
                && name.presence > 0.5
                && matches!(name.role, Role::Title | Role::Name)
        });
        let mut brief =
            Brief { all, names, ids, states, times, messages, row: Vec::new(), is_named };
        brief.row = brief.choose_row();
        brief
    }

    /// Identity, outcome and time, of which every item has the same fields.
    fn choose_row(&self) -> Vec<Column<'d>> {
        let lively =
            self.all.iter().filter(|column| !column.role.is_dull() && column.presence > 0.5);
        // A gap in a tuple takes a marker, which costs more than most values.
        let is_tuple =
            self.all.first().is_some_and(|column| matches!(column.field.step(), Step::Place(_)));
        if is_tuple
            || lively.clone().map(|column| column.bytes + 4.0).sum::<f64>() <= SMALL_ITEM
                && lively.clone().count() <= 8
        {
            let link = self.names.first().filter(|name| name.role.is_dull());
            return lively.chain(link).copied().collect();
        }
        let usual = |columns: &[Column<'d>], count: usize| -> Vec<Column<'d>> {
            columns.iter().filter(|column| column.presence > 0.5).take(count).copied().collect()
        };
        let name = usual(&self.names, 1);
        let is_named = self.is_named;
        let mut message = usual(&self.messages, 1);
        // A finding's file says where it is, and only its message what it is.
        message.retain(|message| {
            !is_named || message.is_headline && name.iter().all(|name| name.role != Role::Title)
        });
        let mut id = usual(&self.ids, 1);
        id.retain(|id| id.bytes <= 14.0 && id.variety > 0.8 || !is_named && message.is_empty());
        let mut states = usual(&self.states, 2);
        states.retain(|state| state.depth <= 3);
        let mut row = [name, id, states, usual(&self.times, 1), message].concat();
        let measures =
            self.all.iter().filter(|column| column.role == Role::Measure && column.variety > 0.0);
        row.extend(
            measures
                .filter(|column| column.presence > 0.5 && column.depth <= 2)
                .take(if row.len() < 3 { 2 } else { 1 }),
        );
        if row.is_empty() {
            row.extend(lively.take(3));
        }
        row
    }
}
