//! Starting other programs.

use std::{env, ffi::OsStr, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

/// The workspace's folder.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// A command without the variables that `cargo run` set for xtask. Some build scripts watch
/// them, so passing them on would rebuild half the tree.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// Cargo in the workspace's folder, with arguments split at spaces.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut cargo = command(env!("CARGO"));
    cargo.current_dir(root()).args(arguments.split_whitespace());
    cargo
}

/// A command that works in `home`, and that sees none of the developer's stores or settings.
pub(crate) fn isolated(program: impl AsRef<OsStr>, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(env::vars_os().filter(|(name, _)| name == "PATH"));
    command.current_dir(home).env("HOME", home).env("TMPDIR", home);
    command
}

/// Ways to run a command that must succeed.
pub(crate) trait Run {
    /// Announces it and lets its output through.
    fn run(&mut self) -> Result<()>;

    /// Gives its standard output. Its standard error is shown only if it fails.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = describe(self);
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let line = describe(self);
        let output = self.output().with_context(|| format!("cannot start `{line}`"))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`{line}` failed ({})\n{errors}", output.status);
        Ok(String::from_utf8(output.stdout)?.trim_end().into())
    }
}

fn describe(command: &Command) -> String {
    let name = Path::new(command.get_program()).file_name().into_iter();
    name.chain(command.get_args()).map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
