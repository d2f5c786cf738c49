//! The rules by which a typed value says that something failed.

use std::sync::LazyLock;

use jsonfit_core::{Kind, Node};

use super::words::{Lexicon, Words};
use crate::outline::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Not done, or not known.
    Notice = 1,
    Warning,
    Error,
    Fatal,
}

/// How to read the values under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A word such as `failed`, or an HTTP status.
    Status,
    /// A word, or a number on one of the loggers' scales.
    Level,
    /// As a level, but it rates a finding: `critical` is grave, yet nothing has crashed.
    Rating,
    /// A number other than zero.
    ExitCode,
    /// A number below half marks, where most have full marks.
    Score,
    /// `false`.
    Success,
    /// Anything but a blank: `true`, a count above zero, a text, a list or an object.
    Trouble(Severity),
    /// A word that names a failure outright, in a field that is not about failure as such.
    Category,
}

/// Words that make a key a setting or a description, as in `failureThreshold` or `allow_failure`.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "threshold", "limit", "max", "min", "policy", "allow", "allowed", "ignore", "ignored", "expect", "expected",
    "continue", "on", "fast", "handler", "handling", "enable", "enabled", "show", "should", "can", "require",
    "required", "history", "default", "margin", "standard", "std", "mean", "relative", "no", "without", "skip",
    "if",
];

/// By a key's last words. The first row that matches counts.
#[rustfmt::skip]
const KEYS: &[(Rule, &[&str])] = &[
    (Rule::ExitCode, &["exit code", "exitcode", "exit status", "exit", "return code", "returncode", "retcode", "rc",
        "errno", "error code", "errcode", "err code", "exit value"]),
    (Rule::Level, &["level", "lvl", "levelname", "levelno", "loglevel", "level name", "l", "severity number",
        "severity text"]),
    (Rule::Rating, &["severity", "priority", "risk", "impact", "criticality", "threat", "rating"]),
    (Rule::Status, &["status", "state", "phase", "result", "outcome", "conclusion", "health", "verdict", "decision",
        "status code", "statuscode", "state code", "http code", "response code", "result code", "action",
        "actions", "condition", "compliance type", "disposition"]),
    (Rule::Score, &["score"]),
    (Rule::Success, &["ok", "success", "successful", "succeeded", "passed", "pass", "passing", "healthy", "ready",
        "valid", "reachable", "compliant", "up", "alive", "available", "online", "connected", "synced"]),
    (Rule::Trouble(Severity::Fatal), &["panic", "fatal", "crashed", "oom killed", "oomkilled"]),
    (Rule::Trouble(Severity::Error), &["error", "errors", "err", "errs", "errored", "exception", "exceptions",
        "failure", "failures", "failed", "fail", "failing", "fault", "timed out", "timedout", "unreachable",
        "unhealthy", "broken", "dead", "traceback", "stacktrace", "stack trace", "exc info", "errmsg",
        "error message", "error messages", "error msg", "err msg", "error text", "error reason", "error type",
        "error detail", "error details", "error description", "error class", "error info", "error summary",
        "failure message", "failure messages", "failure reason", "fail reason", "failure details",
        "exception message", "exception type", "failed reason"]),
    (Rule::Trouble(Severity::Warning), &["warning", "warnings", "violations", "vulnerabilities", "problems",
        "restart count", "restarts", "error count", "errors count", "failure count", "failed count", "fail count",
        "failed tests", "failing tests", "failed test suites", "unexpected", "flaky", "degraded", "tainted",
        "unavailable replicas", "failing streak", "conflicts", "aborted", "killed"]),
    (Rule::Trouble(Severity::Notice), &["stderr", "retry count", "deprecated", "yanked", "expired",
        "cancelled", "canceled", "warning count"]),
    (Rule::Status, &["reason"]),
    (Rule::Category, &["type", "kind", "event", "code", "event name", "category", "class", "tag", "tags", "stage"]),
];

