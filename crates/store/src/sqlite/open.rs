//! Opens a store's file: refusing what is not ours, and surviving the race to create it.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};

use super::database::Database;
use crate::{
    Error,
    backend::{Access, VERSION},
    error::Result,
};

pub(super) const RETRY_PAUSE: Duration = Duration::from_millis(2);

/// Opens an existing file at the current format, or gives `None` if it is blank and may stay so.
pub(super) fn shared(path: &Path, read_only: bool, access: Access) -> Result<Option<Database>> {
    refuse_by_header(path)?;
    let database = connect(path, if read_only { "mode=ro" } else { "mode=rw" })?;
    database.wait_up_to(access.patience())?;
    // Closing would otherwise cost every short-lived process a checkpoint and its syncs.
    database.call(|c| c.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true))?;
    let version = database.version()?;
    if version == 0 {
        if access != Access::Create {
            return Ok(None);
        }
        lay_out(&database)?;
    }
    database.run(
        "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0",
    )?;
    if version < VERSION {
        database.migrate()?;
    }
    Ok(Some(database))
}

/// Opens the main file alone, for reading: it takes no lock, ignores the log and creates nothing.
pub(super) fn frozen(path: &Path) -> Result<Database> {
    connect(path, "mode=ro&immutable=1")
}

/// A normal open could roll back a foreign file's journal, or lay a stale log of ours over it.
/// The header is read through SQLite, as closing a descriptor of our own would drop its locks.
fn refuse_by_header(path: &Path) -> Result<()> {
    // SQLite takes a file of one byte for an empty one, and would write over it.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(Error::Foreign { location: path.display().to_string() });
    }
    let database = frozen(path)?;
    // During another's checkpoint the header may count pages that are not written yet.
    database.call(|c| c.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true))?;
    database.version().map(drop)
}

/// Sets what must be set before the first table. There is no content yet to sync.
fn lay_out(database: &Database) -> Result<()> {
    let deadline = Instant::now() + Access::Create.patience();
    database.call(|connection| {
        loop {
            let outcome = connection.execute_batch(
                "PRAGMA synchronous = OFF; PRAGMA page_size = 4096; \
                 PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL",
            );
            // When several switch to WAL at once, SQLite fails the losers without waiting.
            let code = outcome.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
            if code != Some(ErrorCode::DatabaseBusy) || Instant::now() > deadline {
                return outcome;
            }
            thread::sleep(RETRY_PAUSE);
        }
    })
}

fn connect(path: &Path, parameters: &str) -> Result<Database> {
    let encoded = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE;
    let opened = Connection::open_with_flags(format!("file:{encoded}?{parameters}"), flags);
    Database::new(opened, path.display().to_string())
}
