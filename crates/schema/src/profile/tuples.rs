//! Tells tuples, whose places are columns, from lists.

use jsonfit_core::{Kind, Node};

use super::{Kinds, Step, numeric};

/// The most places that a tuple has.
pub(super) const WIDEST: usize = 64;
/// Wider arrays of numbers are vectors or series, however their places differ.
const WIDEST_OF_NUMBERS: usize = 8;
/// How many arrays it takes to show that places of one kind are columns.
const MANY: usize = 8;
/// How many arrays are looked into. All are measured.
const SAMPLE: usize = 32;

/// The length and number of a field's arrays, if they are tuples.
pub(super) fn width<'d>(
    arrays: impl Iterator<Item = Node<'d>> + Clone,
    step: Step,
) -> Option<(usize, usize)> {
    let length = |array: Node<'_>| array.children().take(WIDEST + 1).count();
    let seen = arrays.clone().take(SAMPLE).count();
    let width = arrays.clone().next().filter(|_| seen >= 2).map(length)?;
    let is_even = |count| arrays.clone().take(count).all(|array| length(array) == width);
    if !(2..=WIDEST).contains(&width) || !is_even(SAMPLE) {
        return None;
    }
    // The first of several rows may be a heading.
    let sample = arrays.clone().take(SAMPLE).skip(usize::from(seen >= 4));
    let mut places = [Place::UNSEEN; WIDEST];
    for array in sample {
        places.iter_mut().zip(array.children()).for_each(|(place, item)| place.add(item));
    }
    let are_tuples = are_columns(&places[..width], seen >= MANY, step) && is_even(usize::MAX);
    are_tuples.then(|| (width, arrays.count()))
}

fn are_columns(places: &[Place], are_many: bool, step: Step) -> bool {
    let all = places.iter().fold(Kinds::default(), |all, place| all | place.kinds);
    if !all.is_uniform() {
        return places.iter().filter(|place| place.kinds.is_uniform()).count() * 2 >= places.len();
    }
    let lie_apart = || places.iter().any(|a| places.iter().any(|b| a.is_well_below(b)));
    are_many
        && ((all.has(Kind::String) && step == Step::Items)
            || (places.len() <= WIDEST_OF_NUMBERS && lie_apart()))
}

/// What was seen at one index.
#[derive(Clone, Copy)]
struct Place {
    kinds: Kinds,
    least: f64,
    most: f64,
}

impl Place {
    const UNSEEN: Place =
        Place { kinds: Kinds::NONE, least: f64::INFINITY, most: f64::NEG_INFINITY };

    fn add(&mut self, item: Node<'_>) {
        self.kinds |= Kinds::of(item);
        if let Some(number) = numeric(item) {
            (self.least, self.most) = (self.least.min(number), self.most.max(number));
        }
    }

    /// Whether both have numbers, in ranges that do not meet.
    fn is_well_below(&self, other: &Place) -> bool {
        self.least <= self.most && self.most < other.least && other.least <= other.most
    }
}
