//! One connection to the server: its format, its transactions and its errors.
//!
//! It drives tokio-postgres itself, as the blocking `postgres` crate cannot time a call out.

use std::{cell::Cell, io, mem, ops::Deref, process, time::Duration};

use tokio::{runtime, time::timeout};
use tokio_postgres::{
    Client,
    error::{DbError, Severity, SqlState},
    types::{ToSql, Type},
};

use super::{
    connect::{Cause, connect, explain, timed_out},
    target::Target,
};
use crate::{
    Error,
    backend::{Access, Backend, Param, Row, Transaction, VERSION, Work, known_version},
    error::Result,
    sqlite::Memory,
};

/// Entry `n` takes a store from version `n` to the next.
const MIGRATIONS: [&str; VERSION] = [include_str!("v1.sql")];
/// The advisory lock by which writers take turns.
const WRITER_LOCK: i64 = i64::from_be_bytes(*b"jsonfit!");
/// How long either side waits for the other to speak. Longer than any wait for the lock.
const SILENCE: Duration = Duration::from_secs(45);

pub(super) struct Session {
    client: Client,
    runtime: Runtime,
    location: String,
    process: u32,
    is_migrated: bool,
    is_lost: Cell<bool>,
}

impl Session {
    pub(super) fn connect(target: &Target) -> Result<Self> {
        let location = target.location();
        let connected = Runtime::new()
            .map_err(Cause::from)
            .and_then(|runtime| Ok((runtime.block_on(connect(target))?, runtime)));
        let (client, runtime) = connected
            .map_err(|cause| Error::Inaccessible { location: target.location(), cause })?;
        let process = process::id();
        Ok(Self { client, runtime, location, process, is_migrated: false, is_lost: false.into() })
    }

    /// After a fork the socket is still the parent's, so the child must not even close it.
    pub(super) fn unless_inherited(self) -> Option<Self> {
        if self.process == process::id() {
            return Some(self);
        }
        mem::forget(self);
        None
    }

    pub(super) fn is_lost(&self) -> bool {
        self.is_lost.get()
    }

    /// Whether the tables exist, in any format.
    pub(super) fn has_store(&self) -> Result<bool> {
        let [tables] = self.ints(
            "SELECT count(*) FROM pg_tables \
             WHERE tablename = 'jsonfit_format' AND schemaname = ANY (current_schemas(false))",
        )?;
        Ok(tables > 0)
    }

    pub(super) fn transact<T: Send>(&mut self, access: Access, work: impl Work<T>) -> Result<T> {
        if !self.is_migrated {
            match self.version()? {
                VERSION => {}
                0 if access != Access::Create => return Memory::default().transact(access, work),
                _ => self.migrate()?,
            }
            self.is_migrated = true;
        }
        let outcome = self.atomically(access, || {
            // A later release may have migrated the store since this session began.
            let [version, now] = self.ints(
                "SELECT version, (extract(epoch FROM clock_timestamp()) * 1000)::bigint \
                 FROM jsonfit_format",
            )?;
            known_version(version, &self.location)?;
            work(&mut PostgresTransaction { session: self, now })
        });
        // The tables may have been dropped, so the next call looks again.
        self.is_migrated = !matches!(outcome, Err(Error::Failed { .. }));
        outcome
    }

    /// The format version, which is 0 before the tables exist. Refuses a newer one.
    fn version(&self) -> Result<usize> {
        if !self.has_store()? {
            return Ok(0);
        }
        let [version] = self.ints("SELECT version FROM jsonfit_format")?;
        known_version(version, &self.location)
    }

    /// Brings the format up to date in one transaction. Of several who race, the first does it.
    fn migrate(&self) -> Result<()> {
        self.atomically(Access::Create, || {
            for migration in &MIGRATIONS[self.version()?..] {
                self.run(migration)?;
            }
            self.run(&format!("UPDATE jsonfit_format SET version = {VERSION}"))
        })
    }

