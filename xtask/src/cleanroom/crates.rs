//! The command and the libraries, as cargo's users get them.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use super::{Room, files_under, job};
use crate::{
    run::{Run, command},
    workspace::{Package, Workspace, entries},
};

const COMMAND: &str = "jsonfit-cli";

/// Cargo's own records of what is installed.
const RECORDS: [&str; 2] = [".crates.toml", ".crates2.json"];

/// Only what `cargo package` put in the archives is built.
pub(super) fn from_packages(room: &Room) -> Result<()> {
    let workspace = Workspace::read()?;
    let mut package = room.cargo("package --quiet --locked --no-verify");
    package.args(workspace.select_published()).current_dir(room.path("source")).run()?;

    let mut patches = "[patch.crates-io]\n".to_owned();
    for package in workspace.published() {
        let archive = format!("target/package/{}-{}.crate", package.name, package.version);
        command("tar").args(["-xzf", &archive]).current_dir(room.path("")).read()?;
        patches += &format!("{} = {{ path = {:?} }}\n", package.name, unpacked(room, package));
    }
    fs::write(room.path("patches.toml"), patches)?;

    for package in workspace.published() {
        if package.name == COMMAND {
            let mut install = room.cargo("install --config patches.toml --path");
            install_and_remove(room, install.arg(unpacked(room, package)))?;
        }
        build_against(room, package)?;
    }
    Ok(())
}

pub(super) fn from_git(room: &Room) -> Result<()> {
    install_and_remove(room, room.cargo("install --locked --git").arg(room.git_url()).arg(COMMAND))
}

fn install_and_remove(room: &Room, install: &mut Command) -> Result<()> {
    install.args(["--quiet", "--debug", "--root", "prefix"]).run()?;
    job::with_command(&room.path("prefix/bin/jsonfit"))?;
    room.cargo("uninstall --root prefix").arg(COMMAND).run()?;
    let mut left = files_under(&room.path("prefix"))?;
    left.retain(|file| !RECORDS.iter().any(|record| file.ends_with(record)));
    ensure!(left.is_empty(), "uninstalling left {left:?}");
    Ok(())
}

/// Builds the package's example as a program that has no other dependency.
fn build_against(room: &Room, package: &Package) -> Result<()> {
    let Package { name, version, .. } = package;
    let example =
        entries(&unpacked(room, package).join("examples"))?.pop().context("no example")?;
    let program = room.path(&format!("uses-{name}"));
    fs::create_dir_all(program.join("src"))?;
    fs::copy(example, program.join("src/main.rs"))?;
    let manifest = format!(
        "[package]\nname = 'uses-{name}'\nedition = '2024'\n[dependencies]\n{name} = '{version}'\n"
    );
    fs::write(program.join("Cargo.toml"), manifest)?;
    let mut build = room.cargo("build --quiet --config patches.toml --manifest-path");
    build.arg(program.join("Cargo.toml")).run()
}

fn unpacked(room: &Room, package: &Package) -> PathBuf {
    room.path(&format!("{}-{}", package.name, package.version))
}
