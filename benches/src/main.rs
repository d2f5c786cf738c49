//! What `cargo xtask bench` builds and runs.

use clap::Parser;

fn main() -> anyhow::Result<()> {
    jsonfit_bench::run(&jsonfit_bench::Args::parse())
}
