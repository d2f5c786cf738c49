//! Turns a fuzzer's bytes into inputs that get past the parser, so that the later stages are tried.
//!
//! - [`Json`] is a document: rows, maps, held JSON, planted secrets and marker look-alikes.
//! - [`Source`] is a document as a file may hold it: laid out, damaged, or any bytes at all.
//! - [`Output`] is what a command may print: YAML, CSV, XML, JSON amid text, or a log.
//! - [`Text`] and [`JsonPath`] are what users type.
//!
//! The oracles are in `fuzz_targets/`, one file each.

mod json;
mod output;
mod path;
mod secret;
mod source;
mod text;
mod value;

pub use crate::{
    json::Json,
    output::Output,
    path::JsonPath,
    secret::assert_no_secret,
    source::Source,
    text::Text,
    value::{read, unordered},
};
