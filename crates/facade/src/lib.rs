#![doc = include_str!("../README.md")]

mod error;
mod fit;
mod fitted;
mod fitter;
mod get;
mod getters;
mod input;
mod look;
mod options;
mod restore;
mod settings;
mod spelled;

pub use {
    jsonfit_core as core, jsonfit_prune as prune, jsonfit_query as query, jsonfit_redact as redact,
    jsonfit_schema as schema, jsonfit_store as store, jsonfit_tokens as tokens,
};

pub use jsonfit_store::Ref;

pub use crate::{
    error::Error,
    fitted::{Fitted, Report, Status},
    fitter::Fitter,
    input::Input,
    options::{GetOptions, Options},
};

/// The budget of the front ends when their user gives none. See [`Fitter::with_default_budget`].
pub const DEFAULT_TOKENS: usize = 4000;

/// The JSON Schema, draft 2020-12, that every condensate satisfies.
pub const CONDENSATE_SCHEMA: &str = include_str!("condensate.schema.json");
