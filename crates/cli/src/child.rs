//! Runs a command to its end with this process's input and signals, and keeps what it writes.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use self::signals::Relay;

/// The most that is kept of one stream. The rest is read and dropped, so the command goes on.
pub(crate) const MOST_BYTES: usize = 512 << 20;
/// How long the streams may stay open after the command has ended. A server that it left running
/// would hold them for ever.
const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Ended {
    pub(crate) output: Vec<u8>,
    pub(crate) errors: Vec<u8>,
    /// As a shell would give it.
    pub(crate) code: u8,
}

pub(crate) fn run(command: &[OsString]) -> io::Result<Ended> {
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::NotFound)?;
    // Windows itself looks only for `.exe`, and `npm` is `npm.cmd`.
    let found = cfg!(windows).then(|| which::which(program).ok()).flatten();
    let mut command = Command::new(found.unwrap_or_else(|| program.into()));
    let relay = Relay::new()?;
    let mut child =
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;

    let (open, all_closed) = mpsc::channel();
    let streams = [keep(child.stdout.take(), open.clone())?, keep(child.stderr.take(), open)?];
    let status = relay.wait(&mut child)?;
    let _ = all_closed.recv_timeout(LINGER);
    let [output, errors] =
        streams.map(|kept| mem::take(&mut *kept.lock().unwrap_or_else(PoisonError::into_inner)));
    Ok(Ended { output, errors, code: code(status) })
}

/// Reads `stream` on a thread of its own, which drops `open` at the end.
fn keep(
    stream: Option<impl Read + Send + 'static>,
    open: Sender<()>,
) -> io::Result<Arc<Mutex<Vec<u8>>>> {
    let kept = Kept(Arc::default());
    let bytes = kept.0.clone();
    thread::Builder::new().spawn(move || {
        let _ = stream.map(|mut stream| io::copy(&mut stream, &mut { kept }));
        drop(open);
    })?;
    Ok(bytes)
}

struct Kept(Arc<Mutex<Vec<u8>>>);

impl io::Write for Kept {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let room = MOST_BYTES - kept.len();
        kept.extend_from_slice(&more[..more.len().min(room)]);
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    // Windows has wider codes, and none of them may pass for success.
    status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX)
}

#[cfg(unix)]
mod signals {
    use std::io;
    use std::process::{Child, ExitStatus};

    use rustix::process::{Pid, Signal, kill_process};
    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithOrigin;

    pub(super) struct Relay(SignalsInfo<WithOrigin>);

    impl Relay {
        pub(super) fn new() -> io::Result<Self> {
            SignalsInfo::new([SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2]).map(Relay)
        }

        /// One thread both waits and signals, so no signal goes to a process that reuses the id.
        pub(super) fn wait(mut self, child: &mut Child) -> io::Result<ExitStatus> {
            // Caught only now, so that under `nohup` the child has inherited that it is ignored.
            self.0.add_signal(SIGHUP)?;
            loop {
                if let Some(status) = child.try_wait()? {
                    return Ok(status);
                }
                for caught in self.0.wait().filter(|caught| caught.signal != SIGCHLD) {
                    // The terminal has sent its keys to the child too, and many programs take a
                    // second Ctrl-C as an order to quit without cleaning up.
                    let is_key =
                        [SIGINT, SIGQUIT].contains(&caught.signal) && caught.process.is_none();
                    if let Some(signal) = Signal::from_named_raw(caught.signal).filter(|_| !is_key)
                    {
                        let _ = kill_process(Pid::from_child(child), signal);
                    }
                }
            }
        }
    }
}

#[cfg(not(unix))]
mod signals {
    use std::io;
    use std::process::{Child, ExitStatus};
    use std::sync::Arc;

    pub(super) struct Relay;

    impl Relay {
        /// The console sends Ctrl-C to the child too, so this process need only outlive it.
        pub(super) fn new() -> io::Result<Self> {
            signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default()).map(|_| Relay)
        }

        pub(super) fn wait(self, child: &mut Child) -> io::Result<ExitStatus> {
            child.wait()
        }
    }
}
