//! `cargo xtask packages`: what each published crate must hold, and what the light ones must not use.

use std::fs;

use anyhow::{Result, ensure};

use crate::{
    run::{Run, cargo},
    workspace::{Package, Workspace},
};

/// A user of one of these compiles nothing in [`HEAVY`].
const LIGHT: [&str; 4] = ["jsonfit-core", "jsonfit-query", "jsonfit-redact", "jsonfit-schema"];

/// Parts of the names of databases, tokenizers and async runtimes.
const HEAVY: [&str; 9] = [
    "sqlite",
    "postgres",
    "jsonfit-tokens",
    "tiktoken",
    "tokenizers",
    "tokio",
    "async-std",
    "async-executor",
    "futures-executor",
];

const PACKAGED: [&str; 4] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "examples/"];

pub(crate) fn run() -> Result<()> {
    let mut faults = Vec::new();
    for package in Workspace::read()?.published() {
        faults.extend(lacks(package)?.iter().map(|what| format!("{} lacks {what}", package.name)));
    }
    for name in LIGHT {
        faults.extend(heavy_under(name)?.iter().map(|heavy| format!("{name} uses {heavy}")));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn lacks(package: &Package) -> Result<Vec<String>> {
    let files = cargo("package --list --allow-dirty --offline -p").arg(&package.name).read()?;
    let readme = fs::read_to_string(package.folder().join("README.md")).unwrap_or_default();
    let metadata = [
        ("description", package.description.is_some()),
        ("license", package.license.is_some()),
        ("rust-version", package.rust_version.is_some()),
        ("categories", !package.categories.is_empty()),
        ("keywords", !package.keywords.is_empty()),
    ];
    let held = PACKAGED.map(|start| (start, files.lines().any(|file| file.starts_with(start))));
    let missing = metadata.into_iter().chain(held).filter(|(_, is_there)| !is_there);
    let undocumented = (package.features.keys())
        .filter(|feature| *feature != "default" && !readme.contains(&format!("`{feature}`")))
        .map(|feature| format!("a word on the feature `{feature}` in its README"));
    Ok(missing.map(|(what, _)| what.to_owned()).chain(undocumented).collect())
}

fn heavy_under(name: &str) -> Result<Vec<String>> {
    let tree = cargo("tree --all-features --edges no-dev --prefix none -p").arg(name).read()?;
    let names = tree.lines().filter_map(|line| line.split(' ').next());
    Ok(names.filter(|name| HEAVY.iter().any(|part| name.contains(part))).map(Into::into).collect())
}

#[test]
fn each_kind_of_heavy_dependency_is_seen_under_the_command() {
    let found = heavy_under("jsonfit-cli").unwrap();
    for name in ["rusqlite", "jsonfit-tokens", "tokio"] {
        assert!(found.iter().any(|heavy| heavy == name), "{name}");
    }
}
