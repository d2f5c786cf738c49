//! The probe, through its public interface.

mod documents;
mod ourselves;
mod predicates;
#[cfg(unix)]
mod programs;

use jsonfit_probe::{Probe, Verdict};

fn within(bounds: &str) -> Probe {
    Probe::new().bounds(bounds.parse().unwrap())
}

#[track_caller]
fn counterexample(verdict: &Verdict) -> &str {
    &verdict.counterexample().expect("the claim holds").document
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}
