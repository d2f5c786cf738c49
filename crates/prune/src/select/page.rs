//! Shows a document in order from an offset, so that the next page follows with no gap.
//!
//! Items and members are whole. One that no page could hold is itself paged: by its own children,
//! or a string by its characters.

use std::borrow::Cow;
use std::rc::Rc;

use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_recipe::internal::{List, Screen, Segment, list_of};
use jsonfit_schema::internal::{has_exact_path, weight};

use super::offer::Offer;
use super::tables::with_all_columns;
use super::{Draft, Sequence};
use crate::sample::{Entry, Fact, Next, Row, Statistic, Table, Why};
use crate::tuning::page as tuning;
use crate::{Offset, Options};

/// The children of a container that is being paged, and the next of them.
#[derive(Clone)]
struct Level<'d> {
    children: Cow<'d, [NodeId]>,
    at: usize,
    end: usize,
}

/// How far a string has been paged.
#[derive(Clone, Copy, Default)]
struct Within {
    bytes: usize,
    characters: usize,
}

pub(crate) struct Pager<'d> {
    draft: Draft<'d>,
    levels: Vec<Level<'d>>,
    within: Option<Within>,
    is_done: bool,
    /// The child of the root before which the last page stops.
    end: usize,
    /// Where the root's children are rows, the columns that each shows: `None` is all of the item.
    rows: Option<Option<Vec<usize>>>,
    counts: Vec<Rc<Fact<'d>>>,
}

impl<'d> Pager<'d> {
    /// The floor is the first thing at the offset that `fits`, so every page gets further.
    pub(crate) fn new(
        draft: Draft<'d>,
        screen: Screen<'d>,
        options: &Options,
        fits: impl Fn(&Draft<'d>) -> bool,
    ) -> Self {
        let mut pager = Pager {
            draft,
            levels: Vec::new(),
            within: None,
            is_done: false,
            end: options.end.unwrap_or(usize::MAX),
            rows: None,
            counts: Vec::new(),
        };
        let offset = options.offset.clone().unwrap_or_default();
        pager.seek(&offset);
        pager.lay_out(screen, options.whole_rows, offset.0.iter().all(|&at| at == 0));
        pager.draft.keep(&options.keep);
        pager.draft.seal_floor();
        loop {
            let start = (pager.levels.clone(), pager.within, pager.is_done);
            let is_hopeless = pager.is_hopeless();
            if !is_hopeless {
                pager.step();
            }
            if !is_hopeless && fits(&pager.draft) {
                break;
            }
            pager.draft.undo_steps();
            (pager.levels, pager.within, pager.is_done) = start;
            if !pager.descend() {
                pager.step();
                break;
            }
        }
        pager.draft.seal_floor();
        pager
    }

    fn node(&self) -> Option<Node<'d>> {
        let document = self.draft.structure.outline.document;
        match self.levels.last() {
            _ if self.is_done => None,
            Some(level) => level.children.get(level.at).map(|&id| document.node(id)),
            None => Some(document.root()),
        }
    }

    fn is_hopeless(&self) -> bool {
        let is_whole =
            self.within.is_none() && !matches!(self.rows, Some(Some(_)) if self.levels.len() == 1);
        is_whole && self.node().is_some_and(|node| weight([node], self.draft.hopeless).is_none())
    }

    fn seek(&mut self, offset: &Offset) {
        for &position in &offset.0 {
            let Some(node) = self.node().filter(|_| self.descend()) else { break };
            if self.within.is_some() {
                let text = self.draft.texts.of(node);
                match text.char_indices().nth(position) {
                    Some((bytes, _)) => self.within = Some(Within { bytes, characters: position }),
                    None => self.advance(),
                }
                return;
            } else if let Some(level) = self.levels.last_mut() {
                level.at = position.min(level.end - 1);
                if level.at < position {
                    return self.advance();
                }
            }
        }
    }

    /// Goes into the next node, if it has parts.
    fn descend(&mut self) -> bool {
        let Some(node) = self.node().filter(|_| self.within.is_none()) else { return false };
        let inner = node.held().unwrap_or(node);
        if inner.is_container() && inner.size() > 1 {
            let children = self.draft.structure.outline.children(inner);
            let end = if self.levels.is_empty() { self.end.max(1) } else { usize::MAX };
            self.levels.push(Level { end: end.min(children.len()), children, at: 0 });
        } else if node.kind() == Kind::String && !self.draft.texts.of(node).is_empty() {
            self.within = Some(Within::default());
        } else {
            return false;
        }
        true
    }

