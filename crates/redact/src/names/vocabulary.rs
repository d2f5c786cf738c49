//! The word lists that names are read by.

/// After a stem, these leave the value the secret itself.
#[rustfmt::skip]
pub(super) const CARRIERS: &[&str] = &[
    "value", "values", "val", "string", "str", "text", "txt", "data", "bytes", "binary", "blob",
    "content", "contents", "body", "json", "pem", "der", "base", "b", "hex", "raw", "plain",
    "plaintext", "clear", "cleartext", "encoded", "encrypted", "enc", "hash", "hashed", "digest",
    "confirm", "confirmation", "again", "repeat", "old", "new", "current", "previous", "primary",
    "secondary", "prod", "production", "staging", "stage", "dev", "development", "test", "live",
    "local", "v", "header", "headers", "jar", "list", "map", "material", "phrase", "key", "secret",
    "token", "password", "answer",
];

/// After a stem, these (or their plurals) make the value a fact about the secret.
#[rustfmt::skip]
pub(super) const FACTS: &[&str] = &[
    "id", "uid", "uuid", "identifier", "name", "label", "title", "description", "type", "kind",
    "class", "category", "format", "mode", "method", "scheme", "style", "algorithm", "alg",
    "version", "ref", "reference", "selector", "arn", "url", "uri", "endpoint", "link", "host",
    "domain", "path", "file", "filename", "dir", "directory", "location", "source", "provider",
    "store", "manager", "service", "server", "backend", "helper", "process", "plugin", "driver",
    "engine", "env", "var", "variable", "field", "param", "parameter", "attribute", "column",
    "prefix", "suffix", "hint", "preview", "last", "fingerprint", "thumbprint", "checksum", "sha",
    "count", "total", "num", "number", "length", "len", "size", "limit", "max", "min", "budget",
    "usage", "used", "cost", "price", "rate", "balance", "amount", "remaining", "index", "offset",
    "position", "at", "on", "in", "date", "time", "timestamp", "age", "ttl", "lifetime", "duration",
    "timeout", "interval", "period", "day", "hour", "minute", "second", "sec", "ms", "expiry",
    "expiration", "expire", "expired", "expiresat", "validity", "valid", "created", "updated",
    "modified", "changed", "change", "issued", "rotated", "rotation", "reset", "status", "state",
    "enabled", "disabled", "required", "set", "present", "exist", "configured", "policy",
    "policies", "rule", "regex", "pattern", "strength", "complexity", "score", "attempt", "error",
    "message", "prompt", "placeholder", "input", "form", "page", "scope", "audience", "issuer",
    "owner", "user", "username", "email", "account", "role", "permission", "namespace", "project",
    "region", "metadata", "info", "detail", "stat", "config", "configuration", "setting", "option",
    "spec", "template", "schema", "request", "response", "result", "review", "stdin", "address",
    "symbol", "decimal", "consent", "banner", "scanning", "protection", "alias", "pair", "vault",
    "ring", "management", "authentication", "auth", "login", "flow", "strategy", "level", "group",
    "access", "next", "cursor",
];

/// The last words of members that describe a secret or a cookie, besides the facts.
#[rustfmt::skip]
pub(super) const LABELS: &[&str] = &[
    "from", "site", "expires", "optional", "tag", "tags", "labels", "annotations", "integrity",
    "shasum",
];

/// The last words of members that give a state, a count, a time or a description.
#[rustfmt::skip]
pub(super) const DESCRIPTIVE: &[&str] = &[
    "name", "label", "title", "description", "summary", "message", "reason", "comment", "type",
    "kind", "category", "format", "mode", "algorithm", "version", "status", "state", "phase",
    "severity", "level", "priority", "score", "count", "total", "size", "length", "limit",
    "index", "offset", "line", "column", "at", "date", "time", "timestamp", "ttl",
    "duration", "timeout", "interval", "second", "minute", "hour", "day", "ms", "millis", "age",
    "expiry", "expiration", "expire", "created", "updated", "modified", "used", "enabled", "active",
    "path", "file", "domain", "region", "scope", "audience", "issuer", "symbol",
    "decimal", "range", "tag", "by", "role", "interface",
];

/// The last words of names under which a long, generated string is mostly a secret.
#[rustfmt::skip]
pub(super) const FAINT_STEMS: &[&str] = &[
    "key", "sk", "seed", "hmac", "session", "license", "refresh", "access", "community", "signing",
    "priv", "encrypt",
];

/// The ends of the word for a password, where it is not spelled in ASCII.
pub(crate) const FOREIGN_PASSWORDS: &[&str] =
    &["ontraseña", "密码", "密碼", "パスワード", "비밀번호", "ароль", "asło"];

/// First words that make a name a question, a count or an action.
#[rustfmt::skip]
pub(super) const QUESTIONS: &[&str] = &[
    "has", "is", "use", "uses", "require", "requires", "need", "needs", "allow", "enable",
    "disable", "skip", "show", "hide", "no", "num", "number", "total", "count", "max", "min", "can",
    "should", "include", "forgot", "ask", "automount", "with", "without",
];

/// Before a stem, these make the value a checksum of a file or object.
#[rustfmt::skip]
pub(super) const DIGESTS: &[&str] = &[
    "checksum", "checksums", "fingerprint", "etag",
];

