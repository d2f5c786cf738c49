#![doc = include_str!("../README.md")]

mod allocate;
mod budget;
mod error;
mod offers;
mod options;
mod outcome;
mod pipeline;
mod plan;
mod render;
mod signals;

pub use {jsonfit_core as core, jsonfit_tokens as tokens};

pub use crate::{
    error::Error,
    options::{Form, Hint, Options, SchemaMode},
    outcome::{Checks, Content, Cut, Needs, Pruned, Report},
    pipeline::prune,
    render::{Restoration, restoration, revert},
};

/// Names this transform in a caller's cache key.
pub const TRANSFORM_ID: &str = "jsonfit.prune";
/// Rises whenever the same input and options may give other bytes.
pub const TRANSFORM_VERSION: u32 = 1;
