//! `cargo xtask api`: holds each published crate's public API to its snapshot in `xtask/api`,
//! and to every line that it had at the last release, in `xtask/api/released`.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    run::{Run, cargo, root},
    workspace::{Workspace, entries},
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
    /// Rewrite the snapshots instead. The released lines must still be there.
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
    let (mut is_same, mut listings) = (true, BTreeMap::new());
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
        listings.insert(package.name.as_str(), now);
    }
    let gone = gone(&root().join("xtask/api/released"), &listings)?;
    ensure!(gone.is_empty(), "released API is gone, which breaks users:\n{}", gone.join("\n"));
    ensure!(is_same, "the public API changed; if that is meant, run `cargo xtask api --update`");
    Ok(())
}

/// The lines of the files in `released` that today's `listings`, by crate, do not have.
fn gone(released: &Path, listings: &BTreeMap<&str, String>) -> Result<Vec<String>> {
    let mut gone = Vec::new();
    for file in entries(released)? {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let now = listings.get(&*name).map_or("", String::as_str);
        gone.extend(only_in(&fs::read_to_string(&file)?, now).map(String::from));
    }
    Ok(gone)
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

#[test]
fn a_changed_line_or_a_missing_crate_is_gone_but_an_addition_is_not() {
    let released = tempfile::tempdir().unwrap();
    fs::write(released.path().join("a.txt"), "fn kept()\nfn changed()\n").unwrap();
    fs::write(released.path().join("b.txt"), "mod b\n").unwrap();
    let listings = BTreeMap::from([("a", "fn added()\nfn changed(u8)\nfn kept()\n".to_owned())]);
    assert_eq!(gone(released.path(), &listings).unwrap(), ["fn changed()", "mod b"]);
}
