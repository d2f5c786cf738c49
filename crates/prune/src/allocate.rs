//! Takes offers while they fit. It knows costs and the fit check, and nothing of JSON.
//!
//! Offers are taken on their estimates. When those reach the budget, the draft is written and
//! counted, which proves it and corrects the estimates. An overshoot undoes the latest offers.

use crate::budget::{Budget, Load};

/// Exact counts that may be spent on filling the budget better.
const REFILLS: usize = 6;
/// This share of the budget is as good as all of it.
const FULL: f64 = 0.98;
/// Offers declined in a row, after which the rest of their kind are not worth making.
const PATIENCE: usize = 12;
/// Over fewer estimated tokens than this, the envelope's growth would pass for a low estimate.
const FAIR_SAMPLE: usize = 8;

/// Something that offers add to.
pub(crate) trait Draft {
    /// The estimated tokens of all that was added.
    fn cost(&self) -> usize;
    /// The present state, to come back to. It rises with every change.
    fn mark(&self) -> usize;
    fn undo(&mut self, mark: usize);
}

/// The latest state that is known to fit.
struct Proof<O> {
    output: O,
    load: Load,
    cost: usize,
}

pub(crate) struct Allocator<'a, D, O> {
    budget: &'a Budget<'a>,
    draft: D,
    write: &'a dyn Fn(&D) -> O,
    proof: Proof<O>,
    /// The mark before each offer that was taken since the proof.
    unproved: Vec<usize>,
    /// The estimated cost that fills the budget.
    limit: usize,
    /// The estimated cost at which the present ration ends.
    ration: usize,
    refills: usize,
    declined: usize,
    is_full: bool,
}

impl<'a, D: Draft, O: AsRef<str>> Allocator<'a, D, O> {
    /// Starts from `draft` as it is, which the caller has written and measured as `floor`.
    pub(crate) fn new(
        budget: &'a Budget<'a>,
        draft: D,
        write: &'a dyn Fn(&D) -> O,
        floor: (O, Load),
    ) -> Self {
        let (output, load) = floor;
        let cost = draft.cost();
        let limit = cost + (budget.size() as f64 - load.size).max(0.0) as usize;
        let (proof, unproved, is_full) = (Proof { output, load, cost }, Vec::new(), !load.fits);
        Allocator {
            budget,
            draft,
            write,
            proof,
            unproved,
            limit,
            ration: usize::MAX,
            refills: REFILLS,
            declined: 0,
            is_full,
        }
    }

    pub(crate) fn draft(&self) -> &D {
        &self.draft
    }

    /// The estimated tokens that are left, in the budget and in the present ration.
    pub(crate) fn room(&self) -> usize {
        self.limit.min(self.ration).saturating_sub(self.draft.cost())
    }

    /// Whether it is still worth making offers of the present kind.
    pub(crate) fn is_open(&self) -> bool {
        !self.is_full && self.declined < PATIENCE
    }

    /// Lets `offers` spend at most `tokens`.
    pub(crate) fn ration(&mut self, tokens: usize, offers: impl FnOnce(&mut Self)) {
        let outer = (self.ration, std::mem::take(&mut self.declined));
        self.ration = self.ration.min(self.draft.cost().saturating_add(tokens));
        let before = self.draft.mark();
        if self.is_open() {
            offers(self);
        }
        let is_fruitless = self.draft.mark() == before && self.declined > 0;
        (self.ration, self.declined) = (outer.0, if is_fruitless { outer.1 + 1 } else { outer.1 });
    }

    /// Makes one change to the draft, whole or not at all, and says which.
    pub(crate) fn offer(&mut self, change: impl Fn(&mut D)) -> bool {
        while !self.is_full {
            let before = self.draft.mark();
            change(&mut self.draft);
            if self.draft.mark() == before {
                return true;
            }
            self.budget.note_estimate();
            let cost = self.draft.cost();
            if cost <= self.limit.min(self.ration) {
                self.unproved.push(before);
                self.declined = 0;
                return true;
            }
            self.draft.undo(before);
            if cost > self.ration || !self.is_worth_a_count() {
                break;
            }
            self.refills -= 1;
            self.prove();
        }
        self.declined += 1;
        false
    }

    /// The output of all that fits, and its load.
    pub(crate) fn finish(mut self) -> (O, Load) {
        self.prove();
        (self.proof.output, self.proof.load)
    }

    /// A count pays once the estimates have used up most of the room that the last one found.
    fn is_worth_a_count(&self) -> bool {
        let (spent, room) = (self.draft.cost() - self.proof.cost, self.limit - self.proof.cost);
        self.refills > 0 && !self.unproved.is_empty() && spent * 2 >= room
    }

    /// Counts the draft and undoes what does not fit. No offer that is left is undone later.
    pub(crate) fn prove(&mut self) {
        let size = self.budget.size() as f64;
        let mut caution = 1.1;
        while !self.unproved.is_empty() {
            let output = (self.write)(&self.draft);
            let (load, cost) = (self.budget.load(output.as_ref()), self.draft.cost());
            // Estimated tokens to a real one, over the offers since the last proof.
            let grown = (load.size - self.proof.load.size).max(1.0);
            let rate = ((cost - self.proof.cost) as f64 / grown).min(4.0);
            if load.fits {
                let rate = if cost - self.proof.cost < FAIR_SAMPLE { rate.max(1.0) } else { rate };
                self.limit =
                    cost + ((size * (1.0 + FULL) / 2.0 - load.size).max(0.0) * rate) as usize;
                self.is_full = load.size >= size * FULL;
                self.proof = Proof { output, load, cost };
                self.unproved.clear();
            } else {
                let excess = ((load.size - size) * rate + 2.0) * caution;
                self.limit = cost.saturating_sub(excess as usize).max(self.proof.cost);
                while let Some(mark) = self.unproved.pop() {
                    self.draft.undo(mark);
                    if self.draft.cost() <= self.limit {
                        break;
                    }
                }
                caution *= 2.0;
            }
        }
    }
}

#[cfg(test)]
mod tests;