/// By any word or run of words in a value. The first row that matches counts.
#[rustfmt::skip]
const VALUES: &[(Option<Severity>, &[&str])] = &[
    (None, &["no error", "no errors", "noerror", "not failed", "no failure", "no failures", "without error",
        "without errors", "expected failure", "xfail", "xfailed", "non fatal", "on failure", "not degraded"]),
    (Some(Severity::Fatal), &["fatal", "panic", "emerg", "emergency", "crit", "critical", "ftl", "crash", "crashed",
        "oom", "oomkilled", "segfault", "corrupt", "corrupted"]),
    (Some(Severity::Error), &["error", "errors", "errored", "err", "eror", "severe", "fail", "failed", "failure",
        "failing", "fails", "broken", "exception", "fault", "faulted", "timeout", "timed out", "timedout",
        "deadline exceeded", "back off", "backoff", "unhealthy", "down", "dead", "red", "denied", "deny", "forbid",
        "forbidden", "unauthorized", "refused", "rejected", "declined", "unreachable", "unavailable", "not found",
        "not ready", "notready", "not ok", "nok", "ko", "evicted", "unschedulable", "non compliant", "noncompliant",
        "violated", "violation", "alarm", "firing", "alerting", "lost", "killed", "invalid", "impaired", "outage",
        "exhausted", "exceeded", "unexpected", "unsuccessful", "bad", "busted"]),
    (Some(Severity::Warning), &["warn", "warning", "wrn", "degraded", "unstable", "flaky", "yellow", "aborted",
        "interrupted", "rollback", "offline", "disconnected", "stuck", "stalled", "blocked", "missing", "expired",
        "revoked", "throttled", "out of sync", "drifted", "unassigned", "insufficient", "partial", "conflict",
        "delete", "destroy", "replace", "zombie", "past due", "overdue", "disputed", "bounced", "vulnerable"]),
    (Some(Severity::Notice), &["cancelled", "canceled", "pending", "unknown", "suspended", "paused", "retrying",
        "undefined", "incomplete", "inconclusive", "stale"]),
];

#[rustfmt::skip]
const RATINGS: &[(Severity, &[&str])] = &[
    (Severity::Error, &["critical", "blocker", "highest", "urgent", "very high"]),
    (Severity::Warning, &["high", "important", "serious"]),
    (Severity::Notice, &["major", "medium", "moderate"]),
];

/// Texts under a key such as `error` that say there was none.
const NOTHING: &[&str] = &[
    "",
    "none",
    "null",
    "nil",
    "ok",
    "false",
    "0",
    "no",
    "n a",
    "success",
    "no error",
    "undefined",
];

/// A longer value is free text, in which a word proves nothing.
const LONGEST_WORDS: usize = 5;

/// The numbers that a logger gives its levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// The least numbers that are a warning, an error and fatal.
    Rising([u16; 3]),
    /// 0 is an emergency, and 7 debugging.
    Syslog,
    /// Not levels but marks, out of this many.
    Marks(u16),
    Unknown,
}

impl Scale {
    /// Tells the scale by the key, and by the levels in use with the commonest first.
    pub fn of(key: &Words, levels: &[f64]) -> Scale {
        let all = |step: f64, most: f64| {
            levels.iter().all(|level| level % step == 0.0 && (0.0..=most).contains(level))
        };
        let (usual, most) =
            (levels.first().copied().unwrap_or(0.0), levels.iter().copied().fold(0.0, f64::max));
        match () {
            _ if key.ends_with("score") => {
                if usual == most && [1.0, 100.0].contains(&most) {
                    Scale::Marks(most as u16)
                } else {
                    Scale::Unknown
                }
            }
            _ if key.ends_with("number") => Scale::Rising([13, 17, 21]),
            _ if key.ends_with("levelno") => Scale::Rising([30, 40, 50]),
            _ if most >= 10.0 && all(10.0, 60.0) => {
                Scale::Rising(if usual == 20.0 && most < 60.0 {
                    [30, 40, 50]
                } else {
                    [40, 50, 60]
                })
            }
            _ if most >= 100.0 && all(50.0, 800.0) => Scale::Rising([300, 400, 500]),
            _ if usual >= 5.0 && all(1.0, 7.0) => Scale::Syslog,
            _ if most >= 2.0 && all(1.0, 5.0) && !key.ends_with("priority") => {
                Scale::Rising([most as u16 - 1, most as u16, u16::MAX])
            }
            _ => Scale::Unknown,
        }
    }

    fn judge(self, level: f64) -> Option<Severity> {
        let reached = match self {
            Scale::Rising(steps) => steps.iter().filter(|&&step| level >= f64::from(step)).count(),
            Scale::Syslog => [4.0, 3.0, 2.0].iter().filter(|&&step| level <= step).count(),
            Scale::Marks(full) => usize::from(level * 2.0 < f64::from(full)),
            Scale::Unknown => 0,
        };
        [None, Some(Severity::Warning), Some(Severity::Error), Some(Severity::Fatal)][reached]
    }
}

