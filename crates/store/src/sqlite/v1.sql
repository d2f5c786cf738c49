CREATE TABLE jsonfit_entries (
    id INTEGER PRIMARY KEY,
    namespace TEXT NOT NULL,
    ref TEXT NOT NULL,
    sha256 BLOB NOT NULL,
    bytes INTEGER NOT NULL,
    stored_bytes INTEGER NOT NULL,
    ttl INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    UNIQUE (namespace, ref)
) STRICT;
CREATE INDEX jsonfit_entries_by_use ON jsonfit_entries (namespace, used_at) WHERE stored_bytes > 0;
CREATE INDEX jsonfit_entries_by_due ON jsonfit_entries (due_at);

CREATE TABLE jsonfit_chunks (
    entry INTEGER NOT NULL,
    part INTEGER NOT NULL,
    frame BLOB NOT NULL,
    PRIMARY KEY (entry, part)
) STRICT;

CREATE TABLE jsonfit_usage (
    namespace TEXT PRIMARY KEY,
    stored_bytes INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
