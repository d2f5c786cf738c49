//! What a field is for, judged by its key and then by a few of its values.

use std::sync::LazyLock;

use jsonfit_core::{Kind, Node};

use super::words::{Lexicon, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    /// What people call the item.
    Title,
    /// Where it is, or what else it goes by.
    Name,
    Id,
    /// How it went.
    State,
    Category,
    Time,
    /// What happened, or why.
    Message,
    /// Text that is not about how the item went.
    Prose,
    Measure,
    /// A number whose size is no news: a line, a port, a coordinate, a limit.
    Position,
    /// How to get the next page.
    Cursor,
    /// How a tool was set up, as against what it found.
    Settings,
    Link,
    Hash,
    #[default]
    Other,
}

/// By a key's last words. The first row that matches counts.
#[rustfmt::skip]
const ENDINGS: &[(Role, &[&str])] = &[
    (Role::Cursor, &["cursor", "next", "page token", "next token", "continuation token", "continue", "marker",
        "next page", "next link", "next url", "has more", "scroll id", "after"]),
    (Role::Hash, &["sha", "hash", "digest", "checksum", "etag", "integrity", "fingerprint", "signature", "shasum",
        "md 5", "sha 1", "sha 256", "sha 512", "gravatar id", "resource version"]),
    (Role::State, &["status", "state", "phase", "result", "outcome", "conclusion", "level", "levelname", "lvl",
        "loglevel", "severity", "health", "alert", "severity text", "status name", "state name", "level name",
        "verdict", "action", "actions", "priority", "stat", "resolution",
        "decision", "risk", "impact", "status code", "statuscode", "exit code", "rc", "ok", "success", "passed"]),
    (Role::Message, &["message", "messages", "msg", "error", "errors", "err", "reason", "detail", "details",
        "output", "log", "logs", "stack", "stacktrace", "trace", "traceback", "exception", "evalue", "stderr",
        "stdout", "cause", "failure", "failures", "message template", "text payload", "explanation", "mt",
        "longrepr", "diagnostic", "rendered", "problem"]),
    (Role::Prose, &["description", "desc", "text", "body", "content", "contents", "comment", "note", "notes",
        "doc", "help", "abstract"]),
    (Role::Title, &["name", "title", "subject", "summary", "headline", "test", "nodeid", "displayname", "fullname",
        "address"]),
    (Role::Name, &["label", "path", "file", "filename", "filepath", "command", "cmd", "login", "username", "user",
        "email", "package", "host", "hostname", "place", "slug", "symbol", "query", "sql", "statement", "resource",
        "target", "module", "component", "rule", "check", "image", "service", "unit", "job", "topic", "domain",
        "rule id", "check id", "test id", "purl", "location", "endpoint", "route", "classname", "function"]),
    (Role::Id, &["id", "ids", "uuid", "guid", "uid", "gid", "arn", "sid", "pid", "ppid", "tid", "key", "number",
        "no", "ref", "iid", "identifier", "sku", "ip", "serial", "pk"]),
    (Role::Category, &["type", "kind", "category", "event", "op", "operation", "method", "verb", "mode", "class",
        "code", "role", "tier", "stage", "scope", "group", "license", "licenses", "tag", "tags", "currency", "protocol",
        "typename"]),
    (Role::Time, &["at", "time", "timestamp", "date", "datetime", "ts", "t", "created", "updated", "modified",
        "started", "finished", "start", "end", "stop", "since", "until", "unix nano", "epoch", "on"]),
    (Role::Position, &["line", "lineno", "column", "col", "offset", "index", "idx", "port", "lat", "latitude", "lon",
        "lng", "longitude", "coordinates", "range", "version", "seq", "sequence", "zip", "year", "month", "day",
        "hour", "minute", "second", "microsecond", "page", "pos", "position", "order", "row", "x", "y", "rank",
        "generation", "revision", "character", "begin", "left", "top", "right", "bottom"]),
    (Role::Settings, &["config", "configuration", "settings", "options", "env", "environment", "defaults", "flags",
        "args", "i 18 n"]),
    (Role::Link, &["url", "uri", "href", "link", "links", "urls", "self"]),
];

/// By any of a key's words, where its last says nothing.
#[rustfmt::skip]
const ANYWHERE: &[(Role, &[&str])] = &[
    (Role::Measure, &["duration", "dur", "elapsed", "latency", "ms", "millis", "seconds", "secs", "took", "runtime",
        "size", "bytes", "length", "count", "total", "num", "amount", "price", "cost", "score", "mag", "magnitude",
        "usage", "used", "percent", "pct", "rate", "cpu", "mem", "memory", "rss", "weight", "value", "downloads",
        "retries", "attempts", "restarts", "quantity", "balance", "revenue", "population", "rows", "hits", "lag",
        "mean", "complexity", "coverage", "stars", "volume", "temperature", "delay", "age", "wait"]),
    (Role::Time, &["timestamp", "date", "time"]),
    (Role::Title, &["name", "title"]),
    (Role::State, &["status", "severity"]),
    (Role::Message, &["message", "error"]),
];

/// Seconds since 1970 passed this in 2001. A smaller `time` is a duration.
const EPOCH: f64 = 1e9;

