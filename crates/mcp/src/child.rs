//! The proxied server's process, and the signals that end it.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};
use tokio::process::{ChildStdin, ChildStdout};
#[cfg(unix)]
use tokio::signal::unix::{self, SignalKind};

use crate::Error;

/// From SIGTERM to SIGKILL. The official clients allow the proxy itself two seconds.
const PATIENCE: Duration = Duration::from_secs(1);

/// On Unix it leads a process group: launchers such as `npx` start the real server as a grandchild.
pub(crate) struct Child {
    process: tokio::process::Child,
    #[cfg(unix)]
    group: Option<Pid>,
}

impl Child {
    pub(crate) fn spawn(command: Command) -> Result<(Self, ChildStdin, ChildStdout), Error> {
        let program = command.get_program().into();
        let mut command = tokio::process::Command::from(command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut process = command.spawn().map_err(|cause| Error::Start { program, cause })?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (input, output) = pipes.expect("both streams are piped");
        #[cfg(unix)]
        let group = process.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        let child = Child {
            process,
            #[cfg(unix)]
            group,
        };
        Ok((child, input, output))
    }

    pub(crate) async fn wait(&mut self) -> Option<ExitStatus> {
        self.process.wait().await.ok()
    }

    /// Ends the server and whatever it started. Failure means that they have ended already.
    pub(crate) async fn end(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.group {
            let _ = kill_process_group(group, Signal::TERM);
            let _ = tokio::time::timeout(PATIENCE, self.wait()).await;
            let _ = kill_process_group(group, Signal::KILL);
        }
        let _ = tokio::time::timeout(PATIENCE, self.process.kill()).await;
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
