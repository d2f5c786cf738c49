//! `cargo xtask check`: what to run before a commit. It needs nothing but Rust.

use anyhow::Result;

use crate::{
    fast,
    run::{Run, cargo},
};

pub(crate) fn run() -> Result<()> {
    fast::run()?;
    cargo("test").run()
}
