//! How surely a line tells of trouble.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use aho_corasick::{AhoCorasick, AhoCorasickKind, Match, MatchKind};

use jsonfit_core::terminal::{ESCAPE, sequence_length};

use super::{body, is_finding, is_in_trace};

/// What a word says of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Says {
    /// As a label, that the line is routine, whatever words follow.
    Routine,
    Warning,
    /// That something went wrong.
    Error,
    /// What went wrong.
    Cause,
    Fatal,
    /// An error, if a number other than zero follows.
    Exit,
    /// An error if 5xx follows, and a warning if 4xx does.
    Status,
}

/// Whole words and phrases, in any case.
#[rustfmt::skip]
const WORDS: [(Says, &str); 7] = [
    (Says::Fatal, "fatal, panic, panicked, segfault, segmentation fault, sigsegv, sigabrt, sigkill, out of memory, \
        outofmemoryerror, oomkilled, oom-kill, oom-killer, critical, crit, emerg, deadlock, unhandled, uncaught, \
        no space left, core dumped, caused by, root cause, stack overflow, data race, addresssanitizer"),
    (Says::Cause, "denied, refused, unreachable, timed out, unable to, cannot, can't, could not, couldn't, killed, \
        not found, no such, no matching, does not exist, forbidden, unauthorized, assertion, exceeded, corrupt, \
        corrupted, rejected, undefined reference, undefined symbol, not defined, undeclared, unresolved, not permitted, \
        not allowed, already in use, reset by peer, broken pipe, too many, mismatch, conflict, violates, unmet, \
        enoent, eacces, eperm, econnrefused, econnreset, etimedout, eaddrinuse, crashloopbackoff, imagepullbackoff, \
        errimagepull, invalid read, invalid write, invalid free, \
        expect(received, evicted, notready, unhealthy"),
    (Says::Error, "error, errors, errored, err, fail, fails, failed, failing, failure, failures, exception, traceback, \
        severe, abort, aborted, aborting, crash, crashed, not ok, ✗, ✘, ✕, ✖, ❌"),
    (Says::Warning, "warn, warning, warnings, timeout, invalid, unexpected, unexpectedly, deprecated, deprecation, \
        missing, retrying, unavailable, expected, undefined, unsupported, incompatible, degraded, expired, \
        vulnerability, vulnerabilities, forces replacement, ⚠"),
    (Says::Routine, "info, debug, trace, notice, note, help, hint"),
    (Says::Exit, "exit code, exit status, exited with, exited with code, exited with status, exited, return code"),
    (Says::Status, "http/1.0, http/1.1, http/2, http/2.0, http, status, status code, status_code"),
];

/// Searching this much text with the slow matcher takes about as long as building the fast one.
const FAST_AFTER_BYTES: usize = 64 << 10;

/// The words, and what each says.
type Matcher = (AhoCorasick, Vec<Says>);

/// Both matchers find the same words. A run on a small document never builds the fast one.
fn matcher_for(line: &str) -> &'static Matcher {
    static SLOW: LazyLock<Matcher> = LazyLock::new(|| matcher(AhoCorasickKind::NoncontiguousNFA));
    static FAST: LazyLock<Matcher> = LazyLock::new(|| matcher(AhoCorasickKind::DFA));
    static SEARCHED: AtomicUsize = AtomicUsize::new(0);
    let add = |bytes: usize| Some(bytes + line.len()).filter(|_| bytes < FAST_AFTER_BYTES);
    if SEARCHED.try_update(Relaxed, Relaxed, add).is_ok() { &SLOW } else { &FAST }
}

fn matcher(kind: AhoCorasickKind) -> Matcher {
    let rows = WORDS.iter().flat_map(|(says, words)| words.split(", ").map(|word| (word, *says)));
    let (words, says): (Vec<_>, Vec<_>) = rows.unzip();
    let matcher = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(kind))
        .dense_depth(1)
        .prefilter(false)
        .build(words);
    (matcher.expect("the words are few and short"), says)
}

/// How alarming `line` is: 0 calm, 1 a warning, 2 an error, 3 fatal or a root cause.
pub fn alarm(line: &str) -> u8 {
    Alarm::of(line).level
}

