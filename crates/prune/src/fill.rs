//! Finds how many of a sequence's steps fit. It knows prices and the fit check, and no format.
//!
//! Prices say about where the budget ends. The sample there is written and counted, which proves
//! it or rules it out, and corrects the prices for the next try.

use crate::budget::{Budget, Load};
use crate::sample::Sample;
use crate::select::Sequence;
use crate::tuning::fill::{FULL, TRIES};

/// A number of steps that was written and counted.
struct Tried {
    steps: usize,
    price: f32,
    size: f32,
}

/// The output of the most steps that fit, given that of the floor.
pub(crate) fn fill<'d, O: AsRef<str>>(
    sequence: &mut dyn Sequence<'d>,
    budget: &Budget<'_>,
    write: impl Fn(&Sample<'_, 'd>) -> O,
    floor: (O, Load),
) -> (O, Load) {
    let (mut best, most) = (floor, budget.size() as f32);
    let room = most - best.1.size as f32;
    let mut under = Tried { steps: 0, price: 0.0, size: best.1.size as f32 };
    let mut over: Option<Tried> = None;
    // The price of one real token, by the latest count.
    let mut rate = 1.0;
    for _ in 0..TRIES {
        if !best.1.fits || under.size >= most * FULL {
            break;
        }
        let target = under.price + (most * (1.0 + FULL) / 2.0 - under.size) * rate;
        let is_short = |sequence: &dyn Sequence<'d>| {
            let draft = sequence.draft();
            draft.steps() <= under.steps || draft.price_of(draft.steps()) <= target
        };
        while over.is_none() && is_short(sequence) && sequence.grow(room) {
            budget.note_estimate();
        }
        let draft = sequence.draft();
        let last = over.as_ref().map_or(draft.steps(), |over| over.steps - 1);
        if last <= under.steps {
            break;
        }
        let steps = draft.steps_within(target).clamp(under.steps + 1, last);
        let output = write(&draft.sample(steps));
        let load = budget.load(output.as_ref());
        let tried = Tried { steps, price: draft.price_of(steps), size: load.size as f32 };
        let between =
            |low: &Tried, high: &Tried| (high.price - low.price) / (high.size - low.size).max(1.0);
        if load.fits {
            rate = (tried.price / (tried.size - (most - room)).max(1.0)).clamp(0.5, 4.0);
            (best, under) = ((output, load), tried);
        } else {
            over = Some(tried);
        }
        rate = over.as_ref().map_or(rate, |over| between(&under, over));
    }
    best
}
