//! Runs the program under test on one document.
//!
//! Its input and output are unnamed temporary files, not pipes. So nothing blocks when it reads
//! nothing, or leaves a child that holds its output open.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::tempfile;

use crate::{Error, Failure};

const MAX_OUTPUT: u64 = 512 << 20;
const MAX_MESSAGE: u64 = 400;
const POLL: Duration = Duration::from_millis(1);

/// A command that reads one JSON document on standard input. No shell is involved.
#[derive(Clone, Debug)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    time_limit: Duration,
}

impl Program {
    /// The program `name`, which has ten seconds for each document.
    pub fn new(name: impl Into<OsString>) -> Self {
        Program { name: name.into(), arguments: Vec::new(), time_limit: Duration::from_secs(10) }
    }

    /// Adds arguments.
    #[must_use]
    pub fn args(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Sets the time for each document, after which the program is killed and the claim fails.
    #[must_use]
    pub fn time_limit(mut self, time_limit: Duration) -> Self {
        self.time_limit = time_limit;
        self
    }

    /// What the program prints for `input`, or how it fails.
    pub(crate) fn run(&self, input: &[u8]) -> Result<Result<Vec<u8>, Failure>, Error> {
        self.execute(input)
            .map_err(|cause| Error::Run { program: self.name.display().to_string(), cause })
    }

    fn execute(&self, input: &[u8]) -> io::Result<Result<Vec<u8>, Failure>> {
        let (mut stdin, stdout, stderr) = (tempfile()?, tempfile()?, tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.name);
        command
            .args(&self.arguments)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        // The program and its children are gone before their output is read.
        let ended = self.wait(Running::start(command)?, [&stdout, &stderr])?;
        Ok(match ended {
            Ok(status) if status.success() => Ok(tail(&stdout, MAX_OUTPUT)?),
            Ok(status) => Err(Failure::Exit { status, message: last_line(&stderr)? }),
            Err(failure) => Err(failure),
        })
    }

    fn wait(
        &self,
        mut running: Running,
        outputs: [&File; 2],
    ) -> io::Result<Result<ExitStatus, Failure>> {
        let start = Instant::now();
        loop {
            let status = running.0.inner_mut().try_wait()?;
            for output in outputs {
                if output.metadata()?.len() > MAX_OUTPUT {
                    return Ok(Err(Failure::Flooded));
                }
            }
            match status {
                Some(status) => return Ok(Ok(status)),
                None if start.elapsed() >= self.time_limit => {
                    return Ok(Err(Failure::TimedOut(self.time_limit)));
                }
                None => std::thread::sleep(POLL),
            }
        }
    }
}

/// A process that is killed when this is dropped, with all that it started.
struct Running(Box<dyn ChildWrapper>);

impl Running {
    fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Running)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only when there is nothing left to kill. The second is for a program that
        // has left its group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().kill();
    }
}

/// The last `most` bytes of `file`.
fn tail(mut file: &File, most: u64) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most)))?;
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Without control characters, since it goes to a terminal.
fn last_line(file: &File) -> io::Result<String> {
    let bytes = tail(file, MAX_MESSAGE)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_end().lines().next_back().unwrap_or_default().replace(char::is_control, " "))
}