    fn atomically<T>(&self, access: Access, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outcome = self.run(&begin(access)).and_then(|()| work());
        if outcome.is_ok() {
            self.run("COMMIT")?;
        } else if !self.is_lost() && self.run("ROLLBACK").is_err() {
            self.is_lost.set(true);
        }
        outcome
    }

    fn run(&self, sql: &str) -> Result<()> {
        self.call(self.client.batch_execute(sql))
    }

    fn ints<const N: usize>(&self, sql: &str) -> Result<[i64; N]> {
        Ok(self.query(sql, &[])?.pop().unwrap_or_default().ints())
    }

    fn query(&self, sql: &str, params: &[Param<'_>]) -> Result<Vec<Row>> {
        let params: Vec<_> = params.iter().map(typed).collect();
        self.call(async {
            self.client.query_typed(sql, &params).await?.iter().map(read_row).collect()
        })
    }

    fn call<T>(&self, call: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T> {
        let (cause, code, is_lost) =
            match self.runtime.block_on(async { timeout(SILENCE, call).await }) {
                Ok(Ok(value)) => return Ok(value),
                Ok(Err(error)) => {
                    let severity = error.as_db_error().and_then(DbError::parsed_severity);
                    (explain(&error), error.code().cloned(), severity != Some(Severity::Error))
                }
                Err(_) => (timed_out(), None, true),
            };
        self.is_lost.set(is_lost);
        let location = self.location.clone();
        Err(match code {
            Some(SqlState::DUPLICATE_TABLE) => Error::Foreign { location },
            Some(SqlState::DATA_CORRUPTED | SqlState::INDEX_CORRUPTED) => {
                Error::Corrupt { location }
            }
            Some(SqlState::INSUFFICIENT_PRIVILEGE | SqlState::READ_ONLY_SQL_TRANSACTION) => {
                Error::Inaccessible { location, cause }
            }
            _ => Error::Failed { location, cause },
        })
    }
}

struct PostgresTransaction<'a> {
    session: &'a Session,
    now: i64,
}

impl Transaction for PostgresTransaction<'_> {
    fn query(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<Vec<Row>> {
        self.session.query(sql, params)
    }

    fn now(&self) -> i64 {
        self.now
    }
}

/// A runtime that can be dropped inside another, and does not wait for a stuck name lookup.
struct Runtime(Option<runtime::Runtime>);

impl Runtime {
    fn new() -> io::Result<Self> {
        Ok(Self(Some(runtime::Builder::new_current_thread().enable_all().build()?)))
    }
}

impl Deref for Runtime {
    type Target = runtime::Runtime;

    fn deref(&self) -> &runtime::Runtime {
        self.0.as_ref().expect("only `drop` takes the runtime")
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

/// A writer reads committed rows once it holds the lock. If its machine vanishes, the server
/// ends its session, so that the lock is not held for ever.
fn begin(access: Access) -> String {
    if access == Access::Read {
        return "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY".into();
    }
    format!(
        "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {}; \
         SET LOCAL idle_in_transaction_session_timeout = {}; \
         SELECT pg_advisory_xact_lock({WRITER_LOCK})",
        access.patience().as_millis(),
        SILENCE.as_millis(),
    )
}

fn typed<'a>(param: &'a Param<'_>) -> (&'a (dyn ToSql + Sync), Type) {
    match param {
        Param::Int(int) => (int, Type::INT8),
        Param::Text(text) => (text, Type::TEXT),
        Param::Bytes(bytes) => (bytes, Type::BYTEA),
    }
}

fn read_row(source: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    let mut row = Row::default();
    for (index, column) in source.columns().iter().enumerate() {
        match *column.type_() {
            Type::BYTEA => row.bytes = source.try_get(index)?,
            _ => row.ints.push(source.try_get(index)?),
        }
    }
    Ok(row)
}
