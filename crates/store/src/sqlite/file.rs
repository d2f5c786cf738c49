//! The file backend: when to connect, and when to fold the write-ahead log into the file.

use std::{
    fs::{self, Metadata},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use super::{Memory, database::Database, open};
use crate::{
    Error,
    backend::{Access, Backend, Work},
    error::Result,
    private,
};

/// A process that finds the store idle reads the whole log first, so the log is kept short.
const LOG_BYTES: u64 = 1 << 20;
/// How long a writer waits for others before it leaves the checkpoint to the next writer.
const CHECKPOINT_PATIENCE: Duration = Duration::from_millis(50);

/// Closing any descriptor of a file drops the whole process's locks on it, so no thread may
/// look for a file while another is creating it.
static CREATING: Mutex<()> = Mutex::new(());

pub(crate) struct SqliteFile {
    path: PathBuf,
    open: Mutex<Option<Open>>,
}

struct Open {
    database: Database,
    /// With links resolved, since that is where SQLite keeps the log.
    real_path: PathBuf,
    identity: Identity,
}

/// A connection is stale once the file is replaced, its mode changes or the process forks.
#[derive(PartialEq)]
struct Identity {
    #[cfg(unix)]
    inode: u64,
    read_only: bool,
    process: u32,
}

impl Identity {
    fn of(file: &Metadata) -> Self {
        Self {
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(file),
            read_only: file.permissions().readonly(),
            process: std::process::id(),
        }
    }
}

impl SqliteFile {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, open: Mutex::default() }
    }

    /// Calls `action` with a connection to the file as it is now, or `None` if there is no store.
    fn connected<T>(
        &self,
        access: Access,
        action: impl FnOnce(Option<&Open>) -> Result<T>,
    ) -> Result<T> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let identity = self.find(access).map_err(|cause| self.io_error(cause))?;
        open.take_if(|open| Some(&open.identity) != identity.as_ref());
        if let (None, Some(identity)) = (&*open, identity) {
            let real_path = self.path.canonicalize().map_err(|cause| self.io_error(cause))?;
            let database = open::shared(&real_path, identity.read_only, access)?;
            *open = database.map(|database| Open { database, real_path, identity });
        }
        let outcome = action(open.as_ref());
        // SQLite settles on read-only when it connects, and the rights may have changed since.
        open.take_if(|_| matches!(outcome, Err(Error::Inaccessible { .. })));
        outcome
    }

    /// Looks for the file, creating an empty one if `access` allows.
    fn find(&self, access: Access) -> io::Result<Option<Identity>> {
        let _creating = CREATING.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match fs::metadata(&self.path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                if access != Access::Create {
                    return Ok(None);
                }
                self.path.parent().map_or(Ok(()), private::create_folder)?;
                private::create_file(&self.path)?;
                fs::metadata(&self.path)?
            }
            found => found?,
        };
        if !file.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Some(Identity::of(&file)))
    }

    fn io_error(&self, cause: io::Error) -> Error {
        let location = self.location();
        match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                Error::Failed { location, cause: cause.into() }
            }
            _ => Error::Inaccessible { location, cause: cause.into() },
        }
    }

    /// Reads a file that was copied without its log to a folder where no log can be made.
    fn read_frozen<T>(&self, work: impl Work<T>) -> Option<Result<T>> {
        let path =
            self.path.canonicalize().ok().filter(|path| path.is_file() && log_bytes(path) == 0)?;
        let database = open::frozen(&path).ok()?;
        Some(database.transact(Access::Read, work))
    }
}

impl Backend for SqliteFile {
    fn location(&self) -> String {
        self.path.display().to_string()
    }

    fn is_missing(&self) -> bool {
        matches!(self.connected(Access::Read, |open| Ok(open.is_none())), Ok(true))
    }

    fn transact<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        let outcome = self.connected(access, |open| {
            let Some(open) = open else { return Memory::default().transact(access, &work) };
            let outcome = open.database.transact(access, &work);
            let is_refused = matches!(outcome, Err(Error::Corrupt { .. } | Error::Newer { .. }));
            if access != Access::Read && !is_refused && log_bytes(&open.real_path) > LOG_BYTES {
                // What is committed is safe in the log, whether or not this succeeds.
                let _ = checkpoint(&open.database, CHECKPOINT_PATIENCE);
            }
            outcome
        });
        match outcome {
            Err(Error::Inaccessible { .. }) if access == Access::Read => {
                self.read_frozen(&work).unwrap_or(outcome)
            }
            _ => outcome,
        }
    }

    fn scrub(&self) -> Result<()> {
        self.connected(Access::Write, |open| {
            let Some(Open { database, .. }) = open else { return Ok(()) };
            // The pragma frees one page for each row that is stepped over.
            database.call(|c| c.pragma_query(None, "incremental_vacuum", |_| Ok(())))?;
            if checkpoint(database, Access::Write.patience())? {
                return Ok(());
            }
            let cause = "another process is using it, so removed content is not yet wiped; run gc";
            Err(Error::Failed { location: self.location(), cause: cause.into() })
        })
    }
}

/// Moves the log into the file and empties it. False if other connections were in the way.
fn checkpoint(database: &Database, patience: Duration) -> Result<bool> {
    let deadline = Instant::now() + patience;
    database.wait_up_to(patience)?;
    // SQLite waits for readers and writers, but not for another checkpoint.
    while database.int("PRAGMA wal_checkpoint(TRUNCATE)")? != 0 {
        if Instant::now() > deadline {
            return Ok(false);
        }
        thread::sleep(open::RETRY_PAUSE);
    }
    Ok(true)
}

fn log_bytes(real_path: &Path) -> u64 {
    let mut log = real_path.as_os_str().to_owned();
    log.push("-wal");
    fs::metadata(log).map_or(0, |log| log.len())
}
