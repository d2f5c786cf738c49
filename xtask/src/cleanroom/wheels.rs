//! The module and the command, as pip's users get them.

use std::{ffi::OsStr, path::PathBuf};

use anyhow::{Result, ensure};

use super::{Room, files_under, job};
use crate::{python::build_wheel, run::Run, venv::Venv};

pub(super) fn from_file(room: &Room) -> Result<()> {
    let tools = Venv::at(&room.path("tools"))?;
    tools.pip("install maturin").run()?;
    let wheel =
        build_wheel(&tools, &room.path("source"), &room.path("target"), &room.path("dist"))?;
    install_and_remove(room, "from-file", wheel.as_ref())
}

pub(super) fn from_git(room: &Room) -> Result<()> {
    let url = format!("git+{}#subdirectory=crates/python", room.git_url());
    install_and_remove(room, "from-git", url.as_ref())
}

fn install_and_remove(room: &Room, name: &str, requirement: &OsStr) -> Result<()> {
    let venv = Venv::at(&room.path(name))?;
    let before = files_under(&room.path(name))?;
    venv.pip("install --no-cache-dir")
        .arg(requirement)
        .env("MATURIN_PEP517_ARGS", "--profile dev")
        .env("CARGO_TARGET_DIR", room.path("target"))
        .run()?;
    job::with_command(&venv.path("jsonfit"))?;
    job::with_module(&venv.path("python"))?;
    venv.pip("uninstall --yes jsonfit").run()?;
    let is_new = |file: &PathBuf| before.binary_search(file).is_err();
    let left: Vec<_> = files_under(&room.path(name))?.into_iter().filter(is_new).collect();
    ensure!(left.is_empty(), "uninstalling left {left:?}");
    Ok(())
}
