//! `cargo xtask bench` and `eval`: each builds the command and a program that measures it, and runs that.

use std::{env, ffi::OsString};

use anyhow::{Context, Result};

use crate::run::{Run, cargo, command};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

/// Times are of the build that is shipped.
pub(crate) fn bench(args: &Args) -> Result<()> {
    build("jsonfit-cli", "dist")?;
    build_and_run("jsonfit-bench", "dist", args)
}

/// Scores are the same in any build, so this takes the quicker one.
pub(crate) fn eval(args: &Args) -> Result<()> {
    let needs_no_command = |argument: &OsString| {
        let flag = argument.to_str().and_then(|text| text.split('=').next());
        matches!(flag, Some("--jsonfit" | "--download" | "--refit" | "--help" | "-h"))
    };
    if !args.arguments.iter().any(needs_no_command) {
        build("jsonfit-cli", "release")?;
    }
    build_and_run("jsonfit-eval", "release", args)
}

/// One at a time, so that a measuring program's dependencies switch on no feature in the command.
fn build(package: &str, profile: &str) -> Result<()> {
    cargo("build").args(["--profile", profile, "--package", package]).run()
}

fn build_and_run(package: &str, profile: &str, args: &Args) -> Result<()> {
    build(package, profile)?;
    let xtask = env::current_exe()?;
    let target = xtask.ancestors().nth(2).context("xtask is not in cargo's target folder")?;
    command(target.join(profile).join(package)).args(&args.arguments).run()
}
