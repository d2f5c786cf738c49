#![doc = include_str!("../README.md")]

mod infer;
#[allow(missing_docs)]
mod meaning;
#[allow(missing_docs)]
mod outline;
mod profile;
mod purpose;
mod schema;
#[allow(missing_docs)]
mod structure;
mod types;
mod write;

pub use jsonfit_core as core;

pub use crate::{
    infer::infer,
    profile::{Count, Field, FieldId, Numbers, Profile, Step, numeric},
    schema::{Notation, Schema},
};

/// What the crates that rank a document's parts know of it. This is no public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        meaning::{Judge, Lexicon, Meaning, Role, Rule, Scale, Severity, Words},
        outline::{Outline, has_exact_path, is_blank, weight},
        profile::numbers,
        structure::{Standing, Structure},
    };
}
