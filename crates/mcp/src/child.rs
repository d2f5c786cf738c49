//! The proxied server's process, and the signals that end it.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
#[cfg(unix)]
use tokio::signal::unix::{self, SignalKind};
use tokio::time::timeout;

use crate::Error;

/// From SIGTERM to SIGKILL. The official clients allow the proxy itself two seconds.
const PATIENCE: Duration = Duration::from_secs(1);

/// It leads a process group, or on Windows a job: launchers such as `npx` start the real server as
/// a grandchild.
pub(crate) struct Child(Box<dyn ChildWrapper>);

pub(crate) struct Pipes {
    pub(crate) input: ChildStdin,
    pub(crate) output: ChildStdout,
    /// Only if the command pipes it.
    pub(crate) log: Option<ChildStderr>,
}

impl Child {
    pub(crate) fn spawn(mut command: Command) -> Result<(Self, Pipes), Error> {
        let program = command.get_program().into();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut command = CommandWrap::from(tokio::process::Command::from(command));
        command.wrap(KillOnDrop);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let mut group = command.spawn().map_err(|cause| Error::Start { program, cause })?;
        let pipes = group.stdin().take().zip(group.stdout().take());
        let (input, output) = pipes.expect("both streams are piped");
        let log = group.stderr().take();
        Ok((Child(group), Pipes { input, output, log }))
    }

    /// Waits for the server itself, and not for what it has left running.
    pub(crate) async fn wait(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().wait().await.ok()
    }

    /// Ends the server and whatever it started. Failure means that they have ended already.
    pub(crate) async fn end(&mut self) {
        #[cfg(unix)]
        if self.0.signal(SignalKind::terminate().as_raw_value()).is_ok() {
            let _ = timeout(PATIENCE, self.wait()).await;
        }
        let _ = self.0.start_kill();
        let _ = timeout(PATIENCE, self.wait()).await;
    }
}

/// The requests to stop.
pub(crate) struct Signals {
    #[cfg(unix)]
    streams: [unix::Signal; 3],
}

#[cfg(unix)]
impl Signals {
    pub(crate) fn new() -> io::Result<Self> {
        let kinds = [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()];
        let [terminate, interrupt, hangup] = kinds.map(unix::signal);
        Ok(Signals { streams: [terminate?, interrupt?, hangup?] })
    }

    pub(crate) async fn next(&mut self) {
        let [terminate, interrupt, hangup] = &mut self.streams;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            _ = hangup.recv() => {}
        }
    }
}

#[cfg(not(unix))]
impl Signals {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Signals {})
    }

    pub(crate) async fn next(&mut self) {
        let _ = tokio::signal::ctrl_c().await;
    }
}
