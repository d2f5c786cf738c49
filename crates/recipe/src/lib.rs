#![doc = include_str!("../README.md")]

#[allow(missing_docs)]
mod screen;

/// What `jsonfit-prune` is told of a document. This is no public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::screen::{
        Cell, Column, Computed, List, Row, Screen, Segment, Single, Source, Tier,
    };
}
