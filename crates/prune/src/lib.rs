#![doc = include_str!("../README.md")]

mod budget;
mod error;
mod fill;
mod offset;
mod options;
mod origin;
mod outcome;
mod path;
mod pipeline;
mod render;
mod sample;
mod select;
mod signals;
mod tuning;

pub use {jsonfit_core as core, jsonfit_recipe as recipe, jsonfit_tokens as tokens};

pub use crate::{
    error::Error,
    offset::Offset,
    options::{Form, Hint, Options, SchemaMode},
    outcome::{Checks, Content, Cut, Needs, Pruned, Report},
    pipeline::prune,
    render::{Restoration, restoration, revert},
};

/// Names this transform in a caller's cache key.
pub const TRANSFORM_ID: &str = "jsonfit.prune";
/// Rises whenever the same input and options may give other bytes.
pub const TRANSFORM_VERSION: u32 = 2;

/// What the `jsonfit` crate needs beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::origin::Origin;
}
