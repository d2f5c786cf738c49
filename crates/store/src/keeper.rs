//! The store's rules, written once for every backend: collisions, expiry, the cap, verification.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::{
    Blob, Check, Entry, Error, Freed, Options, Ref, Stats, Store,
    backend::{Access, Backend, Transaction},
    chunk,
    error::Result,
    tables::{Record, Tables},
};

const SECOND: i64 = 1000;
const HOUR: i64 = 3600 * SECOND;
/// Content used this recently is never evicted to make room.
const PROTECTED_FOR: i64 = HOUR;
/// How long an expired ref is told apart from an unknown one.
const REMEMBERED_FOR: i64 = 30 * 24 * HOUR;
/// How many due rows a write clears for each blob: more than it adds, too few to be felt.
const SWEPT_PER_BLOB: i64 = 8;

pub(crate) struct Keeper<B> {
    backend: B,
    options: Options,
}

impl<B: Backend> Keeper<B> {
    pub(crate) fn new(backend: B, options: &Options) -> Self {
        Self { backend, options: options.clone() }
    }

    pub(crate) fn backend(&self) -> &B {
        &self.backend
    }

    fn transact<T: Send>(
        &self,
        access: Access,
        work: impl Fn(&mut Tables<'_>) -> Result<T> + Sync,
    ) -> Result<T> {
        self.backend.transact(access, |transaction: &mut dyn Transaction| {
            work(&mut Tables { transaction, namespace: &self.options.namespace })
        })
    }

    fn is_over_cap(&self, stored_bytes: i64) -> bool {
        unsigned(stored_bytes) > self.options.size_cap
    }

    /// Drops all that has expired, then idle content until the namespace is within its cap.
    fn make_room(&self, tables: &mut Tables<'_>) -> Result<Freed> {
        let mut freed = sweep(tables, i64::MAX)?;
        while self.is_over_cap(tables.usage()?)
            && let Some(record) = tables.idlest(tables.now() - PROTECTED_FOR)?
        {
            freed = freed.plus(expire(tables, &record)?);
        }
        Ok(freed)
    }

    fn renew(&self, reference: Ref) -> Result<()> {
        self.transact(Access::Renew, |tables| match tables.find(reference)? {
            Some(record) if record.has_content() => tables.renew(&record, record.ttl),
            _ => Ok(()),
        })
    }
}

impl<B: Backend> Store for Keeper<B> {
    fn put(&self, blobs: &[Blob<'_>]) -> Result<()> {
        if blobs.is_empty() {
            return Ok(());
        }
        let ttl = self.options.ttl.as_millis().try_into().unwrap_or(i64::MAX);
        self.transact(Access::Create, |tables| {
            sweep(tables, SWEPT_PER_BLOB * blobs.len() as i64)?;
            for blob in blobs {
                keep(tables, blob, ttl)?;
            }
            if self.is_over_cap(tables.usage()?) {
                self.make_room(tables)?;
                if self.is_over_cap(tables.usage()?) {
                    return Err(Error::OverCap { cap: self.options.size_cap });
                }
            }
            Ok(())
        })
    }

    fn get(&self, reference: Ref) -> Result<Vec<u8>> {
        let content = self.transact(Access::Read, |tables| {
            let record = tables.find(reference)?.ok_or(Error::Unknown(reference))?;
            if !record.is_live(tables.now()) {
                return Err(Error::Expired(reference));
            }
            let mut content = Vec::new();
            // Only a hint: a damaged row may claim any size.
            let _ = content.try_reserve_exact(record.bytes as usize);
            let intact = verify(tables, &record, |chunk| content.extend_from_slice(chunk))?;
            if intact && record.reference() == reference {
                Ok(content)
            } else {
                Err(Error::Damaged(reference))
            }
        })?;
        // A store that is read-only, full or busy still serves what it has.
        let _ = self.renew(reference);
        Ok(content)
    }

    fn list(&self) -> Result<Vec<Entry>> {
        let records = self.transact(Access::Read, |tables| tables.live())?;
        let entries = records.iter().map(|record| Entry {
            reference: record.reference(),
            bytes: unsigned(record.bytes),
            stored_bytes: unsigned(record.stored_bytes),
            used_at: unsigned(record.used_at / SECOND),
            expires_at: unsigned(record.due_at / SECOND),
        });
        Ok(entries.collect())
    }

    fn stats(&self) -> Result<Stats> {
        Ok(Stats::new(vec![self.backend.location()], &self.options, &self.list()?))
    }

    fn gc(&self) -> Result<Freed> {
        let freed = self.transact(Access::Write, |tables| self.make_room(tables))?;
        self.backend.scrub()?;
        Ok(freed)
    }

    fn remove(&self, reference: Ref) -> Result<()> {
        // Looking first lets a read-only store say that it does not have the ref.
        self.transact(Access::Read, |tables| tables.find(reference))?
            .ok_or(Error::Unknown(reference))?;
        self.transact(Access::Write, |tables| {
            tables.find(reference)?.map_or(Ok(()), |record| tables.delete(&record))
        })?;
        self.backend.scrub()
    }

    fn check(&self) -> Result<Check> {
        let mut check = self.transact(Access::Read, |tables| {
            let mut check = Check { faults: tables.transaction.faults()?, ..Check::default() };
            let (usage, recount) = (tables.usage()?, tables.recount()?);
            if usage != recount {
                check.faults.push(format!("{usage} bytes are on record, but {recount} are stored"));
            }
            for record in tables.live()? {
                check.entries += 1;
                if !verify(tables, &record, |_| ())? {
                    check.damaged.push(record.reference());
                }
            }
            Ok(check)
        })?;
        check.missing = self.backend.is_missing().then(|| self.backend.location());
        Ok(check)
    }
}

impl<B: Backend> fmt::Debug for Keeper<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Store").field(&self.backend.location()).field(&self.options).finish()
    }
}

