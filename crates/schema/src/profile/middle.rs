//! Finds a median in one pass, holding only the values near it, as Floyd and Rivest do.
//!
//! A sample gives two bounds that the median almost surely lies between. The pass keeps the values
//! between them, about a tenth, and only counts the others.

use std::cmp::Ordering;

/// How many values the bounds are guessed from. Fewer than ten times this are all held.
const PROBES: usize = 2048;
/// Each bound is one part in so many from the middle of the sorted sample: at 45% and 55%. That is
/// over four standard errors.
const MARGIN: usize = 20;

pub(super) struct Middle<T, C> {
    compare: C,
    /// The lower and the upper one.
    bounds: Option<[T; 2]>,
    /// The values strictly between the bounds.
    held: Vec<T>,
    /// How many values are under the lower bound, equal to it, equal to the upper, and over it.
    others: [usize; 4],
}

impl<T: Copy, C: Fn(&T, &T) -> Ordering> Middle<T, C> {
    /// Guesses the bounds from the values of a few `places`. It adds none of them.
    pub(super) fn guessed<P>(places: &[P], value: impl Fn(&P) -> Option<T>, compare: C) -> Self {
        let probes = if places.len() < 10 * PROBES { 0 } else { PROBES };
        // Not evenly spaced, or a series with that period would mislead.
        let place = |at: usize| &places[at.wrapping_mul(0x9E37_79B1) % places.len()];
        let mut probes: Vec<T> = (0..probes).map(place).filter_map(value).collect();
        probes.sort_by(&compare);
        let (half, margin) = (probes.len() / 2, probes.len() / MARGIN);
        let bounds = (half > 0).then(|| [probes[half - margin], probes[half + margin]]);
        Middle { compare, bounds, held: Vec::new(), others: [0; 4] }
    }

    /// The median, holding all values.
    pub(super) fn of_all(values: impl Iterator<Item = T>, compare: C) -> Option<T> {
        Middle { compare, bounds: None, held: values.collect(), others: [0; 4] }.median()
    }

    pub(super) fn add(&mut self, value: T) {
        let Some([low, high]) = &self.bounds else { return self.held.push(value) };
        let part = match (self.compare)(&value, low) {
            Ordering::Less => 0,
            Ordering::Equal => 1,
            Ordering::Greater => match (self.compare)(&value, high) {
                Ordering::Less => return self.held.push(value),
                Ordering::Equal => 2,
                Ordering::Greater => 3,
            },
        };
        self.others[part] += 1;
    }

    pub(super) fn count(&self) -> usize {
        self.held.len() + self.others.iter().sum::<usize>()
    }

    /// The middle value, or the lower of the two. `None` if it is outside the bounds.
    pub(super) fn median(mut self) -> Option<T> {
        let [under, at_low, at_high, _] = self.others;
        let rank = (self.count().checked_sub(1)? / 2).checked_sub(under)?;
        match rank.checked_sub(at_low) {
            None => Some(self.bounds?[0]),
            Some(rank) if rank < self.held.len() => {
                Some(*self.held.select_nth_unstable_by(rank, self.compare).1)
            }
            Some(rank) => (rank - self.held.len() < at_high).then_some(self.bounds?[1]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is found of `values` when the bounds are guessed from `probed`, and how many are held.
    fn found(probed: &[usize], values: &[usize]) -> (Option<usize>, usize) {
        let mut middle = Middle::guessed(probed, |&value| Some(value), usize::cmp);
        values.iter().for_each(|&value| middle.add(value));
        assert_eq!(middle.count(), values.len());
        let held = middle.held.len();
        (middle.median(), held)
    }

    #[test]
    fn the_median_is_exact_and_few_values_are_held() {
        let series: [fn(usize) -> usize; 6] = [
            |at| at,
            |at| at * 7919 % 1009,
            |_| 7,
            |at| at % 2,
            |at| usize::from(at % 100 > 48),
            |at| at % 64,
        ];
        for value in series {
            let values: Vec<_> = (0..1 << 16).map(value).collect();
            let (median, held) = found(&values, &values);
            assert_eq!(median, Middle::of_all(values.iter().copied(), usize::cmp));
            assert!(held < values.len() / 8, "{held}");
        }
    }

    #[test]
    fn a_wrong_guess_gives_no_median() {
        let probed = vec![5; 10 * PROBES];
        assert_eq!(found(&probed, &[1, 2, 5]).0, None);
        assert_eq!(found(&probed, &[5, 8, 9]).0, None);
        assert_eq!(found(&probed, &[1, 5, 9]).0, Some(5));
        assert_eq!(found(&[], &[9, 1, 4, 6]).0, Some(4));
    }
}
