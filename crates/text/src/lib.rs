#![doc = include_str!("../README.md")]

mod about;
mod estimate;

pub use crate::{about::About, estimate::rough_tokens};

/// What `jsonfit-prune` needs beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::about::{Sort, Terms};
}