/// Whose `pass` or `pw` is a password.
#[rustfmt::skip]
pub(super) const ACCOUNTS: &[&str] = &[
    "db", "database", "user", "admin", "root", "login", "account", "auth", "basic", "smtp", "mail",
    "email", "imap", "ftp", "sftp", "ssh", "ldap", "bind", "mysql", "pg", "postgres", "redis",
    "mongo", "rabbit", "rabbitmq", "mqtt", "vpn", "wifi", "store", "key", "keystore", "sudo",
    "become", "master", "require", "new", "old", "aws", "git",
];

/// In a container with one of these in its name, a bare `token` is a cursor.
pub(super) const CURSOR_HOLDERS: &[&str] =
    &["paging", "pagination", "cursor", "cursors", "continuation", "next", "previous", "page"];

/// Before `token`, these make it a cursor.
#[rustfmt::skip]
pub(super) const PAGING: &[&str] = &[
    "page", "pages", "nextpage", "prevpage", "previouspage", "paging", "pagination", "next", "prev",
    "previous", "continuation", "continue", "cursor", "marker", "scroll", "skip", "delta", "sync",
    "nextsync", "resume", "resumption", "starting", "start", "end", "after", "before", "forward",
    "backward", "offset", "bookmark", "since", "seek", "iterator", "batch", "more", "sequence",
    "last", "oldest", "newest",
];

/// Before `token`, these make it a credential whatever else the name says.
#[rustfmt::skip]
pub(super) const TOKEN_USES: &[&str] = &[
    "access", "refresh", "auth", "api", "bearer", "session", "security", "private",
    "oauth", "bot", "csrf", "xsrf",
];

/// Before `token`, these make it neither a credential nor a cursor.
#[rustfmt::skip]
pub(super) const HARMLESS_TOKENS: &[&str] = &[
    "idempotency", "idempotence", "clientrequest", "creation", "change", "concurrency",
    "cancellation", "cancel", "progress", "correlation", "dedup", "deduplication", "consistency",
    "design", "sku", "eos", "bos", "pad", "unk", "sep", "cls", "mask", "stop", "unexpected", "expected",
];

/// Before `token`, these suggest a count, a price or a piece of text.
#[rustfmt::skip]
pub(super) const COUNTED_TOKENS: &[&str] = &[
    "max", "min", "num", "total", "per", "first", "input", "output", "prompt", "completion",
    "cached", "reasoning", "special", "current", "base", "quote", "native",
];

/// Before `key`, these make it a credential.
#[rustfmt::skip]
pub(super) const KEY_USES: &[&str] = &[
    "api", "secret", "private", "priv", "access", "auth", "authorization", "signing", "sign",
    "encryption", "encrypt", "decryption", "crypto", "cipher", "master",
    "ssh", "tls", "ssl", "rsa", "aes", "gpg", "pgp", "hmac", "jwt", "session", "client", "app",
    "application", "consumer", "account", "shared", "preshared", "subscription", "deploy", "admin",
    "root", "service", "servicerole", "security", "webhook", "unseal", "recovery", "integration",
    "write", "ingest", "developer", "functions", "token", "activation", "sas", "stream", "wallet",
    "wpa", "wep", "wifi",
];

/// Before `key`, these make it a name or a public value.
#[rustfmt::skip]
pub(super) const HARMLESS_KEYS: &[&str] = &[
    "partition", "sort", "range", "hash", "row", "foreign", "unique", "cache", "lookup", "index",
    "object", "s3", "bucket", "file", "issue", "project", "group", "idempotency",
    "dedup", "kms", "site", "host", "verify", "verification",
    "tag", "label", "config", "map", "ticket", "jira", "natural", "entity", "record", "item",
];

/// In a name that ends in `key`, these suggest a credential.
#[rustfmt::skip]
pub(super) const KEY_OWNERS: &[&str] = &[
    "aws", "azure", "gcp", "google", "firebase", "openai", "anthropic", "gemini", "stripe",
    "sendgrid", "mailgun", "twilio", "datadog", "algolia", "supabase", "github", "gitlab", "slack",
    "storage", "server", "live", "prod", "production", "adafruit", "airtable", "alibaba", "asana",
    "atlassian", "bitbucket", "cloudflare", "codecov", "cohere", "coinbase", "confluent", "discord",
    "dropbox", "facebook", "fastly", "heroku", "hubspot", "intercom", "jfrog", "kraken",
    "launchdarkly", "mailchimp", "mailjet", "mapbox", "maps", "mistral", "netlify", "okta",
    "pagerduty", "plaid", "sentry", "snyk", "twitch", "twitter", "yandex", "zendesk",
    "instrumentation", "function",
];

/// Before `code`, these make it one that lets someone in.
#[rustfmt::skip]
pub(super) const CODE_USES: &[&str] = &[
    "auth", "authorization", "access", "security", "verification",
    "recovery", "backup", "otp", "mfa", "reset", "device", "pin", "secret",
];

/// Before `signature`, these make it that of a request.
pub(super) const SIGNED_REQUESTS: &[&str] =
    &["oauth", "hmac", "request", "stripe", "sas", "sharedaccess"];