impl Rule {
    pub fn for_key(key: &Words) -> Option<Rule> {
        static INDEX: LazyLock<Lexicon<Rule>> = LazyLock::new(|| Lexicon::new(KEYS));
        INDEX.by_ending(key).filter(|_| !key.has_any(SETTINGS))
    }

    /// What `value` says under `key`, for which this is the rule.
    pub fn judge(self, key: &Words, value: Node<'_>, scale: Scale) -> Option<Severity> {
        let number = crate::numeric(value);
        match (self, number) {
            (Rule::Trouble(severity), Some(count)) => {
                (count > 0.0).then_some(severity.min(Severity::Warning))
            }
            (Rule::Trouble(severity), None) => is_something(value).then_some(severity),
            (Rule::ExitCode, Some(code)) => (code != 0.0).then_some(Severity::Error),
            (Rule::ExitCode, None) => {
                (value.kind() == Kind::String && is_something(value)).then_some(Severity::Error)
            }
            (Rule::Level | Rule::Rating | Rule::Score, Some(level)) => scale.judge(level),
            (Rule::Score, None) => None,
            (Rule::Status, Some(code))
                if key.is_any(&["status code"]) && (2.0..=16.0).contains(&code) =>
            {
                Some(Severity::Error)
            }
            (Rule::Status, Some(code)) => http(code),
            (Rule::Category, Some(code)) => http(code).filter(|_| key.is_any(&["code"])),
            (Rule::Success, _) => ["false", "\"false\"", "\"False\""]
                .contains(&value.spelling())
                .then_some(Severity::Error),
            (Rule::Status, None) if value.as_bool() == Some(false) => {
                key.ends_with_any(&["status", "result"]).then_some(Severity::Error)
            }
            (_, None) => {
                self.judge_words(&Words::of(value.escaped().filter(|text| text.len() <= 64)?))
            }
        }
    }

    fn judge_words(self, value: &Words) -> Option<Severity> {
        static INDEX: LazyLock<Lexicon<Option<Severity>>> = LazyLock::new(|| Lexicon::new(VALUES));
        let count = value.iter().count();
        let rating = RATINGS.iter().find(|(_, words)| self == Rule::Rating && value.has_any(words));
        let word = || INDEX.by_any(value).flatten();
        let is_run_together = |word: &str| {
            ["failed", "failure", "error"]
                .iter()
                .any(|end| word.strip_suffix(end).is_some_and(|start| start.len() > 2))
        };
        let run_together = || value.iter().any(is_run_together).then_some(Severity::Error);
        let leading_code = || http(value.iter().next()?.parse().ok()?);
        match self {
            _ if count > LONGEST_WORDS => None,
            // As in `NO_HEATING_FAILURE`.
            _ if value.iter().next() == Some("no")
                && value.ends_with_any(&["failure", "error", "fault", "alarm"]) =>
            {
                None
            }
            Rule::Level if value.is_any(&["unknown", "undefined"]) => None,
            Rule::Level | Rule::Rating if value.is_any(&["w"]) => Some(Severity::Warning),
            Rule::Level | Rule::Rating if value.is_any(&["e"]) => Some(Severity::Error),
            Rule::Level | Rule::Rating if value.is_any(&["f", "alert"]) => Some(Severity::Fatal),
            Rule::Category
                if value.ends_with_any(&["warning", "cancelled", "canceled", "aborted"]) =>
            {
                Some(Severity::Warning)
            }
            Rule::Category => value
                .ends_with_any(&[
                    "error",
                    "failed",
                    "failure",
                    "fail",
                    "exception",
                    "fatal",
                    "panic",
                    "denied",
                    "timed out",
                ])
                .then(word)?,
            _ => rating.map(|row| row.0).or_else(word).or_else(leading_code).or_else(run_together),
        }
    }
}

fn http(code: f64) -> Option<Severity> {
    (code.fract() == 0.0 && (400.0..600.0).contains(&code)).then_some(if code < 500.0 {
        Severity::Error
    } else {
        Severity::Fatal
    })
}

fn is_something(value: Node<'_>) -> bool {
    let says_nothing = |text: &str| text.len() < 12 && Words::of(text).is_any(NOTHING);
    !is_blank(value) && !value.escaped().is_some_and(says_nothing)
}

