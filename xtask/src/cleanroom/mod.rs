//! `cargo xtask cleanroom`: installs the last commit in each way that a user can, uses it, and
//! removes it. All builds are debug builds in one target folder, so dependencies are shared.

mod crates;
mod job;
mod wheels;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::{
    run::{Run, cargo, command, root},
    workspace::entries,
};

pub(crate) fn run() -> Result<()> {
    let room = Room::new()?;
    crates::from_packages(&room)?;
    crates::from_git(&room)?;
    wheels::from_file(&room)?;
    wheels::from_git(&room)?;
    eprintln!("cleanroom passed");
    Ok(())
}

/// A temporary folder that starts with only a clone, in `source`.
struct Room(TempDir);

impl Room {
    fn new() -> Result<Self> {
        let room = Room(tempfile::tempdir()?);
        ensure!(!room.0.path().starts_with(root()), "the temporary folder is in the checkout");
        command("git").args(["clone", "--quiet"]).arg(root()).arg(room.path("source")).run()?;
        Ok(room)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn git_url(&self) -> String {
        format!("file://{}", self.path("source").display())
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = cargo(arguments);
        cargo.current_dir(self.0.path()).env("CARGO_TARGET_DIR", self.path("target"));
        cargo
    }
}

/// Every file and link, in order.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if path.symlink_metadata()?.is_dir() {
            files.extend(files_under(&path)?);
        } else {
            files.push(path);
        }
    }
    Ok(files)
}
