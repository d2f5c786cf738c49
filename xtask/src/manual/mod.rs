//! `cargo xtask manual`: runs the shell examples in `README.md` and `docs/`.

mod examples;

use std::{env, fs, os::unix::fs::symlink, path::Path, process::Stdio};

use anyhow::{Context, Result, ensure};

use self::examples::{Example, examples};
use crate::{
    run::{Run, cargo, isolated, root},
    workspace::{Workspace, entries},
};

/// It names the pages whose Rust examples `cargo test` runs.
const RUST_PAGES: &str = "crates/cli/src/manual.rs";

pub(crate) fn run() -> Result<()> {
    cargo("build --package jsonfit-cli").run()?;
    check(&Workspace::read()?.target_directory.join("debug"))
}

/// `programs` is the folder that has the `jsonfit` command.
pub(crate) fn check(programs: &Path) -> Result<()> {
    let pages = entries(root())?.into_iter().chain(entries(&root().join("docs"))?);
    let mut failed = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let name = page.strip_prefix(root())?.display().to_string();
        failed += check_page(&name, programs).context(name)?;
    }
    ensure!(failed == 0, "{failed} of the manual's examples failed");
    Ok(())
}

/// Gives the number of failures. A page's examples share a home, and a folder with `docs` in it.
fn check_page(name: &str, programs: &Path) -> Result<usize> {
    let text = fs::read_to_string(root().join(name))?;
    let is_listed = fs::read_to_string(root().join(RUST_PAGES))?.contains(name);
    ensure!(is_listed || !text.contains("```rust"), "it has Rust, so add it to {RUST_PAGES}");

    let home = tempfile::tempdir()?;
    symlink(root().join("docs"), home.path().join("docs"))?;
    let mut failed = 0;
    for example in examples(&text)? {
        let verdict = match &example.needs {
            Some(what) => format!("not run: it needs {what}"),
            None => match try_out(&example, home.path(), programs) {
                Ok(()) => "ok".to_owned(),
                Err(error) => {
                    failed += 1;
                    format!("FAILED: {error:#}")
                }
            },
        };
        eprintln!("{name}:{} {verdict}", example.line);
    }
    Ok(failed)
}

fn try_out(example: &Example, home: &Path, programs: &Path) -> Result<()> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path =
        env::join_paths([programs.to_owned()].into_iter().chain(env::split_paths(&inherited)))?;
    let mut shell = isolated("bash", home);
    let ran =
        shell.args(["-c", &example.script]).env("PATH", path).stdin(Stdio::null()).output()?;
    let [printed, errors] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let is_right = example.exit.is_none_or(|code| ran.status.code() == Some(code))
        && example.output.as_ref().is_none_or(|output| output.trim_end() == printed.trim_end());
    ensure!(is_right, "it ended with {} and printed:\n{printed}{errors}", ran.status);
    Ok(())
}

#[test]
fn a_wrong_output_or_exit_code_fails() {
    let home = tempfile::tempdir().unwrap();
    let page = "```sh\nfalse | cat\n```\n```console\n$ echo a\nb\n$ echo a\na\n```";
    let passes = |example: &Example| try_out(example, home.path(), home.path()).is_ok();
    assert_eq!(
        examples(page).unwrap().iter().map(passes).collect::<Vec<_>>(),
        [false, false, true]
    );
}
