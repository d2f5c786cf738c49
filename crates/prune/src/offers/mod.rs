//! Offers upgrades to the allocator, best first, for as long as it takes them.
//!
//! Breadth comes before depth. Each kind of offer first gets a ration of the budget, so that none
//! starves the next; what they leave goes to listing items, and then to whatever remains.

mod detail;
mod facts;
mod failing;
mod introduce;
mod listing;
mod matching;
mod next;
mod page;
mod standout;
mod text;

use std::rc::Rc;

use jsonfit_core::{Node, NodeId};

use self::detail::Reach;
use self::failing::Telling;
pub(crate) use self::next::next;
use crate::plan::Plan;
use crate::render::Output;
use crate::signals::{Oddity, Role, Severity, Signals, Text};
use crate::{Form, allocate};

type Allocator<'a, 'd> = allocate::Allocator<'a, Plan<'d>, Output>;

/// Shares of less room than this would each be too small for one item.
const LEAST_ROOM: usize = 450;

/// Makes the offers for one document.
struct Offers<'s, 'd> {
    signals: &'s Signals<'d>,
    /// The estimated tokens that there were to spend at the start.
    room: usize,
    texts: std::cell::RefCell<foldhash::HashMap<NodeId, Rc<Text<'d>>>>,
}

pub(crate) fn make<'d>(signals: &Signals<'d>, form: Form, to: &mut Allocator<'_, 'd>) {
    let offers = Offers { signals, room: to.room(), texts: Default::default() };
    let root = signals.outline.document.root();
    if form == Form::Page && page::is_pageable(root) {
        offers.page(to);
    } else {
        offers.ranked(to);
    }
}

impl<'d> Offers<'_, 'd> {
    /// The schedule. A kind of offer may come again further down, to take what is left by then.
    fn ranked(&self, to: &mut Allocator<'_, 'd>) {
        let root = self.signals.outline.document.root();
        let main = self.signals.structure.main_collections();
        let has_failed =
            self.signals.failures.iter().any(|failure| failure.severity >= Severity::Error);

        to.offer(|plan| self.glimpse(plan, root, 1));
        self.relevant(to);
        self.share(to, 30, |to| self.cursors(to));
        self.share(to, if has_failed { 14 } else { 28 }, |to| {
            self.detail(to, root, Reach::Summary)
        });
        self.share(to, 55, |to| self.failures(to, Severity::Error, Telling::Kinds));
        self.share(to, 10, |to| self.failures(to, Severity::Error, Telling::Names));
        self.share(to, 25, |to| self.failures(to, Severity::Error, Telling::Reasons));
        self.share(to, 10, |to| self.first_items(to, &main));
        self.long_texts(to);
        self.share(to, 12, |to| self.failures(to, Severity::Error, Telling::Names));
        self.share(to, 15, |to| self.failures(to, Severity::Warning, Telling::Kinds));
        self.share(to, 30, |to| self.oddities(to, Oddity::STRIKING));
        self.share(to, 35, |to| self.short_lists(to, &main));
        self.share(to, 12, |to| self.detail(to, root, Reach::Frame));
        self.share(to, 8, |to| self.telling_facts(to, &main));
        self.share(to, 20, |to| self.failures(to, Severity::Notice, Telling::Kinds));
        self.share(to, 15, |to| self.failures(to, Severity::Warning, Telling::Reasons));
        self.share(to, 20, |to| self.oddities(to, Oddity::NOTABLE));
        self.share(to, 10, |to| self.last_items(to, &main));
        self.share(to, 12, |to| self.ordinary_detail(to, &main));
        self.share(to, 25, |to| self.one_of_each(to, &main));
        self.share(to, 12, |to| self.standout_detail(to));
        self.share(to, 20, |to| self.failures(to, Severity::Warning, Telling::Names));
        self.share(to, 8, |to| self.failures(to, Severity::Error, Telling::Repeats));
        self.share(to, 30, |to| self.more_matches(to));

        to.ration(usize::MAX, |to| self.rows(to, &main));
        to.ration(usize::MAX, |to| self.columns(to, &main));
        to.ration(usize::MAX, |to| self.detail(to, root, Reach::All));
    }

    fn role(&self, node: Node<'d>) -> Role {
        self.signals.structure.role(self.signals.outline.field(node))
    }

    fn is_frame(&self, node: Node<'d>) -> bool {
        self.signals.structure.standing(self.signals.outline.field(node)).is_frame
    }

    /// Lets `offers` spend a percentage of the room that there was at the start.
    fn share(
        &self,
        to: &mut Allocator<'_, 'd>,
        percent: usize,
        offers: impl FnOnce(&mut Allocator<'_, 'd>),
    ) {
        to.ration(self.room.max(LEAST_ROOM) * percent / 100, offers);
    }
}
