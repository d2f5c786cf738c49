//! Settings, and the ways to open a store with them.

use std::{ffi::OsStr, sync::Arc, time::Duration};

use etcetera::BaseStrategy;

use crate::{
    Store,
    default::DefaultStore,
    keeper::Keeper,
    sqlite::{Memory, SqliteFile},
    unusable::Unusable,
};

/// How to open a store.
///
/// Opening does no I/O and cannot fail: a location that is of no use is reported by the first
/// call that needs it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub(crate) namespace: String,
    pub(crate) ttl: Duration,
    pub(crate) size_cap: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { namespace: "default".into(), ttl: Duration::from_hours(7 * 24), size_cap: 2 << 30 }
    }
}

impl Options {
    /// The namespace `default`, 7 days to live and a cap of 2 GiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps tenants apart: a ref is unknown outside the namespace that it was put in.
    #[must_use]
    pub fn namespace(mut self, namespace: impl Into<String>) -> Self {
        self.namespace = namespace.into();
        self
    }

    /// How long what is put lives after its last use. An entry keeps the longest it was given.
    #[must_use]
    pub fn ttl(mut self, ttl: Duration) -> Self {
        self.ttl = ttl;
        self
    }

    /// The most that the namespace may hold, in bytes after compression.
    #[must_use]
    pub fn size_cap(mut self, bytes: u64) -> Self {
        self.size_cap = bytes;
        self
    }

    /// The store at a `postgres://` or `postgresql://` URL, or in the SQLite file at a path.
    pub fn open(&self, location: impl AsRef<OsStr>) -> Arc<dyn Store> {
        let location = location.as_ref();
        let text = location.to_string_lossy();
        if text.starts_with("postgres://") || text.starts_with("postgresql://") {
            self.open_postgres(&text)
        } else if text.is_empty() || text.contains("://") || text.contains("password=") {
            // Taken for a path, a mistyped connection string would put its password in messages.
            self.refuse("give a file's path or a postgres:// URL")
        } else {
            Arc::new(Keeper::new(SqliteFile::new(location.into()), self))
        }
    }

    /// The store in the user's data directory. Where that cannot be written, content goes to a
    /// private folder under the temporary directory. Reading looks in both.
    pub fn open_default(&self) -> Arc<dyn Store> {
        let data_dir = etcetera::choose_base_strategy().ok().map(|folders| folders.data_dir());
        Arc::new(DefaultStore::new(data_dir, &std::env::temp_dir(), self))
    }

    /// A new store in memory, gone when it is dropped.
    pub fn open_memory(&self) -> Arc<dyn Store> {
        Arc::new(Keeper::new(Memory::default(), self))
    }

    #[cfg(feature = "postgres")]
    fn open_postgres(&self, url: &str) -> Arc<dyn Store> {
        match crate::postgres::Postgres::new(url) {
            Ok(backend) => Arc::new(Keeper::new(backend, self)),
            Err(unusable) => Arc::new(Keeper::new(unusable, self)),
        }
    }

    #[cfg(not(feature = "postgres"))]
    fn open_postgres(&self, _url: &str) -> Arc<dyn Store> {
        self.refuse("this build lacks the `postgres` feature")
    }

    fn refuse(&self, reason: &'static str) -> Arc<dyn Store> {
        Arc::new(Keeper::new(Unusable(reason), self))
    }
}
