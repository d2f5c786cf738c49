//! Shows an item in brief, wherever it is.

use jsonfit_core::Node;
use jsonfit_schema::Step;

use super::Offers;
use crate::plan::{Layout, Plan};
use crate::signals::{Column, Role};
use jsonfit_schema::internal::weight;

/// With less room than this, an item is introduced by less.
const ROOMY: usize = 900;
/// An item of up to this many bytes is shown whole.
const SMALL_ITEM: usize = 110;

impl<'d> Offers<'_, 'd> {
    /// What an item is, how it went and what it says, and which items it is in.
    pub(super) fn introduce(&self, plan: &mut Plan<'d>, item: Node<'d>) {
        self.identify(plan, item);
        let (briefs, field) = (&self.signals.briefs, self.signals.outline.field(item));
        if field.step() == Step::Root {
            return;
        }
        let reach = if self.is_frame(item) { 2 } else { 4 };
        let brief = briefs.of(field);
        let is_named = brief.is_named;
        let is_telling = |column: &&Column<'d>| {
            column.varies()
                && column.depth <= reach
                && !column.role.is_dull()
                && !(is_named && column.role == Role::Prose && column.bytes > 100.0)
        };
        let (roomy, unnamed) = (usize::from(self.room >= ROOMY), usize::from(!is_named));
        let wanted = [
            (&brief.names, roomy + usize::from(is_named)),
            (&brief.ids, roomy),
            (&brief.states, 2 * roomy),
            (&brief.messages, roomy.max(unnamed)),
            (&brief.times, roomy * unnamed),
        ];
        for (columns, count) in wanted {
            let telling: Vec<_> = columns.iter().filter(is_telling).copied().collect();
            let values: Vec<_> = briefs.values(item, &telling).take(count).collect();
            let others = values.iter().skip(1).filter(|&&value| !overlaps(values[0], value));
            values
                .first()
                .into_iter()
                .chain(others)
                .for_each(|&value| self.head(plan, value, Layout::Object));
        }
    }

    /// The name of an item, or all of a small one, and the names of the items that it is in.
    pub(super) fn identify(&self, plan: &mut Plan<'d>, item: Node<'d>) {
        let (briefs, field) = (&self.signals.briefs, self.signals.outline.field(item));
        if self.room >= ROOMY && weight([item], SMALL_ITEM).is_some() {
            plan.show_whole(item, Layout::Object);
        }
        self.glimpse(plan, item, 1);
        self.locate(plan, item);
        if field.child(Step::Place(0)).is_some() {
            briefs
                .values(item, &briefs.of(field).row)
                .for_each(|value| self.head(plan, value, Layout::Object));
        } else if !self.is_frame(item) {
            let brief = briefs.of(field);
            let is_ambiguous = brief.names.first().is_some_and(|name| name.variety < 0.8);
            let id =
                brief.ids.first().filter(|id| is_ambiguous && id.bytes <= 20.0 && id.depth <= 2);
            let id = id.and_then(|id| briefs.values(item, std::slice::from_ref(id)).next());
            let name = briefs.name(item).or_else(|| briefs.message(item));
            name.into_iter().chain(id).for_each(|value| self.head(plan, value, Layout::Object));
        }
    }

    /// The names of the items that `item` is in. A map's entry has its key for that.
    pub(super) fn locate(&self, plan: &mut Plan<'d>, item: Node<'d>) {
        let signals = self.signals;
        let needs_name = |&outer: &Node<'d>| {
            let field = signals.outline.field(outer);
            let has_long_key = outer.key().is_some_and(|key| key.escaped().len() > 8);
            signals.structure.standing(field).is_collection
                && !(field.step() == Step::Entries && has_long_key)
        };
        let outers = signals.structure.items(item).skip(1).take(6).filter(needs_name);
        for name in outers.filter_map(|outer| signals.briefs.name(outer)) {
            self.head(plan, name, Layout::Object);
        }
    }
}

/// A `fullName` that only spells out the `title` adds nothing.
fn overlaps(one: Node<'_>, other: Node<'_>) -> bool {
    one.escaped()
        .zip(other.escaped())
        .is_some_and(|(one, other)| one.contains(other) || other.contains(one))
}
