//! Offers ordinary items: the first and the last, one in detail, then as many rows as fit.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use jsonfit_core::Node;
use jsonfit_schema::{Field, Step};

use super::detail::Reach;
use super::{Allocator, Offers};
use crate::plan::{Layout, Plan};
use crate::signals::{Column, Role};
use jsonfit_schema::internal::has_exact_path;

/// How many items are looked at for fingerprints.
const FINGERPRINTED: usize = 256;
/// The most rows that the largest collection gets in one turn.
const TURN: usize = 6;
/// With more dull fields than this, one `$more` is cheaper than naming them.
const MOST_ELIDED: usize = 3;

impl<'d> Offers<'_, 'd> {
    /// One healthy item of each collection, so that the reader sees what is usual.
    pub(super) fn first_items(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        for &items in main.iter().take(4) {
            to.offer(|plan| self.row(plan, self.ordinary(items), Layout::Object));
        }
    }

    /// The last item of each collection, and one of each other shape.
    pub(super) fn last_items(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        let outline = self.signals.outline;
        for &items in main.iter().take(6) {
            let ends = [items.nodes().first(), items.nodes().last()]
                .into_iter()
                .flatten()
                .map(|&id| outline.document.node(id));
            let mut seen = HashSet::default();
            let shapes = outline
                .sample(items, FINGERPRINTED)
                .filter(|&item| seen.insert(fingerprint(item)))
                .take(4);
            for item in ends.chain(shapes) {
                to.offer(|plan| self.row(plan, item, Layout::Object));
            }
        }
    }

    /// One item for each value of the main states and categories, the rarest first.
    pub(super) fn one_of_each(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        let outline = self.signals.outline;
        for &items in main.iter().take(2) {
            let brief = self.signals.briefs.of(items);
            let tallies = brief
                .states
                .iter()
                .filter(|column| column.is_usual())
                .take(2)
                .filter_map(|column| column.field.tally());
            for value in tallies
                .flat_map(|tally| tally.iter().rev())
                .map(|value| outline.document.node(value.first))
            {
                let item =
                    outline.lineage(value).find(|&outer| outline.field(outer).id() == items.id());
                if let Some(item) = item.filter(|_| to.is_open()) {
                    to.offer(|plan| {
                        self.row(plan, item, Layout::Object);
                        self.head(plan, value, Layout::Object);
                    });
                }
            }
        }
    }

    pub(super) fn ordinary_detail(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        let (share, outermost) = (
            to.room(),
            main.iter().filter(|&&items| self.signals.structure.standing(items).level == 1),
        );
        let total: usize =
            outermost.clone().map(|&items| self.signals.structure.standing(items).mass).sum();
        for &items in outermost.take(4) {
            to.ration(share * self.signals.structure.standing(items).mass / total, |to| {
                self.detail(to, self.ordinary(items), Reach::All)
            });
        }
    }

    /// Every item of the collections that are short enough to list whole, by name if no more fits.
    pub(super) fn short_lists(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        for &items in
            main.iter().take(2).filter(|&&items| self.signals.structure.standing(items).level == 1)
        {
            let brief = self.signals.briefs.of(items);
            let name = brief.names.first().filter(|name| name.is_usual() && name.role != Role::Id);
            let terse: Vec<_> = name
                .into_iter()
                .flat_map(|name| [name].into_iter().chain(brief.states.first()))
                .copied()
                .collect();
            for columns in
                [&brief.row[..], &terse[..]].into_iter().filter(|columns| !columns.is_empty())
            {
                let bytes: f64 = columns.iter().map(|column| column.bytes + 2.0).sum();
                let could_fit = bytes * items.nodes().len() as f64 <= 5.0 * to.room() as f64;
                if could_fit && to.offer(|plan| self.every_row(plan, items, columns)) {
                    break;
                }
            }
        }
    }

    /// Rows in source order, the outermost collections first, each for its share of the document.
    pub(super) fn rows(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        let structure = &self.signals.structure;
        for level in main.chunk_by(|&one, &other| {
            structure.standing(one).level == structure.standing(other).level
        }) {
            let largest = structure.standing(level[0]).mass;
            level.iter().take(2).for_each(|&items| self.elide_dull(to, items));
            let turn = |items: Field<'d>| (TURN * structure.standing(items).mass).div_ceil(largest);
            let mut lists: Vec<_> = level.iter().map(|&items| (items, 0)).collect();
            while !lists.is_empty() && to.is_open() {
                lists.retain_mut(|(items, next)| {
                    let start =
                        std::mem::replace(next, (*next + turn(*items)).min(items.nodes().len()));
                    (start..*next).all(|at| self.next_row(to, *items, at))
                        && *next < items.nodes().len()
                });
            }
        }
    }

    /// Offers one row, unless a recount has undone the one before it, and says whether it is shown.
    fn next_row(&self, to: &mut Allocator<'_, 'd>, items: Field<'d>, at: usize) -> bool {
        let nodes = items.nodes();
        let is_taken = to.offer(|plan| {
            if at == 0 || plan.is_shown(nodes[at - 1]) {
                self.row(plan, self.signals.outline.document.node(nodes[at]), Layout::of_row(at));
            }
        });
        is_taken && to.draft().is_shown(nodes[at])
    }

    /// Once every row is listed, whole columns, so that the rows keep one shape.
    pub(super) fn columns(&self, to: &mut Allocator<'_, 'd>, main: &[Field<'d>]) {
        for &items in main.iter().take(4) {
            let brief = self.signals.briefs.of(items);
            let mut columns: Vec<_> = brief
                .all
                .iter()
                .filter(|column| {
                    column.presence == 1.0 && column.depth <= 2 && !column.role.is_dull()
                })
                .collect();
            columns
                .sort_by_key(|column| (!column.varies(), column.depth, column.bytes as usize / 16));
            for column in columns {
                if to.is_open()
                    && column.bytes * items.nodes().len() as f64 <= 6.0 * to.room() as f64
                {
                    to.offer(|plan| self.every_row(plan, items, &[*column]));
                }
            }
        }
    }

    fn every_row(&self, plan: &mut Plan<'d>, items: Field<'d>, columns: &[Column<'d>]) {
        for (at, item) in self.signals.outline.values(items).enumerate() {
            self.cells(plan, item, columns, Layout::of_row(at));
        }
    }

    /// Names the dull fields of flat items once, where they are few.
    fn elide_dull(&self, to: &mut Allocator<'_, 'd>, items: Field<'d>) {
        let brief = self.signals.briefs.of(items);
        let is_in_row =
            |field: Field<'_>| brief.row.iter().any(|column| column.field.id() == field.id());
        let left_out: Vec<_> = items.children().filter(|&field| !is_in_row(field)).collect();
        let is_dull = |&field: &Field<'d>| {
            matches!(field.step(), Step::Key(_))
                && self.signals.structure.role(field).is_dull()
                && has_exact_path(field)
        };
        let dull: Vec<_> = left_out.iter().copied().filter(is_dull).collect();
        if dull.len() <= MOST_ELIDED && dull.len() * 2 >= left_out.len() && items.nodes().len() >= 8
        {
            to.offer(|plan| dull.iter().for_each(|&field| plan.elide(field)));
        }
    }

    fn row(&self, plan: &mut Plan<'d>, item: Node<'d>, layout: Layout) {
        let briefs = &self.signals.briefs;
        let brief = briefs.of(self.signals.outline.field(item));
        self.cells(plan, item, &brief.row, layout);
        // Events of many shapes have no column in common that says what each is about.
        let is_mute = |column: &Column<'d>| {
            matches!(column.role, Role::State | Role::Category | Role::Time | Role::Measure)
                || column.presence < 1.0
                    && self.signals.outline.descend(item, column.field).is_none()
        };
        if brief.row.iter().all(is_mute) {
            let own = briefs.message(item).or_else(|| briefs.name(item));
            own.into_iter().for_each(|value| self.head(plan, value, Layout::Object));
        }
    }

    fn cells(&self, plan: &mut Plan<'d>, item: Node<'d>, columns: &[Column<'d>], layout: Layout) {
        let outline = self.signals.outline;
        let is_first_here = outline.parent(item).is_none_or(|parent| {
            !plan.is_shown(parent.id()) || parent.id().index() + 1 == item.id().index()
        });
        let layout = if is_first_here || outline.field(item).step() == Step::Entries {
            Layout::Object
        } else {
            layout
        };
        if is_first_here {
            self.locate(plan, item);
        }
        match item.held() {
            Some(held) => plan.show_as(held, layout),
            None => self.head(plan, item, layout),
        }
        for value in columns.iter().filter_map(|column| outline.descend(item, column.field)) {
            // A column may be a text in one item and a list of texts in the next.
            let text = value.subtree().take(4).find(|inner| !inner.is_container());
            self.head(plan, text.unwrap_or(value), layout);
        }
    }

    /// The first item that has no failure in it, if there is one near the start.
    fn ordinary(&self, items: Field<'d>) -> Node<'d> {
        let outline = self.signals.outline;
        let is_healthy = |item: &Node<'d>| {
            !self.signals.failures.iter().take(4096).any(|failure| item.contains(failure.item.id()))
        };
        outline
            .values(items)
            .take(32)
            .find(is_healthy)
            .unwrap_or(outline.document.node(items.nodes()[0]))
    }
}

/// Equal for items that have the same kind and the same keys, in any order.
fn fingerprint(item: Node<'_>) -> u64 {
    let keys = item.children().take(48).filter_map(|member| member.key().map(|key| key.id()));
    keys.fold(item.kind() as u64, |all, key| all.wrapping_add(FixedState::default().hash_one(key)))
}
