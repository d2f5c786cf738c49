//! Finds the largest fold within a budget, with few calls to the caller's counter.

use super::fold::Unfolding;
use super::{Fold, Survey, notation};
use crate::{Notation, Schema};

/// A *weight* is a guess at a count of tokens, and is never this many times too high. So a type
/// that weighs more than this many budgets cannot fit, and is not counted.
const HOPELESS: usize = 3;
/// The search aims this near the budget, and stops once it is past [`ENOUGH`].
const AIM: f64 = 0.98;
const ENOUGH: f64 = 0.94;
/// Tries before the search settles for any fold that fits.
const TRIES: usize = 4;

/// The most weight that is worth counting.
fn ceiling(most: usize) -> usize {
    most.saturating_add(8).saturating_mul(HOPELESS)
}

/// The whole type if it fits. Else the cost of one unit of its weight, as far as that is known.
pub(crate) fn whole(
    schema: &Schema,
    most: usize,
    cost: &dyn Fn(&str) -> usize,
) -> Result<Notation, f64> {
    let survey = Survey::of(schema, Fold::NONE);
    let weight = survey.weight;
    if weight as usize > ceiling(most) {
        return Err(1.0);
    }
    let whole = notation(survey);
    let spent = cost(whole.as_str());
    if spent <= most { Ok(whole) } else { Err(spent as f64 / f64::from(weight)) }
}

pub(crate) fn folded(schema: &Schema, most: usize, cost: &dyn Fn(&str) -> usize) -> Notation {
    let mut rate = match whole(schema, most, cost) {
        Ok(whole) => return whole,
        Err(rate) => rate,
    };
    let mut order = Unfolding::of(schema, (most as f64 * ENOUGH / rate) as u32);
    let mut best = None;
    // `fits` steps are within the budget, and `spills` steps are not.
    let (mut fits, mut spills) = (0, u32::MAX);
    for tried in 0.. {
        let caution = 0.8_f64.powi(tried - TRIES as i32 + 1).min(1.0);
        let weight = (most as f64 * AIM * caution / rate).min(ceiling(most) as f64);
        let steps = order.steps_within(weight as u32).min(spills - 1);
        if steps <= fits {
            break;
        }
        let fold = notation(Survey::of(schema, order.fold(steps)));
        let spent = cost(fold.as_str());
        rate = spent.max(1) as f64 / f64::from(order.weight(steps).max(1));
        if spent > most {
            spills = steps;
        } else {
            (fits, best) = (steps, Some(fold));
        }
        let is_enough = spent <= most && spent as f64 >= most as f64 * ENOUGH;
        if is_enough || (best.is_some() && tried + 1 >= TRIES as i32) {
            break;
        }
    }
    best.unwrap_or_else(|| notation(Survey::of(schema, order.fold(0))))
}
