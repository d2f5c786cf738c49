#![doc = include_str!("../README.md")]

mod infer;
mod profile;
mod schema;
mod types;
mod words;
mod write;

pub use jsonfit_core as core;

pub use crate::{
    infer::infer,
    profile::{Count, Field, FieldId, Numbers, Profile, Step, numeric},
    schema::{Notation, Schema},
};
