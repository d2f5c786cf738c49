//! The contract that every backend keeps.

use std::fmt::Debug;

use crate::{Blob, Check, Entry, Error, Freed, Ref, Stats};

/// Keeps bytes by content hash, within one namespace. [`Options`](crate::Options) opens one.
///
/// Every call blocks. Only `put` creates a store: to the others, a missing one is empty, and
/// `check` reports it.
pub trait Store: Debug + Send + Sync {
    /// Commits all of the blobs or none. Content that is already there is renewed, and
    /// repaired if it was damaged.
    fn put(&self, blobs: &[Blob<'_>]) -> Result<(), Error>;

    /// The content, checked against its hash. Renews the entry if the store can be written.
    fn get(&self, reference: Ref) -> Result<Vec<u8>, Error>;

    /// The entries that can be fetched, last used first.
    fn list(&self) -> Result<Vec<Entry>, Error>;

    /// The totals of [`list`](Self::list).
    fn stats(&self) -> Result<Stats, Error>;

    /// Erases what has expired in any namespace, then evicts from this one down to its cap.
    fn gc(&self) -> Result<Freed, Error>;

    /// Erases one entry. Its ref is unknown afterwards.
    fn remove(&self, reference: Ref) -> Result<(), Error>;

    /// Checks the database's structure, and each entry against its hash.
    fn check(&self) -> Result<Check, Error>;
}
