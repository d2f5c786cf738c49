//! Runs the command under test.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Form {
    View,
    Fit,
}

/// A command with an empty home, so that it sees none of the developer's stores or recipes.
pub(crate) struct Jsonfit<'a> {
    binary: PathBuf,
    /// The form for JSON.
    pub(crate) form: Form,
    flags: &'a [String],
    home: TempDir,
}

impl<'a> Jsonfit<'a> {
    /// With no `binary`, it is the one that cargo built beside this program.
    pub(crate) fn new(binary: Option<&Path>, form: Form, flags: &'a [String]) -> Result<Self> {
        let beside = env::current_exe()?.with_file_name("jsonfit");
        let binary = binary.unwrap_or(&beside);
        let binary = binary.canonicalize().with_context(|| binary.display().to_string())?;
        Ok(Jsonfit { binary, form, flags, home: TempDir::new()? })
    }

    pub(crate) fn show(
        &self,
        form: Form,
        file: &Path,
        budget: usize,
        question: Option<&str>,
    ) -> Result<String> {
        let mut command = self.command(if form == Form::View { "view" } else { "fit" }, file);
        command.args(self.flags).args(["-t", &budget.to_string()]);
        output(command.args(question.map(|question| format!("--about={question}"))))
    }

    /// The text that outputs must be true of.
    pub(crate) fn redact(&self, file: &Path, is_json: bool) -> Result<String> {
        output(self.command("redact", file).args((!is_json).then_some("--input=auto")))
    }

    fn command(&self, verb: &str, file: &Path) -> Command {
        let (mut command, home) = (Command::new(&self.binary), self.home.path());
        command.env_clear().env("HOME", home).env("JSONFIT_STORE", home.join("store.db"));
        command.current_dir(home).arg(verb).arg(file);
        command
    }
}

/// The standard output of a command that must succeed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let done = command.output().with_context(|| format!("cannot start {program}"))?;
    let errors = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "{}: {}", done.status, errors.lines().next().unwrap_or(""));
    Ok(String::from_utf8(done.stdout)?)
}
