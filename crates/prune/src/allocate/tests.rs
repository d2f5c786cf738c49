use std::cell::Cell;

use super::*;
use crate::budget::tests::budget;

/// Parts, each with its estimated and its real tokens.
#[derive(Default)]
struct Parts(Vec<(usize, usize)>);

impl Draft for Parts {
    fn cost(&self) -> usize {
        self.0.iter().map(|part| part.0).sum()
    }

    fn mark(&self) -> usize {
        self.0.len()
    }

    fn undo(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}

type To<'a> = Allocator<'a, Parts, String>;

/// The tokens of a draft without parts.
const FLOOR: usize = 20;

/// The tokens that `offers` come to in a budget of `most`, and how many counts that took.
fn allocate(most: usize, offers: impl FnOnce(&mut To<'_>)) -> (usize, usize) {
    let (budget, counts) = (budget(Some(most), None), Cell::new(0));
    let write = |parts: &Parts| {
        counts.set(counts.get() + 1);
        "a".repeat(FLOOR + parts.0.iter().map(|part| part.1).sum::<usize>())
    };
    let floor = "a".repeat(FLOOR);
    let load = budget.load(&floor);
    let mut to = Allocator::new(&budget, Parts::default(), &write, (floor, load));
    offers(&mut to);
    (to.finish().0.len(), counts.get())
}

fn offer(to: &mut To<'_>, estimate: usize, real: usize) -> bool {
    to.offer(|parts| parts.0.push((estimate, real)))
}

fn fill(to: &mut To<'_>, estimate: usize, real: usize) {
    while to.is_open() {
        offer(to, estimate, real);
    }
}

#[test]
fn wrong_estimates_still_fill_the_budget_in_a_few_counts() {
    let results = [(5, 5), (4, 5), (1, 5), (6, 5), (15, 5), (40, 5)]
        .map(|(estimate, real)| allocate(1000, |to| fill(to, estimate, real)));
    assert_eq!(results, [(1000, 1), (990, 3), (990, 3), (990, 2), (990, 2), (975, 7)]);
}

#[test]
fn a_ration_ends_at_its_tokens_and_within_the_one_around_it() {
    let result = allocate(1000, |to| {
        assert_eq!(to.room(), 980);
        to.ration(100, |to| {
            to.ration(30, |to| fill(to, 10, 10));
            assert_eq!(to.room(), 70);
            to.ration(500, |to| fill(to, 10, 10));
        });
        assert_eq!(to.room(), 880);
    });
    assert_eq!(result, (120, 1));
}

#[test]
fn only_offers_declined_in_a_row_close_their_kind() {
    allocate(100, |to| {
        for _ in 0..2 {
            (1..PATIENCE).for_each(|_| assert!(!offer(to, 500, 500)));
            assert!(to.is_open() && offer(to, 1, 1));
        }
        (0..PATIENCE).for_each(|_| assert!(!offer(to, 500, 500)));
        assert!(!to.is_open());
    });
}

#[test]
fn a_ration_counts_as_declined_only_if_it_tried_and_got_nothing() {
    allocate(100, |to| {
        for _ in 0..PATIENCE {
            to.ration(5, |_| {});
            to.ration(2, |to| fill(to, 2, 2));
        }
        for _ in 0..PATIENCE {
            assert!(to.is_open());
            to.ration(5, |to| fill(to, 9, 9));
        }
        assert!(!to.is_open());
    });
}

#[test]
fn an_overshoot_undoes_the_latest_offers_but_no_proved_one() {
    let result = allocate(100, |to| {
        offer(to, 50, 50);
        to.prove();
        assert!(offer(to, 1, 900));
    });
    assert_eq!(result, (70, 2));
}

#[test]
fn a_floor_over_the_budget_takes_no_offer() {
    assert_eq!(allocate(FLOOR - 1, |to| assert!(!offer(to, 0, 0))), (FLOOR, 0));
}
