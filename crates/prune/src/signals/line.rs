//! Judges one line of free text: what kind of line it is, and how alarming.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

/// How much of a line decides its kind.
const KIND_BYTES: usize = 160;

const WORD: u8 = 1;
const DIGIT: u8 = 2;
const QUOTE: u8 = 4;

/// By byte.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => WORD | DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'_' | 0x80.. => WORD,
            b'"' | b'\'' | b'`' => QUOTE,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// How words start that tell of trouble, by how sure it is.
#[rustfmt::skip]
const ALARMS: [(u8, &[&str]); 3] = [
    (3, &["fatal", "panic", "traceback", "segfault", "segmentation fault", "out of memory", "oomkill", "oom-kill",
        "critical", "deadlock", "unhandled", "uncaught", "no space left", "core dumped"]),
    (2, &["error", "err!", "fail", "exception", "denied", "refused", "unreachable", "timed out", "unable to",
        "cannot", "can't", "could not", "couldn't", "killed", "not found", "no such", "abort", "crash", "forbidden",
        "unauthorized", "assertion", "exceeded", "corrupt", "rejected", "not ok", "undefined", "not defined", "caused by"]),
    (1, &["warn", "timeout", "invalid", "unexpected", "deprecat", "missing", "retrying", "unavailable", "expected"]),
];

static MATCHER: LazyLock<(AhoCorasick, Vec<u8>)> = LazyLock::new(|| {
    let words =
        ALARMS.iter().flat_map(|(level, words)| words.iter().map(move |word| (*word, *level)));
    let (words, levels): (Vec<_>, Vec<_>) = words.unzip();
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostFirst).prefilter(false);
    (builder.build(words).expect("the words are few and short"), levels)
});

/// Equal for lines that differ only in words with a digit, such as numbers, times and ids, and in
/// quoted names.
pub(crate) fn kind_of(line: &str) -> u64 {
    const PRIME: u64 = 0x100_0000_01b3;
    let (mut kind, mut word, mut classes) = (0u64, 0u64, 0);
    let mut before_quote = None;
    for &byte in &line.as_bytes()[..line.len().min(KIND_BYTES)] {
        let class = CLASSES[usize::from(byte)];
        if class & WORD != 0 {
            classes |= class;
            word = word.rotate_left(7) ^ u64::from(byte);
            continue;
        } else if classes == WORD {
            kind = (kind ^ word).wrapping_mul(PRIME).rotate_left(23);
        }
        (word, classes) = (0, 0);
        match (class, before_quote) {
            (QUOTE, Some(before)) => (kind, before_quote) = (before, None),
            (QUOTE, None) => before_quote = Some(kind),
            _ if byte == b' ' => before_quote = None,
            _ => {}
        }
    }
    // A word that the limit cut short would make each length of prefix a kind of its own.
    if classes == WORD && line.len() <= KIND_BYTES { kind ^ word } else { kind }
}

/// Whether a line is a frame of a stack trace, whose names say nothing of what went wrong.
pub(crate) fn is_frame(line: &str) -> bool {
    let indented = line.trim_start();
    indented.len() < line.len()
        && ["at ", "File \"", "raise ", "from "].iter().any(|start| indented.starts_with(start))
}

/// The level of the most alarming word in `line`, from 1 to 3, and where that word starts.
/// Of equals the last counts, since a chain of errors ends in its cause.
pub(crate) fn alarm(line: &str) -> Option<(u8, usize)> {
    let (matcher, levels) = &*MATCHER;
    let bytes = line.as_bytes();
    let found = matcher.find_iter(line).filter(|found| {
        let (before, after) = (&bytes[..found.start()], &bytes[found.end()..]);
        let is_hump = bytes[found.start()].is_ascii_uppercase();
        let starts_word = before.last().is_none_or(|&byte| {
            !matches!(byte, b'/' | b'-' | b'_' | b'.') && (is_hump || !byte.is_ascii_alphabetic())
        });
        let rest = &after[after.iter().take_while(|byte| byte.is_ascii_lowercase()).count()..];
        let goes_on = rest.first().is_some_and(|&byte| {
            byte == b'_'
                || byte.is_ascii_uppercase() && !bytes[found.end() - 1].is_ascii_uppercase()
        });
        let is_none =
            [&b" 0 "[..], b"no ", b"No ", b"without "].iter().any(|word| before.ends_with(word))
                || before == b"0 "
                || [&b"=0"[..], b": 0", b":0", b"=nil", b"=<nil>", b"=null"]
                    .iter()
                    .any(|zero| rest.starts_with(zero));
        starts_word && !goes_on && !is_none && !is_frame(line)
    });
    found.map(|found| (levels[found.pattern()], found.start())).max()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_ids_do_not_change_a_line_s_kind() {
        assert_eq!(
            kind_of("12:01 served req-8f3a in 12 ms"),
            kind_of("9:59 served req-77c1 in 1040 ms")
        );
        assert_eq!(kind_of("'rows' is never used"), kind_of("'a.cells' is never used"));
        assert_ne!(
            kind_of("12:01 served req-8f3a in 12 ms"),
            kind_of("12:01 dropped req-8f3a in 12 ms")
        );
    }

    #[test]
    fn every_word_alarms_at_its_level() {
        for (level, words) in ALARMS {
            for word in words {
                assert_eq!(alarm(&format!("it says {word} here")), Some((level, 8)), "{word}");
            }
        }
    }

    #[test]
    fn names_and_zero_counts_do_not_alarm() {
        for line in [
            "12 passed, 0 failed",
            "errors=0",
            "read /lib/errors.py",
            "terror",
            "ErrorBoundary mounted",
            "no errors",
            "    at throwError (app.js:3)",
        ] {
            assert_eq!(alarm(line), None, "{line}");
        }
    }
}
