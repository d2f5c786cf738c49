//! `cargo xtask bench`: builds the command and the benchmarks, and runs those.

use std::{env, ffi::OsString};

use anyhow::{Context, Result};

use crate::run::{Run, cargo, command};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // Built apart, so that the benchmarks' dependencies switch on no feature in the command.
    cargo("build --release --package jsonfit-cli").run()?;
    cargo("build --release --package jsonfit-bench").run()?;
    let xtask = env::current_exe()?;
    let target = xtask.ancestors().nth(2).context("xtask is not in cargo's target folder")?;
    command(target.join("release/jsonfit-bench")).args(&args.arguments).run()
}
