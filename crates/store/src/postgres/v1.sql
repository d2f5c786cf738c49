CREATE TABLE jsonfit_format (version BIGINT NOT NULL);
INSERT INTO jsonfit_format VALUES (0);

CREATE TABLE jsonfit_entries (
    id BIGINT PRIMARY KEY,
    namespace TEXT NOT NULL,
    ref TEXT NOT NULL,
    sha256 BYTEA NOT NULL,
    bytes BIGINT NOT NULL,
    stored_bytes BIGINT NOT NULL,
    ttl BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    UNIQUE (namespace, ref)
);
CREATE INDEX jsonfit_entries_by_use ON jsonfit_entries (namespace, used_at) WHERE stored_bytes > 0;
CREATE INDEX jsonfit_entries_by_due ON jsonfit_entries (due_at);

CREATE TABLE jsonfit_chunks (
    entry BIGINT NOT NULL,
    part BIGINT NOT NULL,
    frame BYTEA NOT NULL,
    PRIMARY KEY (entry, part)
);
-- Frames are compressed already.
ALTER TABLE jsonfit_chunks ALTER frame SET STORAGE EXTERNAL;

CREATE TABLE jsonfit_usage (
    namespace TEXT PRIMARY KEY,
    stored_bytes BIGINT NOT NULL
);
