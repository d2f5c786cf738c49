#![doc = include_str!("../README.md")]

mod profile;
mod schema;

pub use crate::{
    profile::{Count, Field, FieldId, Numbers, Profile, Step, numeric},
    schema::{Notation, Schema, infer},
};
