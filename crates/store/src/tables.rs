//! The rows of one namespace, in SQL that SQLite and PostgreSQL both take.
//!
//! An entry without chunks is a tombstone: it lets `get` tell an expired ref from an unknown one.

use crate::{
    Blob, Ref,
    backend::{
        Param::{self, Bytes, Int, Text},
        Row, Transaction,
    },
    error::Result,
};

/// A row of `jsonfit_entries`. Times are in milliseconds.
pub(crate) struct Record {
    id: i64,
    pub(crate) sha256: [u8; 32],
    pub(crate) bytes: i64,
    /// Zero only in a tombstone, since even empty content has a frame.
    pub(crate) stored_bytes: i64,
    pub(crate) ttl: i64,
    pub(crate) used_at: i64,
    /// When the content expires, or the tombstone is forgotten.
    pub(crate) due_at: i64,
}

impl Record {
    fn from_row(row: Row) -> Self {
        let [id, bytes, stored_bytes, ttl, used_at, due_at] = row.ints();
        let sha256 = row.bytes.try_into().unwrap_or_default();
        Self { id, sha256, bytes, stored_bytes, ttl, used_at, due_at }
    }

    pub(crate) fn reference(&self) -> Ref {
        Ref::from_sha256(&self.sha256)
    }

    pub(crate) fn has_content(&self) -> bool {
        self.stored_bytes > 0
    }

    pub(crate) fn is_live(&self, now: i64) -> bool {
        self.has_content() && now < self.due_at
    }
}

macro_rules! records_where {
    ($rest:literal) => {
        concat!(
            "SELECT id, bytes, stored_bytes, ttl, used_at, due_at, sha256 ",
            "FROM jsonfit_entries WHERE ",
            $rest
        )
    };
}

pub(crate) struct Tables<'a> {
    pub(crate) transaction: &'a mut dyn Transaction,
    pub(crate) namespace: &'a str,
}