impl Role {
    pub fn of_key(key: &Words) -> Role {
        static INDEXES: LazyLock<[Lexicon<Role>; 2]> =
            LazyLock::new(|| [ENDINGS, ANYWHERE].map(Lexicon::new));
        let [endings, anywhere] = &*INDEXES;
        // As in `operstate` and `fstype`.
        let run_together = || {
            let (last, ends) = (key.iter().next_back()?, ["state", "status", "type"]);
            let end =
                ends.into_iter().find(|end| last.len() > end.len() + 1 && last.ends_with(end))?;
            endings.by_ending(&Words::of(end))
        };
        match endings.by_ending(key).or_else(run_together).or_else(|| anywhere.by_any(key)) {
            Some(Role::Measure) | None
                if matches!(key.iter().collect::<Vec<_>>()[..], ["max" | "min", _, ..]) =>
            {
                Role::Position
            }
            role => role.unwrap_or(Role::Other),
        }
    }

    /// This role, or the one that a typical value shows to be the true one.
    pub fn seeing(self, key: &Words, value: Node<'_>) -> Role {
        match (self, value.escaped(), value.as_f64()) {
            (Role::Cursor, ..) => self,
            (Role::Settings, ..) => Role::Other.seeing(key, value),
            (Role::Time, _, Some(number)) if number < EPOCH => {
                let is_duration =
                    key.ends_with("time") && !key.has_any(&["start", "end", "started", "stop"]);
                if is_duration { Role::Measure } else { Role::Position }
            }
            (Role::Other, _, Some(number)) if value.is_integer() && is_timestamp(number) => {
                Role::Time
            }
            (Role::Message | Role::Prose, _, Some(_)) => Role::Measure,
            (Role::Title | Role::Name, _, Some(_)) => Role::Id,
            (_, Some(text), _) if is_date(text) => Role::Time,
            (_, Some(text), _)
                if text.starts_with("http") && text.contains(":/") && !text.contains(' ') =>
            {
                Role::Link
            }
            (Role::Other | Role::Title | Role::Name, Some(text), _) if is_opaque(text) => Role::Id,
            (Role::Other | Role::Position | Role::Measure | Role::Category, Some(text), _)
                if is_sentence(text) =>
            {
                Role::Message
            }
            (Role::Time | Role::Id, ..) if value.kind() == Kind::Boolean => Role::Other,
            _ => self,
        }
    }

    /// Whether readers look for its few values.
    pub(crate) fn is_telling(self) -> bool {
        matches!(self, Role::State | Role::Category)
    }

    /// Whether it says which thing its record is, or what happened to it.
    pub(crate) fn is_identity(self) -> bool {
        matches!(self, Role::Title | Role::Id | Role::Message)
    }

    /// Whether a reader seldom needs it, or can work it out.
    pub fn is_dull(self) -> bool {
        matches!(self, Role::Link | Role::Hash)
    }
}

/// Between 2001 and 2033, in seconds or thousandths, millionths or billionths of one.
fn is_timestamp(number: f64) -> bool {
    [1.0, 1e3, 1e6, 1e9].iter().any(|unit| (EPOCH..2.0 * EPOCH).contains(&(number / unit)))
}

fn is_date(text: &str) -> bool {
    let digits = |range| {
        text.as_bytes().get(range).is_some_and(|part: &[u8]| part.iter().all(u8::is_ascii_digit))
    };
    text.len() <= 40
        && digits(0..4)
        && digits(5..7)
        && digits(8..10)
        && !digits(4..5)
        && !digits(7..8)
}

/// A long run of hex digits, with or without hyphens.
fn is_opaque(text: &str) -> bool {
    text.len() >= 24 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

fn is_sentence(text: &str) -> bool {
    text.bytes().take(200).filter(|&byte| byte == b' ').count() >= 4
}

#[cfg(test)]
mod tests {
    use jsonfit_core::Document;

    use super::*;

    #[test]
    fn no_word_is_hidden_by_an_earlier_row() {
        for (role, endings) in ENDINGS {
            for ending in *endings {
                assert_eq!(Role::of_key(&Words::of(ending)), *role, "{ending}");
            }
        }
    }

    #[test]
    fn values_correct_what_a_key_suggests() {
        for (key, value, role) in [
            ("time", "182.5", Role::Measure),
            ("time", "1700000000000", Role::Time),
            ("seen", "1700000000", Role::Time),
            ("expires", r#""2031-01-02""#, Role::Time),
            ("source", r#""https://example.com/a""#, Role::Link),
            ("line", r#""could not open the file at all""#, Role::Message),
            ("line", "12", Role::Position),
            ("name", r#""3f9a0c2e-71d4-4b8a-9c07-be51da46e8b2""#, Role::Id),
            ("gizmo", r#""3f9a0c2e""#, Role::Other),
            ("gizmo", r#""not-only-hexadecimal-digits""#, Role::Other),
            ("nextLink", r#""https://example.com/2""#, Role::Cursor),
        ] {
            let (words, value) = (Words::of(key), Document::parse(value).unwrap());
            assert_eq!(Role::of_key(&words).seeing(&words, value.root()), role, "{key}");
        }
    }
}
