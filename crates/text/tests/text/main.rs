//! The crate as its callers use it.

mod excerpts;
mod listings;
mod texts;