#[cfg(test)]
mod tests {
    use jsonfit_core::Document;

    use super::*;

    fn judged(key: &str, value: &str, levels: &[f64]) -> Option<Severity> {
        let (key, value) = (Words::of(key), Document::parse(value).unwrap());
        Rule::for_key(&key)?.judge(&key, value.root(), Scale::of(&key, levels))
    }

    #[test]
    fn every_key_reaches_its_own_rule() {
        for (rule, endings) in KEYS {
            for ending in *endings {
                assert_eq!(Rule::for_key(&Words::of(ending)), Some(*rule), "{ending}");
            }
        }
    }

    #[test]
    fn every_word_has_its_own_severity() {
        let ratings = RATINGS.iter().map(|(severity, words)| ("severity", Some(*severity), words));
        for (key, severity, words) in
            VALUES.iter().map(|(severity, words)| ("status", *severity, words)).chain(ratings)
        {
            for word in *words {
                assert_eq!(
                    judged(key, &format!("\"{}\"", word.to_uppercase().replace(' ', "_")), &[]),
                    severity,
                    "{word}"
                );
            }
        }
    }

    #[test]
    fn typed_values_signal() {
        for (key, value, severity) in [
            ("ok", "false", Severity::Error),
            ("http.status_code", "\"503\"", Severity::Fatal),
            ("status", "\"404 Not Found\"", Severity::Error),
            ("exitCode", "137", Severity::Error),
            ("reason", "\"CrashLoopBackOff\"", Severity::Fatal),
            ("lastError", r#"{"code":7}"#, Severity::Error),
            ("numFailed", "2", Severity::Warning),
            ("result", "\"testfailed\"", Severity::Error),
            ("type", "\"charge.failed\"", Severity::Error),
            ("@l", "\"Warning\"", Severity::Warning),
            ("level", "\"W\"", Severity::Warning),
            ("level", "\"E\"", Severity::Error),
            ("severity", "\"F\"", Severity::Fatal),
            ("type", "\"job.cancelled\"", Severity::Warning),
        ] {
            assert_eq!(judged(key, value, &[]), Some(severity), "{key}");
        }
    }

    #[test]
    fn levels_are_read_on_the_scale_in_use() {
        for (key, levels, warning, error) in [
            ("level", [30.0, 40.0, 50.0], "40", "50"),
            ("levelno", [20.0, 30.0, 40.0], "30", "40"),
            ("severityNumber", [9.0, 13.0, 17.0], "13", "17"),
            ("level", [200.0, 300.0, 400.0], "300", "400"),
            ("PRIORITY", [6.0, 4.0, 3.0], "\"4\"", "\"3\""),
            ("level", [1.0, 2.0, 3.0], "2", "3"),
        ] {
            assert_eq!(judged(key, &levels[0].to_string(), &levels), None, "{key}");
            assert_eq!(judged(key, warning, &levels), Some(Severity::Warning), "{key}");
            assert_eq!(judged(key, error, &levels), Some(Severity::Error), "{key}");
        }
    }

    #[test]
    fn a_low_score_signals_where_most_have_full_marks() {
        assert_eq!(judged("score", "0.2", &[1.0, 0.9, 0.2]), Some(Severity::Warning));
        assert_eq!(judged("score", "0.9", &[1.0, 0.9, 0.2]), None);
        assert_eq!(judged("score", "0.2", &[0.2, 0.9, 1.0]), None);
    }

    #[test]
    fn look_alikes_do_not_signal() {
        for (key, value) in [
            ("error", "null"),
            ("errors", "[]"),
            ("error", r#"{"code":0,"message":""}"#),
            ("error", "\"none\""),
            ("failed", "0"),
            ("failureThreshold", "3"),
            ("allow_failure", "true"),
            ("title", "\"failed\""),
            ("status", "\"the build that failed before is fine now\""),
            ("status", "200"),
            ("state", "\"NO_HEATING_FAILURE\""),
            ("level", "\"unknown\""),
            ("status", "\"W\""),
            ("status", "\"E\""),
            ("status", "\"F\""),
            ("status", "\"terror\""),
            ("type", "\"ErrorBoundary\""),
            ("zip_code", "501"),
        ] {
            assert_eq!(judged(key, value, &[]), None, "{key}: {value}");
        }
    }
}
