#![doc = include_str!("../README.md")]

mod allow;
mod document;
mod error;
mod names;
mod redacted;
mod redactor;
mod rules;
mod text;
mod values;

pub use jsonfit_core as core;

pub use crate::{
    error::Error,
    redacted::{Redacted, Redaction},
    redactor::{REDACTED, Redactor, RedactorBuilder, is_secret_key, looks_like_secret},
};
