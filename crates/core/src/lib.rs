#![doc = include_str!("../README.md")]

mod bounds;
mod deserialize;
mod diagnose;
mod dialect;
mod document;
mod edit;
mod error;
mod escape;
mod format;
mod hazards;
mod held;
mod inspect;
mod keys;
mod node;
mod path;
mod reader;
mod scan;
mod tape;
#[doc(hidden)]
pub mod terminal;
pub mod tool;
mod words;

pub use crate::{
    bounds::{Bounds, BoundsError, Measure},
    dialect::{Dialect, UnknownDialect},
    document::Document,
    edit::Edit,
    error::{Error, ErrorKind, Position, Remedy},
    escape::{push_escaped, push_quoted},
    hazards::{Hazard, HazardKind},
    inspect::{Inspection, inspect},
    keys::{Key, KeyId},
    node::{Children, Kind, Node},
    path::{Lineage, Path},
    reader::Reader,
    tape::{NodeId, Span},
    words::{is_word_edge, words},
};
#[doc(hidden)]
pub use crate::{escape::quoted, scan::lex::is_number};
