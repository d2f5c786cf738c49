//! `cargo xtask fast`: formatting and lints, in seconds once the tree is built.

use anyhow::Result;

use crate::run::{Run, cargo};

pub(crate) fn run() -> Result<()> {
    cargo("fmt --all --check").run()?;
    cargo("clippy --workspace --all-targets -- -D warnings").run()
}
