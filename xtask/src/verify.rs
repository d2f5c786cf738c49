//! `cargo xtask verify`: what CI runs. It needs cargo-deny, PostgreSQL and a prior `cargo fetch`.

use anyhow::Result;

use crate::{
    fast,
    postgres::Server,
    run::{Run, cargo},
};

/// Quick steps come first. The tree is checked once, for lints and docs, and built once, for tests.
pub(crate) fn run() -> Result<()> {
    // This fails if anything is still to be fetched, so no later step reaches for the network.
    cargo("fetch --frozen").run()?;
    cargo("deny --frozen check licenses sources").run()?;
    fast::run()?;
    cargo("doc --frozen --workspace --lib --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;
    let server = Server::start()?;
    cargo("test --frozen --workspace --exclude jsonfit-python").envs(server.variables()).run()
}
