#![doc = include_str!("../README.md")]

mod backend;
mod blob;
mod chunk;
mod default;
mod error;
mod keeper;
mod options;
#[cfg(feature = "postgres")]
mod postgres;
mod private;
mod reference;
mod report;
mod sqlite;
mod store;
mod tables;
#[cfg(test)]
mod tests;
mod unusable;

pub use crate::{
    blob::Blob,
    error::Error,
    options::Options,
    reference::Ref,
    report::{Check, Entry, Freed, Stats},
    store::Store,
};
