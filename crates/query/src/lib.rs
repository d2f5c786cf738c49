#![doc = include_str!("../README.md")]

mod compare;
mod cost;
mod count;
mod error;
mod filter;
mod find;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod internal;
mod items;
mod miss;
mod number;
mod parse;
mod pattern;
mod project;
mod query;
mod question;
mod select;
mod slice;
mod sort;
mod syntax;
mod write;

pub use jsonfit_core as core;

pub use crate::{
    cost::Limit,
    error::Error,
    miss::Miss,
    query::Query,
    question::{Answer, Question},
};