/// The trouble that a line tells of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Alarm {
    pub(crate) level: u8,
    /// Whether a program marked the line so, as with `error:` or `FAILED`. Otherwise the word
    /// stands in a sentence, which may be about anything.
    pub(crate) is_labelled: bool,
    /// Whether it says what went wrong, and not just that something did.
    pub(crate) has_cause: bool,
    /// Where the worst word starts. Of equals the last counts: a chain of errors ends in its cause.
    pub(crate) at: usize,
}

impl Alarm {
    pub(crate) fn of(line: &str) -> Alarm {
        let (matcher, meanings) = matcher_for(line);
        let (mut alarm, mut is_softened) = (Alarm::default(), false);
        for found in matcher.find_iter(line) {
            let word = Word::new(line, found);
            let says = meanings[found.pattern()];
            let Some(mut new) = word.alarm(says) else { continue };
            if is_softened && !word.is_capitals() {
                new.level = new.level.min(1).max(new.level.saturating_sub(1));
                new.is_labelled &= new.level > 1;
            }
            // After `INFO` or `warning:`, the program has said how bad it is.
            is_softened |= new.is_labelled && new.level.max(alarm.level) < 2;
            alarm.has_cause |= new.has_cause;
            if new.level > 0 && new.level >= alarm.level {
                alarm.is_labelled =
                    new.is_labelled || alarm.is_labelled && alarm.level >= new.level.min(2);
                (alarm.level, alarm.at) = (new.level, new.at);
            }
        }
        if alarm.level > 0 && (is_in_trace(line) || is_pass(line)) {
            return Alarm::default();
        }
        match marked(line) {
            Some(1) if !alarm.is_labelled => Alarm { level: 1, is_labelled: true, ..alarm },
            Some(level) => Alarm { level: level.max(alarm.level), is_labelled: true, ..alarm },
            None => alarm,
        }
    }
}

/// The level of a line that its producer marks with no word of alarm: pytest's `E  `, apt's `E:`,
/// glog's `E0102`, TeX's `! `, Jest's bullet, Terraform's losses, and a linter's code.
fn marked(line: &str) -> Option<u8> {
    let (letter, rest) = body(line).as_bytes().split_first()?;
    let is_dated = rest.len() > 5 && rest[..4].iter().all(u8::is_ascii_digit) && rest[4] == b' ';
    match letter {
        b'F' if is_dated => Some(3),
        b'E' if is_dated || rest.starts_with(b"   ") || rest.starts_with(b": ") => Some(2),
        b'!' if rest.starts_with(b" ") && rest.get(1).is_some_and(u8::is_ascii_uppercase) => {
            Some(2)
        }
        b'W' if is_dated || rest.starts_with(b": ") => Some(1),
        b' ' if rest.starts_with(" ● ".as_bytes()) && !line.ends_with("● Console") => Some(2),
        b' ' if [" will be destroyed", " must be replaced"]
            .iter()
            .any(|end| line.ends_with(end)) =>
        {
            Some(1)
        }
        _ => is_finding(line).then_some(1),
    }
}

/// Whether a line reports a test that passed, whose name may well speak of errors.
fn is_pass(line: &str) -> bool {
    let line = body(line).trim();
    let starts = ["✓", "✔", "√", "ok ", "PASS ", "PASSED ", "--- PASS", "=== RUN", "(pass)"];
    !line.contains('\n')
        && (starts.iter().any(|start| line.starts_with(start))
            || [" ... ok", " PASSED"].iter().any(|end| line.ends_with(end)))
}

/// A match, with what stands on either side of it.
struct Word<'l> {
    before: &'l str,
    text: &'l str,
    after: &'l str,
    at: usize,
}

impl<'l> Word<'l> {
    fn new(line: &'l str, found: Match) -> Self {
        let (mut before, mut after) = (&line[..found.start()], &line[found.end()..]);
        // A coloured word has a control sequence on each side.
        let near = before.len().saturating_sub(16);
        if let Some(at) = memchr::memrchr(ESCAPE, &before.as_bytes()[near..]).map(|at| near + at)
            && sequence_length(&before.as_bytes()[at..]) == Some(before.len() - at)
        {
            before = "";
        }
        while let Some(length) = sequence_length(after.as_bytes()) {
            after = &after[length..];
        }
        Word { before, text: &line[found.range()], after, at: found.start() }
    }

