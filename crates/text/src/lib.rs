#![doc = include_str!("../README.md")]

mod about;
mod blob;
mod estimate;
mod gist;
mod line;
mod listing;
mod pieces;
mod rank;

pub use crate::{
    about::About,
    estimate::rough_tokens,
    listing::{Listing, Search, Selection, Summary},
};

/// What `jsonfit-prune` needs beyond the public API. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        about::{Sort, Terms, each_term},
        blob::is_blob,
        gist::{Peers, gist},
        line::{alarm, kind_of},
        pieces::{Piece, Pieces},
    };
}
