//! A Python virtual environment.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::run::{Run, command, root};

/// The version of every Python package that the checks use.
const PINS: &str = "xtask/python-constraints.txt";

pub(crate) struct Venv(PathBuf);

impl Venv {
    /// Makes one with the `python3` on the path, unless it exists.
    pub(crate) fn at(folder: &Path) -> Result<Self> {
        let venv = Venv(folder.to_owned());
        if !venv.path("pip").exists() {
            command("python3").args(["-m", "venv"]).arg(folder).run()?;
        }
        Ok(venv)
    }

    pub(crate) fn path(&self, program: &str) -> PathBuf {
        self.0.join("bin").join(program)
    }

    /// One of its programs in the workspace's folder, with arguments split at spaces.
    pub(crate) fn program(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut program = command(self.path(words.next().unwrap_or_default()));
        program.current_dir(root()).args(words).env("VIRTUAL_ENV", &self.0);
        program
    }

    pub(crate) fn pip(&self, arguments: &str) -> Command {
        let mut pip = self.program(&format!("pip --quiet --disable-pip-version-check {arguments}"));
        pip.env("PIP_CONSTRAINT", PINS);
        pip
    }
}
