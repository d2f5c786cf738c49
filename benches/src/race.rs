//! Timing that survives a noisy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;

/// Each runner's best time. Runners take turns, so a slow spell falls on all of them.
///
/// A turn is `laps` calls. Past the first, a call no longer pays for what the runner before left
/// in the allocator and the caches.
pub(crate) fn race<R>(
    runners: &[R],
    (rounds, laps): (usize, usize),
    mut run: impl FnMut(&R) -> Result<Duration>,
) -> Result<Vec<Duration>> {
    let mut best = vec![Duration::MAX; runners.len()];
    for _ in 0..rounds {
        for (runner, best) in runners.iter().zip(&mut best) {
            for _ in 0..laps {
                *best = run(runner)?.min(*best);
            }
        }
    }
    Ok(best)
}

/// How long `work` takes. The clock stops before its result is dropped.
pub(crate) fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    let _result = black_box(work()?);
    Ok(start.elapsed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runners_take_turns_and_keep_their_best() {
        let mut order = String::new();
        let mut times = [9, 4, 30, 20, 5, 6, 70, 10].map(Duration::from_secs).into_iter();
        let best = race(&['a', 'b'], (2, 2), |&runner| {
            order.push(runner);
            Ok(times.next().unwrap())
        });
        assert_eq!(order, "aabbaabb");
        assert_eq!(best.unwrap(), [4, 10].map(Duration::from_secs));
    }
}