    fn advance(&mut self) {
        self.within = None;
        while let Some(level) = self.levels.last_mut() {
            level.at += 1;
            if level.at < level.end {
                return;
            }
            self.levels.pop();
        }
        self.is_done = true;
    }

    /// A view has a list's items as rows: whole if they are small or were asked for by field, and
    /// else by the recipe's columns.
    fn lay_out(&mut self, screen: Screen<'d>, whole_rows: bool, is_first: bool) -> Option<()> {
        let structure = self.draft.structure;
        let (outline, root) = (structure.outline, structure.outline.document.root());
        let elements = outline.elements(root.held().unwrap_or(root))?;
        let items = Some(outline.field(outline.document.node(elements[0])))
            .filter(|&it| has_exact_path(it))?;
        let is_these = |list: &List<'d>| list.path == [Segment::Each];
        let list = screen.lists.into_iter().find(is_these);
        let list = list.unwrap_or_else(|| list_of(structure, items, 0));
        let counted =
            list.counts.iter().filter(|_| is_first && elements.len() >= tuning::LEAST_COUNTED);
        let fact = |column: &_| {
            let statistic = Statistic::counts(outline.document, &list, column, None)?;
            Some(Rc::new(Fact { table: 0, column: Clone::clone(column), statistic }))
        };
        self.counts = counted.take(1).filter_map(fact).collect();

        let is_small = weight(
            outline.sample(items, tuning::JUDGED),
            tuning::JUDGED.min(elements.len()) * tuning::SMALL_ITEM_BYTES,
        );
        let telling =
            (0..list.columns.len()).filter(|&at| list.columns[at].worth >= tuning::LEAST_WORTH);
        let columns: Vec<_> = telling.take(tuning::MOST_COLUMNS).collect();
        let is_whole = whole_rows || is_small.is_some() || columns.is_empty();
        let list = if is_whole { with_all_columns(&self.draft, list, items) } else { list };
        self.rows = self.draft.prices.is_view.then_some((!is_whole).then_some(columns));
        let list = List { rows: Vec::new(), tiers: Vec::new(), order: None, ..list };
        self.draft.tables.push(Table::new(list));
        Some(())
    }

    /// Adds the next item, member or few words.
    fn step(&mut self) {
        let mut offer = Offer::default();
        match (self.node(), self.within, &self.rows) {
            (None, ..) => {}
            (Some(node), Some(within), _) => self.words(&mut offer, node, within),
            (Some(item), None, rows) => {
                let row = Row { table: 0, item, why: Why::Next };
                match rows.as_ref().filter(|_| self.levels.len() == 1) {
                    Some(Some(columns)) => self.draft.row(&mut offer, row, columns),
                    Some(None) => self.draft.whole_row(&mut offer, row),
                    None => self.draft.whole(&mut offer, item),
                }
                self.advance();
            }
        }
        let positions = self.levels.iter().map(|level| level.at);
        let offset = Offset(positions.chain(self.within.map(|it| it.characters)).collect());
        offer.entries.push(Entry::Next(if self.is_done {
            Next::Nothing
        } else {
            Next::Page(offset)
        }));
        self.draft.take(offer);
    }

    fn words(&mut self, offer: &mut Offer<'d>, node: Node<'d>, within: Within) {
        let text = self.draft.texts.of(node);
        let is_first = self.draft.is_empty();
        let least =
            text.ceil_char_boundary(within.bytes + if is_first { 1 } else { tuning::STEP_BYTES });
        let ahead = &text
            [least..text.ceil_char_boundary(least + if is_first { 0 } else { tuning::STEP_BYTES })];
        let end = least + ahead.find(['\n', ' ']).map_or(0, |blank| blank + 1);
        self.draft.part(offer, node, within.bytes..end);
        let characters = within.characters + text[within.bytes..end].chars().count();
        self.within = Some(Within { bytes: end, characters });
        if end == text.len() {
            self.advance();
        }
    }
}

impl<'d> Sequence<'d> for Pager<'d> {
    fn grow(&mut self, room: f32) -> bool {
        if self.is_done {
            return false;
        }
        match self.counts.pop().filter(|_| room >= tuning::ROOM_FOR_COUNTS) {
            Some(fact) => {
                let mut offer = Offer::default();
                self.draft.fact(&mut offer, fact);
                self.draft.take(offer);
            }
            None => self.step(),
        }
        true
    }

    fn draft(&self) -> &Draft<'d> {
        &self.draft
    }
}
