//! `cargo xtask python`: lints all Python, builds the wheel, and tests it as a user would have it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{
    run::{Run, cargo, command, root},
    venv::Venv,
    workspace::{Workspace, entries},
};

/// What must have types. Tests need none.
const SOURCES: &str = "crates/python/python crates/python/examples benches/python";

/// The libraries of the package's extras, whose types mypy needs.
const TYPED_AGAINST: [&str; 3] = ["langchain", "openai-agents", "pydantic-ai-slim"];

pub(crate) fn run() -> Result<()> {
    let python = Python::new()?;
    python.lint()?;
    cargo("build --package jsonfit-cli").run()?;
    python.test()
}

/// The tools, and the packages that [`fetch`](Self::fetch) keeps so that the rest works offline.
pub(crate) struct Python {
    tools: Venv,
    target: PathBuf,
}

impl Python {
    pub(crate) fn new() -> Result<Self> {
        let target = Workspace::read()?.target_directory;
        Ok(Python { tools: Venv::at(&target.join("python/tools"))?, target })
    }

    pub(crate) fn fetch(&self) -> Result<()> {
        self.tools.pip("install maturin mypy ruff").run()?;
        self.tools.pip("install --no-compile").args(TYPED_AGAINST).run()?;
        self.tools.pip("wheel --wheel-dir").arg(self.fetched()).args(requirements()?).run()?;
        for list in in_test_folders("npm-packages.txt")? {
            // The tests install these again, from npm's cache.
            command("npm")
                .args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"])
                .arg(tempfile::tempdir()?.path())
                .args(fs::read_to_string(list)?.lines())
                .run()?;
        }
        Ok(())
    }

    pub(crate) fn lint(&self) -> Result<()> {
        self.tools.program("ruff check").run().context("has `cargo xtask fetch` been run?")?;
        self.tools.program("ruff format --check").run()?;
        self.tools.program("mypy --strict").args(SOURCES.split(' ')).run()
    }

    /// The command must have been built.
    pub(crate) fn test(&self) -> Result<()> {
        let outside = tempfile::tempdir()?;
        let wheel = build_wheel(&self.tools, root(), &self.target, &outside.path().join("wheel"))?;
        self.tools.pip("install --no-index --force-reinstall").arg(&wheel).run()?;
        self.tools.program("stubtest jsonfit._native").run()?;

        let fresh = Venv::at(&outside.path().join("venv"))?;
        fresh.pip("install --no-index").arg(&wheel).run()?;
        // Before the tests' packages arrive, to show that the wheel needs none of them.
        fresh.program("jsonfit --version").run()?;
        let mut install = fresh.pip("install --no-index --no-compile --find-links");
        install.arg(self.fetched()).args(requirements()?).run()?;
        // One run for each folder, since each has its own `conftest`.
        in_test_folders("")?.iter().try_for_each(|folder| {
            let mut pytest = fresh.program("pytest --quiet");
            pytest.arg(folder).env("JSONFIT_BIN", self.target.join("debug/jsonfit")).run()
        })
    }

    fn fetched(&self) -> PathBuf {
        self.target.join("python/fetched")
    }
}

/// Builds a debug wheel into the empty folder `out`.
pub(crate) fn build_wheel(
    tools: &Venv,
    source: &Path,
    target: &Path,
    out: &Path,
) -> Result<PathBuf> {
    let mut maturin = tools.program("maturin build --locked --compression-level 1 --out");
    maturin.arg(out).arg("--interpreter").arg(tools.path("python"));
    maturin.current_dir(source.join("crates/python")).env("CARGO_TARGET_DIR", target).run()?;
    entries(out)?.pop().context("maturin made no wheel")
}

/// Pip's arguments for what the tests need.
fn requirements() -> Result<Vec<String>> {
    let files = in_test_folders("requirements.txt")?;
    Ok(files.iter().map(|file| format!("--requirement={}", file.display())).collect())
}

/// Each `crates/*/tests/python/NAME` that exists.
fn in_test_folders(name: &str) -> Result<Vec<PathBuf>> {
    let crates = entries(&root().join("crates"))?.into_iter();
    let paths = crates.map(|folder| folder.join("tests/python").join(name));
    Ok(paths.filter(|path| path.exists()).collect())
}
