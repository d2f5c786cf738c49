#![doc = include_str!("../README.md")]

mod arguments;
mod budget;
mod condense;
mod error;
mod fit;
mod fitted;
mod fitter;
mod folders;
mod get;
mod getters;
mod input;
mod lines;
mod look;
mod options;
mod paging;
mod pending;
#[cfg(feature = "jq")]
mod program;
mod recipes;
mod restore;
mod secrets;
mod settings;
mod source;
mod spelled;
mod view;

pub use {
    jsonfit_core as core, jsonfit_formats as formats, jsonfit_prune as prune,
    jsonfit_query as query, jsonfit_recipe as recipe, jsonfit_redact as redact,
    jsonfit_schema as schema, jsonfit_store as store, jsonfit_tokens as tokens,
};

#[cfg(feature = "jq")]
pub use jsonfit_jq as jq;
pub use {jsonfit_formats::Format, jsonfit_prune::Offset, jsonfit_store::Ref};

pub use crate::{
    error::Error,
    fitted::{Fitted, Report, Status},
    fitter::Fitter,
    input::Input,
    options::{GetOptions, Options},
    view::Part,
};

/// For the proxy, whose parts are not lines that follow each other. It may change in any release.
#[doc(hidden)]
pub use crate::budget::Budget;

/// For the command's config file and recipes. It may change in any release.
#[doc(hidden)]
pub use crate::folders::Folders;

/// The budget of the front ends when their user gives none. See [`Fitter::with_default_budget`].
pub const DEFAULT_TOKENS: usize = 4000;

/// The JSON Schema, draft 2020-12, that every condensate satisfies.
pub const CONDENSATE_SCHEMA: &str = include_str!("condensate.schema.json");