/// Leaves the blob stored, intact and just used.
fn keep(tables: &mut Tables<'_>, blob: &Blob<'_>, mut ttl: i64) -> Result<()> {
    if let Some(record) = tables.find(blob.reference())? {
        if record.sha256 != *blob.sha256() {
            return Err(Error::Collision(blob.reference()));
        }
        if record.is_live(tables.now()) {
            ttl = ttl.max(record.ttl);
        }
        if holds(tables, &record, blob)? {
            return tables.renew(&record, ttl);
        }
        tables.delete(&record)?;
    }
    tables.insert(blob, ttl)
}

/// Whether the stored chunks are the blob's. A ref is a promise, so the row alone is not trusted.
fn holds(tables: &mut Tables<'_>, record: &Record, blob: &Blob<'_>) -> Result<bool> {
    if !record.has_content() || record.bytes != blob.bytes().len() as i64 {
        return Ok(false);
    }
    for (part, content) in chunk::split(blob.bytes()).enumerate() {
        if !tables.frame(record, part)?.is_some_and(|frame| blob.matches(part, content, &frame)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Passes each chunk's content to `sink`, and says whether the whole matches its hash.
fn verify(tables: &mut Tables<'_>, record: &Record, mut sink: impl FnMut(&[u8])) -> Result<bool> {
    let mut hasher = Sha256::new();
    let mut content = Vec::new();
    for part in 0..chunk::count(record.bytes as usize) {
        let frame = tables.frame(record, part)?;
        if !frame.is_some_and(|frame| chunk::decompress(&frame, &mut content)) {
            return Ok(false);
        }
        hasher.update(&content);
        sink(&content);
    }
    Ok(hasher.finalize() == record.sha256)
}

/// Expires content and forgets tombstones whose time has come, `limit` at most.
fn sweep(tables: &mut Tables<'_>, limit: i64) -> Result<Freed> {
    let mut freed = Freed::default();
    for record in tables.due(limit)? {
        if record.has_content() {
            freed = freed.plus(expire(tables, &record)?);
        } else {
            tables.delete(&record)?;
        }
    }
    Ok(freed)
}

fn expire(tables: &mut Tables<'_>, record: &Record) -> Result<Freed> {
    tables.bury(record, tables.now() + REMEMBERED_FOR)?;
    Ok(Freed { entries: 1, stored_bytes: unsigned(record.stored_bytes) })
}

fn unsigned(column: i64) -> u64 {
    column.try_into().unwrap_or(0)
}
