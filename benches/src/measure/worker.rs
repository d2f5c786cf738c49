//! Python processes that each call one tool, on request. `python/worker.py` is the other end.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{HERE, Session, run_aside};

/// These switch off the peers' telemetry, update checks, downloads and saved state.
const OFFLINE: [(&str, &str); 9] = [
    ("HEADROOM_BEACON", "off"),
    ("HEADROOM_CCR_BACKEND", "memory"),
    ("HEADROOM_OFFLINE", "1"),
    ("HEADROOM_STATELESS", "1"),
    ("HEADROOM_TELEMETRY", "off"),
    ("HEADROOM_UPDATE_CHECK", "off"),
    ("HF_HUB_OFFLINE", "1"),
    ("LITELLM_LOCAL_MODEL_COST_MAP", "True"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

/// An interpreter that has the peers, and a folder with this checkout's jsonfit.
pub(super) struct Python {
    interpreter: PathBuf,
    packages: PathBuf,
    home: PathBuf,
}

impl Session<'_> {
    /// Installs what is needed on first use.
    pub(super) fn python(&self) -> Result<&Python> {
        if let Some(python) = self.python.get() {
            return Ok(python);
        }
        let interpreter = self.args.python.clone().map_or_else(|| install_peers(self.out), Ok)?;
        let packages = self.scratch.join("packages");
        let source = Path::new(HERE).join("../crates/python");
        let mut install = pip(&interpreter);
        install.env("MATURIN_PEP517_ARGS", "--profile dist");
        run_aside(install.args(["--no-deps", "--target"]).arg(&packages).arg(source))?;
        Ok(self.python.get_or_init(|| Python { interpreter, packages, home: self.scratch.into() }))
    }
}

fn install_peers(out: &Path) -> Result<PathBuf> {
    let venv = out.join("venv");
    let interpreter = venv.join("bin/python");
    if !interpreter.exists() {
        run_aside(Command::new("python3").args(["-m", "venv"]).arg(venv))?;
    }
    run_aside(pip(&interpreter).arg("-r").arg(Path::new(HERE).join("python/requirements.txt")))?;
    Ok(interpreter)
}

fn pip(interpreter: &Path) -> Command {
    let mut pip = Command::new(interpreter);
    pip.args(["-B", "-m", "pip", "install", "--quiet", "--no-cache-dir"]);
    pip
}

impl Python {
    /// The command of a worker for `tool`, which stops any call at `limit`.
    pub(super) fn worker(&self, tool: &str, limit: Duration) -> Command {
        let mut command = Command::new(&self.interpreter);
        command.arg(Path::new(HERE).join("python/worker.py"));
        command.args([tool, &limit.as_secs_f64().to_string()]);
        command.envs(OFFLINE).env("PYTHONPATH", &self.packages);
        command.envs(["HOME", "HEADROOM_WORKSPACE_DIR"].map(|name| (name, &self.home)));
        command
    }
}

/// A call that passes its limit ends the process, and the next call starts another.
pub(super) struct Worker {
    command: Command,
    child: Option<Child>,
}

impl Worker {
    pub(super) fn new(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Worker { command, child: None }
    }

    /// How long one call on `file` took, or `None` if it was stopped.
    pub(super) fn call(&mut self, file: &Path) -> Result<Option<Duration>> {
        let child = self.child.take().map_or_else(|| self.command.spawn(), Ok);
        let child = self.child.insert(child.context("cannot start a Python worker")?);
        let (requests, replies) =
            child.stdin.as_mut().zip(child.stdout.as_mut()).context("no pipes")?;
        writeln!(requests, "{}", file.display())?;
        let mut reply = String::new();
        BufReader::new(replies).read_line(&mut reply)?;
        ensure!(!reply.is_empty(), "the Python worker failed ({})", child.wait()?);
        if reply.starts_with("Timeout") {
            self.end();
            return Ok(None);
        }
        Ok(Some(Duration::try_from_secs_f64(reply.trim().parse()?)?))
    }

    /// Closes the pipes, at which the process ends, and waits for that.
    fn end(&mut self) {
        drop(self.child.take().map(Child::wait_with_output));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}
