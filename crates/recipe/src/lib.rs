#![doc = include_str!("../README.md")]

mod apply;
mod built_in;
mod choice;
mod error;
mod fit;
#[allow(missing_docs)]
mod infer;
mod language;
mod report;
#[allow(missing_docs)]
mod screen;
mod tuning;

pub use jsonfit_core as core;

use crate::error::Fault;
pub use crate::{choice::Choice, error::Error, language::Recipe, report::Report};

/// What `jsonfit-prune` is told of a document. This is no public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::apply::route;
    pub use crate::apply::walk::{is_singular, path_between};
    pub use crate::choice::screen;
    pub use crate::infer::lessons::{Lesson, Lessons, MODELS, Model, lessons};
    pub use crate::infer::{column_of, list_of, names_of};
    pub use crate::screen::{
        Cell, Column, Computed, List, Nodes, Row, Screen, Segment, Single, Source, Tier,
    };
}
