//! Runs a program in a child process, since jaq cannot be interrupted or given a limit.
//!
//! The child reads the program as a JSON string on one line, and then the document. It writes the
//! result as JSON on one line, and then the outputs. It sets its own limits, so they hold even if
//! the parent dies.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::process::{Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};

use crate::{Error, Outputs, run};

const STACK_BYTES: usize = 128 << 20;

/// What a program may use, which grows with its document.
struct Limits {
    seconds: u64,
    memory: usize,
}

impl Limits {
    fn for_document(bytes: usize) -> Self {
        Limits {
            seconds: 10 + bytes as u64 / (2 << 20),
            memory: bytes.saturating_mul(32).saturating_add(1 << 30),
        }
    }
}

/// A command that runs one program and ends, within limits.
///
/// A program gets 10 seconds and 1 more for each 2 MiB of its document. On Linux it gets 1 GiB of
/// memory and 32 times the document's size; other systems may not enforce that.
#[derive(Clone, Debug)]
pub struct Worker {
    executable: OsString,
    arguments: Vec<OsString>,
}

/// The `jsonfit` command on the `PATH`.
impl Default for Worker {
    fn default() -> Self {
        Worker::new("jsonfit")
    }
}

impl Worker {
    /// The argument that is added to the command, to ask it to call [`serve`](Self::serve).
    pub const ARGUMENT: &str = "--jq-worker";

    /// `executable` is the `jsonfit` command, or another that calls [`serve`](Self::serve).
    pub fn new(executable: impl Into<OsString>) -> Self {
        Worker { executable: executable.into(), arguments: Vec::new() }
    }

    /// Arguments that go before [`ARGUMENT`](Self::ARGUMENT), such as an interpreter's script.
    #[must_use]
    pub fn arguments(self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Worker { arguments: arguments.into_iter().map(Into::into).collect(), ..self }
    }

    /// As [`run`], in a new child process.
    pub fn run(&self, program: &str, document: &str) -> Result<Outputs, Error> {
        let ended = self.ask(program, document).map_err(|cause| {
            Error::Worker(format!("cannot run {}: {cause}", self.executable.display()))
        })?;
        if !ended.status.success() {
            return Err(cause_of_death(&ended, Limits::for_document(document.len())));
        }
        let unreadable = || Error::Worker("its reply cannot be read".to_owned());
        let mut lines = String::from_utf8(ended.stdout).map_err(|_| unreadable())?;
        let head: String = lines.drain(..=lines.find('\n').ok_or_else(unreadable)?).collect();
        let result: Result<Outputs, Error> =
            serde_json::from_str(&head).map_err(|_| unreadable())?;
        Ok(Outputs { lines, ..result? })
    }

    fn ask(&self, program: &str, document: &str) -> io::Result<Output> {
        let mut child = Command::new(&self.executable)
            .args(&self.arguments)
            .arg(Self::ARGUMENT)
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        // The child reads all before it writes. If it ends early, its status says why.
        if let Some(mut input) = child.stdin.take() {
            let head = format!("{}\n", serde_json::Value::from(program));
            let _ = [&head, document].iter().try_for_each(|text| input.write_all(text.as_bytes()));
        }
        child.wait_with_output()
    }

    /// The child's side: answers one request on the standard streams.
    ///
    /// It lowers this process's limits for good and may leave a thread running, so end the process
    /// when it returns, with status 0 for `Ok`.
    pub fn serve() -> io::Result<()> {
        let (mut input, mut head, mut document) =
            (io::stdin().lock(), String::new(), String::new());
        input.read_line(&mut head)?;
        input.read_to_string(&mut document)?;
        document.shrink_to_fit();
        let program: String = serde_json::from_str(&head)?;
        let limits = Limits::for_document(document.len());
        #[cfg(unix)]
        limit_memory(limits.memory);

        let (sender, receiver) = mpsc::channel();
        let work = move || drop(sender.send(run(&program, document)));
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
        let mut result = match receiver.recv_timeout(Duration::from_secs(limits.seconds)) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => Err(Error::OutOfTime(limits.seconds)),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Error::Worker("the interpreter could not carry out a step".to_owned()))
            }
        };
        let lines =
            result.as_mut().map(|outputs| mem::take(&mut outputs.lines)).unwrap_or_default();
        let mut output = io::stdout().lock();
        writeln!(output, "{}", serde_json::to_string(&result)?)?;
        output.write_all(lines.as_bytes())?;
        output.flush()
    }
}

/// Also turns core dumps off: running out is an ordinary end here, and a dump holds the document.
#[cfg(unix)]
fn limit_memory(bytes: usize) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, most) in [(Resource::Core, 0), (Resource::As, bytes as u64)] {
        let most = Some(getrlimit(resource).current.map_or(most, |current| current.min(most)));
        // Only a system that has no such limit refuses to lower it, and the time limit still holds.
        let _ = setrlimit(resource, Rlimit { current: most, maximum: most });
    }
}

/// Rust aborts with a message when memory or stack runs out. As a library in another runtime, it
/// has no handler for the stack, and the process ends with a bare signal.
fn cause_of_death(ended: &Output, limits: Limits) -> Error {
    let last_words = String::from_utf8_lossy(&ended.stderr);
    if last_words.contains("memory allocation of") {
        Error::OutOfMemory(limits.memory)
    } else if last_words.contains("overflowed its stack") || hit_a_guard_page(ended) {
        Error::TooDeep
    } else {
        Error::Worker(format!("it ended with {}", ended.status))
    }
}

#[cfg(unix)]
fn hit_a_guard_page(ended: &Output) -> bool {
    use rustix::process::Signal;
    use std::os::unix::process::ExitStatusExt;
    [Signal::SEGV, Signal::BUS].iter().any(|signal| ended.status.signal() == Some(signal.as_raw()))
}

#[cfg(not(unix))]
fn hit_a_guard_page(ended: &Output) -> bool {
    const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
    ended.status.code() == Some(STATUS_STACK_OVERFLOW.cast_signed())
}
