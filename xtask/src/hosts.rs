//! `cargo xtask hosts`: runs real agent hosts against a scripted model.

use std::{env, fs};

use anyhow::Result;

use crate::{
    run::{Run, cargo, command, isolated, root},
    venv::Venv,
    workspace::Workspace,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Rewrite the events that `cargo test` replays.
    #[arg(long)]
    record: bool,
    /// For pytest, after --, such as `-k codex`.
    #[arg(last = true)]
    pytest: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (target, tests) =
        (Workspace::read()?.target_directory, root().join("crates/hosts/tests/live"));
    let hosts = target.join("hosts");
    // No package's own code runs before it is isolated.
    command("npm")
        .args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"])
        .arg(&hosts)
        .args(fs::read_to_string(tests.join("npm-packages.txt"))?.lines())
        .run()?;
    let python = Venv::at(&hosts.join("venv"))?;
    python.pip("install pytest").run()?;
    cargo("build --package jsonfit-cli").run()?;

    let mut pytest = isolated(tests.join("isolate.sh"), &hosts);
    pytest.arg(python.path("pytest")).args(["-p", "no:cacheprovider"]).arg(&tests);
    pytest.env("JSONFIT_HOSTS", &hosts).env("JSONFIT_BIN", target.join("debug/jsonfit"));
    // The script needs the real home's name, to make it read-only. No host is given it.
    pytest.envs(env::var_os("HOME").map(|home| ("HOME", home))).env_remove("TMPDIR");
    pytest.envs(args.record.then_some(("JSONFIT_RECORD", "1"))).args(&args.pytest).run()
}
