//! An open SQLite database: its format, its transactions and its errors.

use std::time::{Duration, SystemTime};

use rusqlite::{
    Connection, ErrorCode, ToSql, TransactionBehavior, params_from_iter,
    types::{Assign, ValueRef},
};

use crate::{
    Error,
    backend::{Access, Param, Row, Transaction, VERSION, Work, known_version},
    error::Result,
};

/// Marks the file as ours in SQLite's header.
const APPLICATION_ID: i64 = u32::from_be_bytes(*b"jfit") as i64;
/// Entry `n` takes a store from version `n` to the next.
const MIGRATIONS: [&str; VERSION] = [include_str!("v1.sql")];

pub(super) struct Database {
    connection: Connection,
    location: String,
}

impl Database {
    pub(super) fn new(opened: rusqlite::Result<Connection>, location: String) -> Result<Self> {
        let connection = opened.map_err(|error| translate(error, &location))?;
        Ok(Self { connection, location })
    }

    /// Calls rusqlite, and gives its error this database's location.
    pub(super) fn call<'a, T>(
        &'a self,
        call: impl FnOnce(&'a Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        call(&self.connection).map_err(|error| translate(error, &self.location))
    }

    pub(super) fn run(&self, sql: &str) -> Result<()> {
        self.call(|connection| connection.execute_batch(sql))
    }

    pub(super) fn wait_up_to(&self, patience: Duration) -> Result<()> {
        self.call(|connection| connection.busy_timeout(patience))
    }

    /// The format version, which is 0 for a blank database. Refuses a newer or foreign one.
    pub(super) fn version(&self) -> Result<usize> {
        // A creator sets the id in the transaction that first changes the schema. Read in this
        // order, a store that is being created is never taken for a foreign one.
        let has_schema = self.int("PRAGMA schema_version")? != 0;
        match self.int("PRAGMA application_id")? {
            APPLICATION_ID => known_version(self.int("PRAGMA user_version")?, &self.location),
            0 if !has_schema => Ok(0),
            _ => Err(Error::Foreign { location: self.location.clone() }),
        }
    }

    /// Brings the format up to date in one transaction. Of several who race, the first does it.
    pub(super) fn migrate(&self) -> Result<()> {
        self.atomically(TransactionBehavior::Immediate, || {
            for migration in &MIGRATIONS[self.version()?..] {
                self.run(migration)?;
            }
            self.run(&format!(
                "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}"
            ))
        })
    }

    pub(super) fn transact<T>(&self, access: Access, work: impl Work<T>) -> Result<T> {
        self.wait_up_to(access.patience())?;
        // A writer locks at once, because SQLite does not wait when a reader turns writer.
        let behavior = match access {
            Access::Read => TransactionBehavior::Deferred,
            _ => TransactionBehavior::Immediate,
        };
        self.atomically(behavior, || {
            // A later release may have migrated the file since it was opened.
            known_version(self.int("PRAGMA user_version")?, &self.location)?;
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
            work(&mut SqliteTransaction { database: self, now })
        })
    }

    fn atomically<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let transaction =
            self.call(|connection| rusqlite::Transaction::new_unchecked(connection, behavior))?;
        let outcome = work()?;
        self.call(|_| transaction.commit())?;
        Ok(outcome)
    }

    pub(super) fn int(&self, sql: &str) -> Result<i64> {
        self.call(|connection| connection.prepare_cached(sql)?.query_row([], |row| row.get(0)))
    }
}

struct SqliteTransaction<'a> {
    database: &'a Database,
    now: i64,
}

impl Transaction for SqliteTransaction<'_> {
    fn query(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<Vec<Row>> {
        self.database.call(|connection| {
            connection.prepare_cached(sql)?.query_map(params_from_iter(params), read_row)?.collect()
        })
    }

    fn now(&self) -> i64 {
        self.now
    }

    fn faults(&mut self) -> Result<Vec<String>> {
        let mut lines: Vec<String> = self.database.call(|connection| {
            connection.prepare("PRAGMA integrity_check")?.query_map([], |row| row.get(0))?.collect()
        })?;
        lines.retain(|line| line != "ok");
        Ok(lines)
    }
}

impl ToSql for Param<'_> {
    fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Param::Int(int) => int.to_sql(assign),
            Param::Text(text) => text.to_sql(assign),
            Param::Bytes(bytes) => bytes.to_sql(assign),
        }
    }
}

fn read_row(source: &rusqlite::Row<'_>) -> rusqlite::Result<Row> {
    let mut row = Row::default();
    for column in 0..source.as_ref().column_count() {
        match source.get_ref(column)? {
            ValueRef::Blob(bytes) => row.bytes = bytes.to_vec(),
            value => row.ints.push(value.as_i64()?),
        }
    }
    Ok(row)
}

fn translate(error: rusqlite::Error, location: &str) -> Error {
    let location = location.to_owned();
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => Error::Foreign { location },
        Some(ErrorCode::DatabaseCorrupt) => Error::Corrupt { location },
        Some(ErrorCode::CannotOpen | ErrorCode::PermissionDenied | ErrorCode::ReadOnly) => {
            Error::Inaccessible { location, cause: error.into() }
        }
        _ => Error::Failed { location, cause: error.into() },
    }
}