    fn alarm(&self, says: Says) -> Option<Alarm> {
        let alarm = |level, is_labelled, has_cause| {
            Some(Alarm { level, is_labelled, has_cause, at: self.at })
        };
        if !self.ends_word() {
            return None;
        } else if self.ends_class_name() {
            let has_message = self.after.starts_with(": ");
            return match says {
                Says::Warning => alarm(1, has_message, false),
                _ => alarm(2 + u8::from(has_message), has_message, true),
            };
        } else if !self.starts_word() || self.is_denied() {
            return None;
        }
        match says {
            Says::Routine => alarm(0, true, false).filter(|_| self.is_label()),
            Says::Warning => alarm(1, self.is_label(), false),
            Says::Error => alarm(2, self.is_label(), false),
            Says::Cause => alarm(2, false, true),
            Says::Fatal => alarm(3, self.is_label(), true),
            Says::Exit => alarm(2, false, false).filter(|_| self.number().is_some_and(|n| n > 0)),
            Says::Status => match self.number()? {
                400..=431 => alarm(1, false, false),
                500..=511 => alarm(2, true, false),
                _ => None,
            },
        }
    }

    /// Whether it is no later part of an identifier, a path or a flag.
    fn starts_word(&self) -> bool {
        match self.before.as_bytes() {
            [.., b'.', b'.'] | [.., b'\\', b'n' | b't'] => true,
            // As in `production.ERROR:`.
            [.., b'.'] => self.is_capitals() && self.after.starts_with(':'),
            [.., b':', b':'] => {
                self.after.starts_with([':', ' ']) && self.before.len() < 40 && self.is_label()
            }
            [.., last] => !last.is_ascii_alphanumeric() && !b"_-/\\$".contains(last),
            [] => true,
        }
    }

    fn ends_word(&self) -> bool {
        match self.after.as_bytes() {
            [b'-' | b'.' | b'/', next, ..] => !next.is_ascii_alphabetic(),
            [b':', b':', ..] => self.before.ends_with("::"),
            [next, ..] => !next.is_ascii_alphanumeric() && *next != b'_' || !self.text.is_ascii(),
            [] => true,
        }
    }

    /// As in `TypeError` and `java.io.IOException`, but not `onError` or `TestParseError`.
    fn ends_class_name(&self) -> bool {
        if !["Error", "Exception", "Warning", "Failure"].contains(&self.text) {
            return false;
        }
        let length =
            self.before.bytes().rev().take(80).take_while(u8::is_ascii_alphanumeric).count();
        let (path, name) = self.before.split_at(self.before.len() - length);
        let is_class = match name.bytes().next() {
            Some(first) => first.is_ascii_uppercase() && !name.starts_with("Test"),
            None => path.ends_with('.') && self.after.starts_with(": "),
        };
        is_class && !path.ends_with(['/', '_', '-'])
    }

