//! The main job, done by whatever was installed: fit a document, fetch a cut item, restore it all.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

use super::files_under;
use crate::run::{Run, isolated};

const IN_PYTHON: &str = "\
import pathlib, jsonfit
source = pathlib.Path('jobs.json')
fitted = jsonfit.fit(source, tokens=300)
assert jsonfit.count(fitted) <= 300
assert jsonfit.get(fitted, '$[700].ms').text == '4900\\n'
assert jsonfit.restore(fitted) == source.read_text()";

/// The only folder that use may leave, under the user's home.
const STORE: &str = ".local/share/jsonfit";

pub(super) fn with_command(program: &Path) -> Result<()> {
    as_a_new_user(|home| {
        let jsonfit = |line: &str| isolated(program, home).args(line.split(' ')).read();
        let output = jsonfit("jobs.json --tokens 300")?;
        fs::write(home.join("output.json"), format!("{output}\n"))?;
        ensure!(jsonfit("count output.json")?.parse::<usize>()? <= 300, "it is over budget");
        let output: serde_json::Value = serde_json::from_str(&output)?;
        let reference = output["$fit"].as_str().unwrap_or_default();
        ensure!(jsonfit(&format!("get {reference} $[700].ms"))? == "4900", "`get` is wrong");
        ensure!(jsonfit("restore output.json")? == document(), "`restore` is wrong");
        Ok(fs::remove_file(home.join("output.json"))?)
    })
}

pub(super) fn with_module(python: &Path) -> Result<()> {
    as_a_new_user(|home| isolated(python, home).args(["-c", IN_PYTHON]).read().map(drop))
}

fn as_a_new_user(job: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let home = tempfile::tempdir()?;
    fs::write(home.path().join("jobs.json"), document())?;
    job(home.path())?;
    fs::remove_file(home.path().join("jobs.json"))?;
    let mut left = files_under(home.path())?;
    left.retain(|file| !file.starts_with(home.path().join(STORE)));
    ensure!(left.is_empty(), "the job left {left:?}");
    Ok(())
}

fn document() -> String {
    let jobs: Vec<_> = (0..1000).map(|id| format!(r#"{{"id": {id}, "ms": {}}}"#, id * 7)).collect();
    format!("[{}]", jobs.join(", "))
}
