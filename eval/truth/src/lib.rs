//! Reads an output of jsonfit by its format alone, and checks it against its source.
//!
//! It shares only the parser with the code that writes outputs, so tests, fuzz targets and
//! `cargo xtask eval` use it as their oracle. [`check_condensate`] and [`check_view`] give either
//! the first thing that is [`Untrue`], or the nodes that are [`Shown`]. [`check_lines`] is for a
//! view of plain text, and [`Types`] for a schema alone. The source is always the redacted one.
//!
//! ```
//! use jsonfit_core::Document;
//! use jsonfit_truth::check_view;
//!
//! let source = Document::parse(r#"{"passed":7,"failed":1}"#)?;
//! let failed = source.root().get("failed").unwrap();
//!
//! let view = "# jsonfit unstored: a sample\nfailed: 1\n(also passed)\n";
//! assert!(check_view(view, source.root())?.extent(failed.id()).is_some());
//! assert!(check_view(&view.replace('1', "0"), source.root()).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod condensate;
mod excerpt;
mod lines;
mod notation;
mod numbers;
mod path;
mod shown;
mod untrue;
mod view;

pub use crate::{
    condensate::check_condensate,
    lines::check_lines,
    notation::Types,
    shown::{Extent, Shown},
    untrue::Untrue,
    view::check_view,
};
