//! `cargo xtask api`: holds each published crate's public API to its snapshot in `xtask/api`.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    run::{Run, cargo, root},
    workspace::Workspace,
};

/// Lines that say nothing to a user, or only repeat the `impl` above them.
const NOISE: [&str; 12] = [
    "::Freeze for ",
    "::StructuralPartialEq for ",
    "Unpin for ",
    "UnwindSafe for ",
    "::clone(",
    "::cmp(",
    "::deserialize<__D>(",
    "::eq(",
    "::fmt(",
    "::hash<",
    "::partial_cmp(",
    "::serialize<__S>(",
];

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Rewrite the snapshots instead.
    #[arg(long)]
    update: bool,
}

/// The same run of rustdoc also refuses broken links and its other warnings.
pub(crate) fn run(args: &Args) -> Result<()> {
    let workspace = Workspace::read()?;
    cargo("doc --lib --no-deps --all-features --keep-going")
        .args(workspace.select_published())
        .env("RUSTDOC", root().join("xtask/rustdoc-unstable"))
        .env("RUSTDOCFLAGS", "-D warnings -Z unstable-options --output-format json")
        .run()?;
    let mut is_same = true;
    for package in workspace.published() {
        let json = format!("doc/{}.json", package.name.replace('-', "_"));
        let now = listing(&workspace.target_directory.join(json))?;
        let snapshot = root().join(format!("xtask/api/{}.txt", package.name));
        if args.update {
            fs::write(&snapshot, &now)?;
        }
        let before = fs::read_to_string(&snapshot).unwrap_or_default();
        is_same &= before == now;
        only_in(&before, &now).for_each(|line| eprintln!("- {line}"));
        only_in(&now, &before).for_each(|line| eprintln!("+ {line}"));
    }
    ensure!(is_same, "the public API changed; if that is meant, run `cargo xtask api --update`");
    Ok(())
}

fn listing(json: &Path) -> Result<String> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
    let api = api.context("cannot read rustdoc's JSON; use the Rust that `rust-version` names")?;
    let lines = api.items().map(|item| format!("{item}\n"));
    Ok(lines.filter(|line| !NOISE.iter().any(|noise| line.contains(noise))).collect())
}

fn only_in<'a>(text: &'a str, other: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter(|line| !other.lines().any(|same| same == *line))
}
