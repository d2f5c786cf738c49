//! `cargo xtask bench` and `eval`: each builds the command and a program that measures it, and runs that.

use std::{env, ffi::OsString};

use anyhow::{Context, Result};

use crate::run::{Run, cargo, command};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub(crate) fn bench(args: &Args) -> Result<()> {
    build("jsonfit-cli")?;
    build_and_run("jsonfit-bench", args)
}

pub(crate) fn eval(args: &Args) -> Result<()> {
    let needs_no_command = |argument: &OsString| {
        let flag = argument.to_str().and_then(|text| text.split('=').next());
        matches!(flag, Some("--jsonfit" | "--download" | "--refit" | "--help" | "-h"))
    };
    if !args.arguments.iter().any(needs_no_command) {
        build("jsonfit-cli")?;
    }
    build_and_run("jsonfit-eval", args)
}

/// One at a time, so that a measuring program's dependencies switch on no feature in the command.
fn build(package: &str) -> Result<()> {
    cargo("build --release --package").arg(package).run()
}

fn build_and_run(package: &str, args: &Args) -> Result<()> {
    build(package)?;
    let xtask = env::current_exe()?;
    let target = xtask.ancestors().nth(2).context("xtask is not in cargo's target folder")?;
    command(target.join("release").join(package)).args(&args.arguments).run()
}
