//! `cargo xtask verify`: what CI runs. It needs cargo-deny, PostgreSQL, Node and a prior `fetch`.

use anyhow::Result;

use crate::{
    api, fast, manual, packages,
    postgres::Server,
    python::Python,
    run::{Run, cargo},
    workspace::Workspace,
};

/// Quick steps come first. The manual and the Python tests use the command that `cargo test` built.
pub(crate) fn run() -> Result<()> {
    // This fails if anything is still to be fetched, so no later step reaches for the network.
    cargo("fetch --frozen").run()?;
    cargo("deny --frozen check licenses sources").run()?;
    packages::run()?;
    let python = Python::new()?;
    python.lint()?;
    fast::run()?;
    api::run(&api::Args::default())?;
    test_with_postgres()?;
    manual::check(&Workspace::read()?.target_directory.join("debug"))?;
    python.test()
}

fn test_with_postgres() -> Result<()> {
    let server = Server::start()?;
    cargo("test --frozen --workspace --exclude jsonfit-python").envs(server.variables()).run()
}
