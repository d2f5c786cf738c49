//! A folder with a store of its own, in which the binary runs.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_jsonfit");

pub(crate) struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Sandbox {
    /// It starts with the file `jobs.json`, which holds [`jobs`].
    pub(crate) fn new() -> Self {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        sandbox.write("jobs.json", jobs(300).to_string());
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    fn prepare(&self, program: &str) -> Command {
        let folder = PathBuf::from(BINARY).with_file_name("");
        let inherited = env::var_os("PATH").unwrap();
        let path = env::join_paths([folder].into_iter().chain(env::split_paths(&inherited)));
        let mut command = Command::new(program);
        for name in ["RUST_LOG", "JSONFIT_NAMESPACE", "JSONFIT_STORE_TTL", "JSONFIT_STORE_CAP"] {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).stdin(Stdio::null());
        for name in ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_DATA_HOME"] {
            command.env_remove(name);
        }
        command.env("HOME", self.path("home")).env_remove("XDG_CONFIG_HOME");
        command.env("PATH", path.unwrap()).env("JSONFIT_STORE", "store.db");
        command
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.prepare(BINARY);
        command.args(arguments);
        command
    }

    /// Runs the binary, with arguments split as a shell would.
    pub(crate) fn run(&self, arguments: &str) -> Ran {
        Ran::of(self.prepare(BINARY).args(shlex::split(arguments).unwrap()))
    }

    pub(crate) fn shell(&self, line: &str) -> Ran {
        Ran::of(self.prepare("sh").args(["-c", line]))
    }
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        Ran {
            code: output.status.code().unwrap_or_else(|| panic!("{}", output.status)),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Standard output of a run that succeeded.
    #[track_caller]
    pub(crate) fn text(self) -> String {
        self.exits(0, "").out
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        self.text().parse().unwrap()
    }

    #[track_caller]
    pub(crate) fn reference(self) -> String {
        self.json()["$fit"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32, saying: &str) -> Ran {
        assert!(self.code == code && self.err.contains(saying), "exit {}: {}", self.code, self.err);
        self
    }
}

pub(crate) fn jobs(count: usize) -> Value {
    let job = |id: usize| {
        let state = if id % 97 == 5 { "failed" } else { "ok" };
        json!({"id": id, "state": state, "ms": id * 37 % 1000, "log": format!("step {id} é\ndone")})
    };
    json!({"jobs": (0..count).map(job).collect::<Value>(), "next_cursor": "c2VlZA"})
}

/// The command at the end of an output's hint.
pub(crate) fn hinted(output: &Value) -> Option<&str> {
    let hint = output.get("hint")?.as_str()?;
    Some(&hint[hint.find("jsonfit get ")?..])
}

pub(crate) fn sized<T>(short: T, full: T) -> T {
    if env::var_os("JSONFIT_STRESS").is_some() { full } else { short }
}

/// Says that a test is skipped, or fails it where none may be.
pub(crate) fn skip(reason: &str) {
    assert!(env::var_os("JSONFIT_NO_SKIP").is_none(), "{reason}");
    eprintln!("skipped: {reason}");
}
