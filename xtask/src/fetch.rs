//! `cargo xtask fetch`: all that `verify` would need the network for.

use anyhow::Result;

use crate::{
    python::Python,
    run::{Run, cargo},
};

pub(crate) fn run() -> Result<()> {
    cargo("fetch --locked").run()?;
    Python::new()?.fetch()
}