    /// Whether the line says that there is none: `no errors`, `0 failed`, `errors=0`.
    fn is_denied(&self) -> bool {
        let after = self.after.trim_start_matches('"');
        let after = after.strip_prefix("(s)").unwrap_or(after);
        if let Some(value) =
            after.strip_prefix([':', '=']).map(|value| value.trim_start_matches(' '))
        {
            let nothings =
                ["0", "nil", "<nil>", "null", "none", "None", "false", "False", "\"\"", "[]"];
            if let Some(rest) = nothings.iter().find_map(|nothing| value.strip_prefix(nothing)) {
                // `error: 0 is no port` is a sentence, but `failed: 0 skipped: 2` is not.
                let is_sentence = after.starts_with(':') && self.text.eq_ignore_ascii_case("error");
                return match rest.as_bytes() {
                    [b'.', next, ..] => !next.is_ascii_digit(),
                    [b' ', next, ..] => !(is_sentence && next.is_ascii_lowercase()),
                    [next, ..] => !next.is_ascii_alphanumeric(),
                    [] => true,
                };
            } else if value.starts_with(|c: char| c.is_ascii_digit()) {
                return false;
            }
        }
        let Some(before) = self.before.strip_suffix(' ') else { return false };
        let before = before.strip_suffix(" tests").unwrap_or(before);
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(12))..];
        let word = before.rsplit([' ', '\t', '\n', '(', '[', ',']).next().unwrap_or_default();
        word == "0" && !self.is_capitals()
            || ["no", "zero", "without"].iter().any(|none| word.eq_ignore_ascii_case(none))
                && !self.text.contains(' ')
    }

    fn is_capitals(&self) -> bool {
        !self.text.bytes().any(|byte| byte.is_ascii_lowercase())
    }

    /// Whether it is set off as a program sets off a level.
    fn is_label(&self) -> bool {
        let is_column = self.before.ends_with("  ") && self.after.starts_with("  ");
        let is_coded = self.before.ends_with([' ', ':']) && {
            let code = self.after.trim_start_matches(' ');
            let digits = code.trim_start_matches(|c: char| c.is_ascii_uppercase());
            digits.len() < code.len() && digits.starts_with(|c: char| c.is_ascii_digit())
        };
        let is_first = self.before.len() < 80
            && !body(self.before).contains(char::is_alphanumeric)
            && (self.text.starts_with(char::is_uppercase) || self.text == "not ok");
        self.is_capitals()
            || self.after.starts_with([':', '[', ']', '!'])
            || ["level=", "level\":\"", "npm "].iter().any(|key| self.before.ends_with(key))
            || is_column
            || is_coded
            || is_first
    }

    /// The number that follows, as in `exit code: 2` or `HTTP/1.1" 503`.
    fn number(&self) -> Option<u32> {
        let rest = self.after.trim_start_matches([' ', ':', '=', '"', '(']);
        rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slow_matcher_finds_what_the_fast_one_does() {
        let words = String::from_iter(WORDS.map(|(_, words)| words));
        let text = [words.to_uppercase(), words.replace(", ", ""), words].concat();
        let found = |kind| Vec::from_iter(matcher(kind).0.find_iter(&text));
        assert_eq!(found(AhoCorasickKind::NoncontiguousNFA), found(AhoCorasickKind::DFA));
    }

    #[test]
    fn every_word_alarms_at_its_level() {
        for (says, words) in WORDS {
            let (level, number) = match says {
                Says::Routine => (0, ""),
                Says::Warning => (1, ""),
                Says::Error | Says::Cause => (2, ""),
                Says::Fatal => (3, ""),
                Says::Exit | Says::Status => (2, " 503"),
            };
            for word in words.split(", ") {
                assert_eq!(alarm(&format!("it says {word}{number} here")), level, "{word}");
            }
        }
    }

    #[test]
    fn lines_have_their_levels() {
        for (level, line) in [
            (0, "12 passed, 0 failed"),
            (0, "Tests run: 4, Failures: 0, Errors: 0"),
            (0, "    0 Error(s)"),
            (0, r#"{"error": null, "errors":[]}"#),
            (0, "no errors"),
            (0, "error_count=3 in /lib/errors.py, with -Werror"),
            (0, "TestPanics and TestParseError call onError"),
            (0, "ErrorBoundary mounted"),
            (0, "    at Object.fail (app.js:3)"),
            (0, "  ✓ throws an error on timeout"),
            (0, "exit code 0, status 200"),
            (1, "INFO lookup failed, using the default"),
            (1, "a.c:3: warning: cannot inline"),
            (1, "  # aws_s3_bucket.logs will be destroyed"),
            (2, "  ● cart › adds"),
            (2, "error: 0xC0000005"),
            (2, "error: 0 is no port"),
            (2, "deno error: no module"),
            (2, "Passed: 0 Failed: 3"),
            (2, "[INFO] BUILD FAILURE"),
            (2, "\x1b[31merror\x1b[0m: it broke"),
            (2, "java.lang.NullPointerException"),
            (2, "E   assert 1 == 2"),
            (2, "\"GET / HTTP/1.1\" 502 0"),
            (3, "KeyError: 0"),
            (3, "thread 'main' panicked at src/main.rs:2:5"),
        ] {
            assert_eq!(alarm(line), level, "{line}");
        }
    }
}