impl Tables<'_> {
    pub(crate) fn now(&self) -> i64 {
        self.transaction.now()
    }

    pub(crate) fn find(&mut self, reference: Ref) -> Result<Option<Record>> {
        let sql = records_where!("namespace = $1 AND ref = $2");
        Ok(self.records(sql, &[Text(self.namespace), Text(&reference.to_string())])?.pop())
    }

    /// The entries that can be fetched, last used first.
    pub(crate) fn live(&mut self) -> Result<Vec<Record>> {
        let sql = records_where!(
            "namespace = $1 AND stored_bytes > 0 AND due_at > $2 ORDER BY used_at DESC, id DESC"
        );
        self.records(sql, &[Text(self.namespace), Int(self.now())])
    }

    /// Entries and tombstones whose time has come, in every namespace.
    pub(crate) fn due(&mut self, limit: i64) -> Result<Vec<Record>> {
        let sql = records_where!("due_at <= $1 ORDER BY due_at LIMIT $2");
        self.records(sql, &[Int(self.now()), Int(limit)])
    }

    /// The content that has gone unused for longest, if that is since before `cutoff`.
    pub(crate) fn idlest(&mut self, cutoff: i64) -> Result<Option<Record>> {
        let sql = records_where!(
            "namespace = $1 AND stored_bytes > 0 AND used_at < $2 ORDER BY used_at LIMIT 1"
        );
        Ok(self.records(sql, &[Text(self.namespace), Int(cutoff)])?.pop())
    }

    /// The namespace's stored bytes: a running total, so that no write has to scan for it.
    pub(crate) fn usage(&mut self) -> Result<i64> {
        let sql = "SELECT stored_bytes FROM jsonfit_usage WHERE namespace = $1";
        self.int(sql, &[Text(self.namespace)])
    }

    /// What [`usage`](Self::usage) should be.
    pub(crate) fn recount(&mut self) -> Result<i64> {
        let sql = "SELECT CAST(coalesce(sum(stored_bytes), 0) AS BIGINT) \
                   FROM jsonfit_entries WHERE namespace = $1";
        self.int(sql, &[Text(self.namespace)])
    }

    /// The frame of one chunk.
    pub(crate) fn frame(&mut self, record: &Record, part: usize) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT frame FROM jsonfit_chunks WHERE entry = $1 AND part = $2";
        let mut rows = self.transaction.query(sql, &[Int(record.id), Int(part as i64)])?;
        Ok(rows.pop().map(|row| row.bytes))
    }

    /// Adds a blob whose ref is free. Writers take turns, so the next id is free too.
    pub(crate) fn insert(&mut self, blob: &Blob<'_>, ttl: i64) -> Result<()> {
        let id = self.int("SELECT coalesce(max(id), 0) + 1 FROM jsonfit_entries", &[])?;
        let mut stored_bytes = 0;
        for (part, frame) in (0..).zip(blob.frames()) {
            let sql = "INSERT INTO jsonfit_chunks (entry, part, frame) VALUES ($1, $2, $3)";
            self.run(sql, &[Int(id), Int(part), Bytes(&frame)])?;
            stored_bytes += frame.len() as i64;
        }
        self.run(
            "INSERT INTO jsonfit_entries \
             (id, namespace, ref, sha256, bytes, stored_bytes, ttl, used_at, due_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
            &[
                Int(id),
                Text(self.namespace),
                Text(&blob.reference().to_string()),
                Bytes(blob.sha256()),
                Int(blob.bytes().len() as i64),
                Int(stored_bytes),
                Int(ttl),
                Int(self.now()),
                Int(self.now().saturating_add(ttl)),
            ],
        )?;
        self.run(
            "INSERT INTO jsonfit_usage (namespace, stored_bytes) VALUES ($1, $2) \
             ON CONFLICT (namespace) DO UPDATE SET stored_bytes = jsonfit_usage.stored_bytes + $2",
            &[Text(self.namespace), Int(stored_bytes)],
        )
    }

    pub(crate) fn renew(&mut self, record: &Record, ttl: i64) -> Result<()> {
        self.run(
            "UPDATE jsonfit_entries SET ttl = $1, used_at = $2, due_at = $3 WHERE id = $4",
            &[Int(ttl), Int(self.now()), Int(self.now().saturating_add(ttl)), Int(record.id)],
        )
    }

    /// Drops the content and leaves a tombstone until `due_at`.
    pub(crate) fn bury(&mut self, record: &Record, due_at: i64) -> Result<()> {
        self.drop_content(record)?;
        let sql = "UPDATE jsonfit_entries SET stored_bytes = 0, due_at = $1 WHERE id = $2";
        self.run(sql, &[Int(due_at), Int(record.id)])
    }

    /// Drops the content and leaves nothing.
    pub(crate) fn delete(&mut self, record: &Record) -> Result<()> {
        self.drop_content(record)?;
        self.run("DELETE FROM jsonfit_entries WHERE id = $1", &[Int(record.id)])
    }

    fn drop_content(&mut self, record: &Record) -> Result<()> {
        self.run("DELETE FROM jsonfit_chunks WHERE entry = $1", &[Int(record.id)])?;
        self.run(
            "UPDATE jsonfit_usage SET stored_bytes = stored_bytes - $1 \
             WHERE namespace = (SELECT namespace FROM jsonfit_entries WHERE id = $2)",
            &[Int(record.stored_bytes), Int(record.id)],
        )
    }

    fn records(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<Vec<Record>> {
        Ok(self.transaction.query(sql, params)?.into_iter().map(Record::from_row).collect())
    }

    fn int(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<i64> {
        let [value] = self.transaction.query(sql, params)?.pop().unwrap_or_default().ints();
        Ok(value)
    }

    fn run(&mut self, sql: &'static str, params: &[Param<'_>]) -> Result<()> {
        self.transaction.query(sql, params).map(drop)
    }
}
