#![doc = include_str!("../README.md")]

mod claim;
mod compare;
mod edges;
mod error;
mod outline;
mod probe;
mod program;
mod random;
mod shape;
mod shrink;
mod strategy;
mod verdict;

pub use jsonfit_core::{Bounds, Dialect};

pub use crate::{
    claim::Claim,
    error::Error,
    probe::Probe,
    program::Program,
    verdict::{Counterexample, Failure, Verdict},
};
