//! Offers the items that are unusual, and the detail of all that stand out.

use super::detail::Reach;
use super::{Allocator, Offers, facts};
use crate::signals::{News, Way};

impl<'d> Offers<'_, 'd> {
    pub(super) fn oddities(&self, to: &mut Allocator<'_, 'd>, least: f64) {
        for oddity in self.signals.oddities.iter().take_while(|oddity| oddity.interest >= least) {
            if !to.is_open() {
                return;
            }
            let is_shown = to.offer(|plan| {
                self.introduce(plan, self.signals.structure.item(oddity.value));
                self.glimpse(plan, oddity.value, 1);
                facts::state(
                    plan,
                    self.signals.outline,
                    oddity.value,
                    facts::Topic::Oddity(oddity.way),
                );
            });
            if is_shown && oddity.way == Way::Shape {
                to.ration(30, |to| self.detail(to, oddity.value, Reach::All));
            }
        }
    }

    /// The rest of the first few items that are shown for a signal.
    pub(super) fn standout_detail(&self, to: &mut Allocator<'_, 'd>) {
        let failing = self
            .signals
            .failures
            .iter()
            .filter(|failure| failure.news == News::Kind)
            .map(|failure| failure.item);
        let odd =
            self.signals.oddities.iter().map(|oddity| self.signals.structure.item(oddity.value));
        for item in failing.take(8).chain(odd.take(4)) {
            if to.draft().is_shown(item.id()) {
                self.share(to, 4, |to| self.detail(to, item, Reach::All));
            }
        }
    }
}
