//! What a database must provide: transactions that run SQL. The store's rules are not its concern.

use std::time::Duration;

use crate::{Error, error::Result};

/// The format that this release writes. Each backend has one migration for each version.
pub(crate) const VERSION: usize = 1;

/// What a transaction may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// A write that is not worth a long wait.
    Renew,
    Write,
    /// A write that first creates the store if there is none.
    Create,
}

impl Access {
    /// How long to wait for another writer.
    pub(crate) fn patience(self) -> Duration {
        Duration::from_secs(if self == Self::Renew { 2 } else { 30 })
    }
}

/// The body of a transaction. It runs again if the connection is lost, so it must be repeatable.
pub(crate) trait Work<T>: Fn(&mut dyn Transaction) -> Result<T> + Sync {}

impl<T, F: Fn(&mut dyn Transaction) -> Result<T> + Sync> Work<T> for F {}

pub(crate) trait Backend: Send + Sync {
    /// Where the store is, without credentials.
    fn location(&self) -> String;

    /// Whether it is certain that there is no store at the location.
    fn is_missing(&self) -> bool {
        false
    }

    /// Runs `work` on a consistent view, and commits if it succeeds. Writers take turns.
    /// A store that does not exist is seen as empty.
    fn transact<T: Send>(&self, access: Access, work: impl Work<T>) -> Result<T>;

    /// Wipes what deleted rows left behind, if the database lets a client do that.
    fn scrub(&self) -> Result<()> {
        Ok(())
    }
}

pub(crate) trait Transaction {
    /// Runs a statement whose parameters are `$1`, `$2`…, first used in that order.
    fn query(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<Vec<Row>>;

    /// Milliseconds since the Unix epoch when the transaction began, by the database's clock.
    fn now(&self) -> i64;

    /// Faults in the database's own structure, if it lets a client look for them.
    fn faults(&mut self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Param<'a> {
    Int(i64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

/// A row of a result: its integer columns in order, and its one column of bytes, if any.
#[derive(Default)]
pub(crate) struct Row {
    pub(crate) ints: Vec<i64>,
    pub(crate) bytes: Vec<u8>,
}

impl Row {
    /// The integer columns. Any that damage has turned into another type are made up with zeros.
    pub(crate) fn ints<const N: usize>(&self) -> [i64; N] {
        std::array::from_fn(|column| self.ints.get(column).copied().unwrap_or(0))
    }
}

/// A store's format version, which is 0 before its first migration, if this release knows it.
pub(crate) fn known_version(version: i64, location: &str) -> Result<usize> {
    match usize::try_from(version) {
        Ok(known @ ..=VERSION) => Ok(known),
        Ok(_) => Err(Error::Newer { location: location.into(), version }),
        Err(_) => Err(Error::Foreign { location: location.into() }),
    }
}
