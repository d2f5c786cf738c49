//! Chooses what is shown next: always the candidate with the most worth for each token it adds.
//!
//! The order does not depend on the budget, so a larger budget shows all that a smaller one did.
//! The one exception is a candidate so large that it would leave much of the budget unused.

mod draft;
mod explore;
mod lists;
mod next;
mod offer;
mod page;
mod standouts;
mod tables;

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::iter::{Peekable, Take};
use std::rc::Rc;

use jsonfit_core::{Node, NodeId};
use jsonfit_recipe::internal::{Column, Screen};
use jsonfit_schema::FieldId;
use jsonfit_text::internal::{Pieces, is_blob};

pub(crate) use self::draft::Draft;
use self::lists::Growth;
use self::offer::Offer;
pub(crate) use self::page::Pager;
use self::standouts::Standout;
use crate::Options;
use crate::sample::{Entry, Fact};
use crate::signals::Signals;
use crate::tuning::{limit, size, worth};

/// Something that adds steps to a draft, the most wanted first.
pub(crate) trait Sequence<'d> {
    /// Adds at least one step, unless there is none left. `room` is about the tokens that all the
    /// steps may take.
    fn grow(&mut self, room: f32) -> bool;
    fn draft(&self) -> &Draft<'d>;
}

/// What could be shown next. Some kinds show nothing themselves, and only lead to others: that
/// way nothing is worked out before its turn could come.
enum Candidate<'d> {
    /// A scalar, a small container, or a larger one's size.
    Value(Node<'d>),
    /// Leads to what is in a node.
    Inside(Node<'d>),
    /// Leads to the first of these elements, which has this index, and to the rest.
    Elements(&'d [NodeId], usize),
    /// Leads to the pieces of a long string.
    Text(Node<'d>),
    /// The next piece of a string, from the `pieces` with this index.
    Piece(Node<'d>, usize),
    /// The next row of a table.
    Row(usize),
    /// One more column, in all the rows of a table.
    Column(usize, usize),
    /// Leads to the columns that a table's recipe does not have.
    Widen(usize),
    /// Leads to a fact about a column, perhaps because of one of its values.
    Count(usize, Box<(Column<'d>, Topic<'d>)>),
    Fact(Rc<Fact<'d>>),
    /// The name of one more key that is not shown, after so many.
    Name(Option<usize>, usize),
    /// Each of these leads to the standout for the signal with this index, and to the next.
    Match(usize),
    Failure(usize),
    Oddity(usize),
    Standout(Box<Standout<'d>>),
}

#[derive(Clone, Copy)]
enum Topic<'d> {
    Counts(Option<Node<'d>>),
    Range,
    Presence,
}

struct Queued<'d> {
    /// Worth for each token. It is a hopeful guess until the candidate has been priced.
    rate: f32,
    /// Of two at one rate, the earlier comes first.
    arrival: usize,
    worth: f32,
    candidate: Candidate<'d>,
}

pub(crate) struct Selector<'a, 'd> {
    draft: Draft<'d>,
    signals: &'a Signals<'d>,
    options: &'a Options,
    queue: BinaryHeap<Queued<'d>>,
    arrivals: usize,
    growths: Vec<Growth<'d>>,
    /// What is left of each long string that was opened.
    pieces: Vec<Peekable<Take<Pieces<'a>>>>,
    /// How many of the tables are the screen's. They come first.
    screened: usize,
    /// Whether someone wrote the recipe, so that it knows better than the signals.
    has_recipe: bool,
    most_rows: usize,
    /// The fields that have a fact, and the nodes that were opened.
    stated: foldhash::HashSet<FieldId>,
    opened: foldhash::HashMap<NodeId, f32>,
    /// Candidates that were passed over in a row, and that were weighed in all.
    passed: usize,
    weighed: usize,
}

impl<'a, 'd> Selector<'a, 'd> {
    /// The floor is the nodes to keep. All else must earn its place.
    pub(crate) fn new(
        draft: Draft<'d>,
        signals: &'a Signals<'d>,
        screen: Screen<'d>,
        options: &'a Options,
        most_rows: usize,
    ) -> Self {
        let mut selector = Selector {
            draft,
            signals,
            options,
            queue: BinaryHeap::new(),
            arrivals: 0,
            growths: Vec::new(),
            pieces: Vec::new(),
            screened: 0,
            has_recipe: screen.recipe.is_some(),
            most_rows,
            stated: Default::default(),
            opened: Default::default(),
            passed: 0,
            weighed: 0,
        };
        selector.draft.keep(&options.keep);
        selector.start_screen(screen);
        selector.start_signals();
        selector.start_exploring();
        let next = Entry::Next(selector.next());
        selector.draft.take(Offer::of(next));
        selector.draft.seal_floor();
        selector
    }

    fn push(&mut self, worth: f32, candidate: Candidate<'d>) {
        let least_price = match candidate {
            Candidate::Count(..) | Candidate::Text(_) | Candidate::Widen(_) => limit::DEAR,
            Candidate::Match(_) | Candidate::Failure(_) | Candidate::Oddity(_) => limit::DEAR,
            _ => limit::CHEAP,
        };
        self.arrivals += 1;
        self.queue.push(Queued {
            rate: worth / least_price,
            arrival: self.arrivals,
            worth,
            candidate,
        });
    }

    /// What a candidate would add, and its worth for each token. One that only leads to others
    /// queues those instead.
    fn weigh(&mut self, candidate: &Candidate<'d>, worth: f32) -> Option<(Offer<'d>, f32)> {
        let mut offer = Offer::default();
        let mut worth = worth;
        match *candidate {
            Candidate::Value(node) => {
                self.draft.loose(&mut offer, node);
                worth *= if self.draft.is_repeat(node) { worth::REPEAT } else { 1.0 };
                let is_blob = |text: &str| text.len() > size::LINE_BYTES && is_blob(text);
                worth *= if node.escaped().is_some_and(is_blob) { worth::BLOB } else { 1.0 };
                let words = node
                    .escaped()
                    .filter(|text| text.contains(' '))
                    .map_or(0, str::len)
                    .min(size::LINE_BYTES);
                worth *= (words as f32 / worth::PHRASE_BYTES).max(1.0).powf(worth::SENTENCE);
            }
            Candidate::Piece(node, text) => {
                let piece = self.pieces[text].peek()?;
                self.draft.part(&mut offer, node, piece.range.clone());
                worth *= piece.worth;
            }
            Candidate::Row(table) => return self.weigh_row(table),
            Candidate::Column(table, column) => return self.weigh_column(table, column),
            Candidate::Fact(ref fact) => self.draft.fact(&mut offer, fact.clone()),
            Candidate::Name(table, _) => offer = Offer::of(Entry::Name(table)).at(limit::NAME),
            Candidate::Standout(ref standout) => worth += self.offer_standout(&mut offer, standout),
            Candidate::Inside(node) => return self.open(node, worth).and(None),
            Candidate::Elements(rest, at) => return self.open_element(rest, at, worth).and(None),
            Candidate::Text(node) => return self.open_text(node, worth).and(None),
            Candidate::Widen(table) => return self.widen(table).and(None),
            Candidate::Count(table, ref about) => {
                return self.count(table, &about.0, about.1, worth).and(None);
            }
            Candidate::Match(at) => return self.matched(at).and(None),
            Candidate::Failure(at) => return self.failed(at).and(None),
            Candidate::Oddity(at) => return self.odd(at).and(None),
        }
        let rate = worth / (offer.price - offer.once * limit::SHARED_HEADING).max(limit::FREE);
        Some((offer, rate))
    }

    /// Adds a candidate, or passes it over if there is no offer, and queues what follows it.
    fn settle(&mut self, candidate: Candidate<'d>, worth: f32, offer: Option<Offer<'d>>) {
        let is_taken = offer.is_some();
        offer.into_iter().for_each(|offer| self.draft.take(offer));
        match candidate {
            Candidate::Row(table) => self.after_next_row(table),
            Candidate::Column(table, column) => self.add_column(table, column),
            Candidate::Piece(node, text) => {
                self.pieces[text].next();
                self.push_piece(node, text, worth);
            }
            Candidate::Name(table, before) => self.push_name(table, before + 1),
            Candidate::Standout(standout) if is_taken => self.after_standout(*standout),
            _ => {}
        }
    }
}

impl<'d> Sequence<'d> for Selector<'_, 'd> {
    fn grow(&mut self, room: f32) -> bool {
        let before = self.draft.steps();
        let most_work = limit::WORK + limit::WORK_PER_TOKEN * room as usize;
        while self.draft.steps() == before
            && self.passed < limit::PATIENCE
            && self.weighed < most_work
        {
            self.weighed += 1;
            let Some(mut queued) = self.queue.pop() else { return false };
            let Some((offer, rate)) = self.weigh(&queued.candidate, queued.worth) else { continue };
            if rate < queued.rate && self.queue.peek().is_some_and(|next| next.rate > rate) {
                queued.rate = rate;
                self.queue.push(queued);
                continue;
            }
            let is_too_large = offer.price > limit::LARGE.max(room * limit::LARGE_SHARE)
                && self.draft.price_of(before) + offer.price > room;
            self.passed = if is_too_large { self.passed + 1 } else { 0 };
            self.settle(queued.candidate, queued.worth, (!is_too_large).then_some(offer));
        }
        self.draft.steps() > before
    }

    fn draft(&self) -> &Draft<'d> {
        &self.draft
    }
}

impl Ord for Queued<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rate.total_cmp(&other.rate).then(other.arrival.cmp(&self.arrival))
    }
}

impl PartialOrd for Queued<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.arrival == other.arrival
    }
}

impl Eq for Queued<'_> {}
