//! Recognizes the usual lines of what programs print: headings, verdicts, stack traces and advice.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

use super::body;

/// What a line is shows within this many bytes of a line's start.
const JUDGED_BYTES: usize = 400;

/// Where code lives that the reader did not write.
#[rustfmt::skip]
const LIBRARIES: &[&str] = &[
    "node_modules", "node:", "(internal/", "<anonymous>)", "site-packages", "dist-packages", "/lib/python", "<frozen ",
    "/rustc/", ".cargo/registry", "/gems/", "/vendor/", "/go/src/", "/pkg/mod/", "/usr/lib", "/usr/include", " java.",
    " javax.", " jdk.", " sun.", " kotlin.", " scala.", " org.junit", " junit.", " org.testng", " org.gradle",
    " org.springframework", " org.apache.maven", " org.assertj", " org.hamcrest", " System.", " Microsoft.", " Xunit.",
];

/// How lines start that open a section, and stand for it.
#[rustfmt::skip]
const HEADINGS: &[&str] = &[
    "##[group]", "##[section]", "::group::", "==> ", "● ", "TASK [", "PLAY ", "> Task ", "diff --git ", "=== RUN ",
    "[ RUN      ]", "--- FAIL: ", "FAIL: ", "Step ",
];

/// What sums up a run, in lower case.
#[rustfmt::skip]
const VERDICTS: &[&str] = &[
    "build success", "build fail", "test result", "tests run:", "tests:", "test suites:", "exit code", "exit status",
    "exited with", "successfully built", "successfully installed", "successfully tagged", "finished in", "finished:",
    "completed in", "complete!", "done in", "built in", "plan:", "summary:", "total:", "total time", "result:",
];

/// What a verdict counts, in lower case.
#[rustfmt::skip]
const TALLIES: &[&str] = &[
    "passed", "passing", "failed", "failing", "failure", "error", "problem", "tests", "examples", "specs", "warning",
    "vulnerabilit", "issues", "offenses", "upgraded", "files changed", "packages",
];

/// What tools add to any failure, in lower case.
#[rustfmt::skip]
const ADVICE: &[&str] = &[
    "for more information", "for more details", "re-run ", "rerun with", "run with ", "to see the full", "[help 1] http",
    "complete log", "please refer", "please read", "please report", "get more help", "you can resume", "see above",
    "likely not a problem", "most recent call last", "during handling of the above", "the above exception",
    "waiting for unfinished", "after correcting", "[help 1]", "waiting for other jobs",
];

/// How echoed commands and quoted source code start.
#[rustfmt::skip]
const QUOTED_CODE: &[&str] = &[
    "+ ", "++ ", "$ ", "[command]", "##[group]", "echo ", "if ", "except ", "catch ", "def ", "throw ", "raise ",
    "return ", "import ", "//", "# Subtest",
];

/// How the lines start that set what a test got against what it wanted, in lower case.
#[rustfmt::skip]
const COMPARISONS: &[&str] = &[
    "expected", "received", "actual", "left", "right", "got", "want", "but ", "assert", "reason", "detail", "message",
    "- ", "+ ", "> ",
];

/// The first byte settles nearly all, and is much faster to compare.
fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts
        .iter()
        .any(|start| text.bytes().next() == start.bytes().next() && text.starts_with(start))
}

/// Each process builds these anew, so they are of the kind that needs no further compiling.
fn any_of(phrases: &[&str]) -> AhoCorasick {
    let matcher = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .dense_depth(0)
        .build(phrases);
    matcher.expect("the phrases are few and short")
}

fn start_of(line: &str) -> &str {
    let body = body(line);
    &body[..body.floor_char_boundary(JUDGED_BYTES)]
}

/// Whether a line is a frame of a stack trace, whose names say nothing of what went wrong.
pub(crate) fn is_in_trace(line: &str) -> bool {
    let line = start_of(line);
    let text = line.trim_start();
    let is_numbered = text
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()) && has_place(rest));
    let starts = ["at ", "by 0x", "File \"", "raise ", "from ", "# ./", "❯ "];
    is_numbered
        || text.len() < line.len() && starts.iter().any(|start| text.starts_with(start))
        || line.starts_with("\t/") && has_place(line)
}

/// Whether a line names a place in a file, as `a.rs:12`, `a.cs(12,` or `a.py", line 12` do.
pub(crate) fn has_place(line: &str) -> bool {
    let line = start_of(line);
    line.match_indices('.').any(|(at, _)| {
        let name = &line[at + 1..];
        let rest = name.trim_start_matches(|c: char| c.is_ascii_lowercase());
        let mut numbers = [":", "(", "\", line ", ":line ", " line "]
            .into_iter()
            .filter_map(|joint| rest.strip_prefix(joint));
        (1..=6).contains(&(name.len() - rest.len()))
            && numbers.any(|number| number.starts_with(|c: char| c.is_ascii_digit()))
    })
}

/// Whether a line points into a library or a runtime.
pub(crate) fn is_library(line: &str) -> bool {
    static LIBRARY: LazyLock<AhoCorasick> = LazyLock::new(|| any_of(LIBRARIES));
    LIBRARY.is_match(start_of(line))
}

/// Whether a line has no word: it is blank, a rule or a row of carets.
pub(crate) fn is_wordless(line: &str) -> bool {
    !start_of(line).contains(char::is_alphanumeric)
}

/// Whether a line's first word is a commit's hash.
pub(crate) fn is_hash(line: &str) -> bool {
    let digits = line.bytes().take(65).take_while(u8::is_ascii_hexdigit).count();
    (7..=64).contains(&digits) && matches!(line.as_bytes().get(digits), None | Some(b' '))
}

/// Whether a line starts a commit in a history.
pub(crate) fn is_commit(line: &str) -> bool {
    line.strip_prefix("commit ").is_some_and(is_hash)
}

/// Whether a line is a linter's finding, which has a rule's code in place of a word of alarm:
/// `F401 unused import`, perhaps after a place.
pub(crate) fn is_finding(line: &str) -> bool {
    let is_code = |word: &str| {
        let digits = word.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let letters = word.len() - digits.len();
        (1..=5).contains(&letters)
            && (3..=4).contains(&digits.len())
            && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = start_of(line).splitn(3, ' ');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    is_code(first) && !second.starts_with(char::is_numeric) && words.next().is_some()
        || first.ends_with(':') && is_code(second.trim_end_matches(':')) && has_place(first)
}

/// Whether a line opens a section: it has a known start, or is a title between two rules.
pub(crate) fn is_heading(line: &str) -> bool {
    let text = body(line).trim_start();
    let is_ruled = match text.as_bytes() {
        [first @ (b'=' | b'-' | b'_' | b'*'), second, .., before, last] => {
            [second, before, last] == [first; 3] && !is_wordless(text)
        }
        _ => false,
    };
    // The header of one table among several.
    let is_header = || {
        text.len() < JUDGED_BYTES
            && text.bytes().all(|byte| byte.is_ascii_uppercase() || b" -_()/%".contains(&byte))
            && text.starts_with(char::is_uppercase)
            && text.contains("   ")
    };
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after_number.len() < text.len() && after_number.starts_with(") ");
    is_ruled
        || is_numbered
        || text.starts_with("# ") && text.contains(" will be ")
        || is_commit(line)
        || line.starts_with("Name:  ")
        || is_header()
        || starts_with_any(text, HEADINGS)
        || text.ends_with([':']) && text.contains(": In function ")
}

/// Whether the test passed, if a line ends that test's output, as in Go and GoogleTest.
pub(crate) fn ends_test(line: &str) -> Option<bool> {
    let ends =
        [("--- PASS", true), ("[       OK ]", true), ("--- FAIL", false), ("[  FAILED  ]", false)];
    let text = body(line).trim_start();
    ends.into_iter().find_map(|(start, has_passed)| text.starts_with(start).then_some(has_passed))
}

/// Whether a line sums up a run, as `3 passed` or `BUILD FAILED` does.
pub(crate) fn is_verdict(line: &str) -> bool {
    static VERDICT: LazyLock<AhoCorasick> = LazyLock::new(|| any_of(VERDICTS));
    let line = start_of(line).to_ascii_lowercase();
    let is_tally = |blank: usize| {
        let number = || line[..blank].rsplit([' ', '(', '\t']).next().unwrap_or_default();
        line[..blank].ends_with(|c: char| c.is_ascii_digit())
            && starts_with_any(&line[blank + 1..], TALLIES)
            && number().parse::<u32>().is_ok()
    };
    VERDICT.is_match(&line) || memchr::memchr_iter(b' ', line.as_bytes()).any(is_tally)
}

/// Whether a line is advice that would follow any failure.
pub(crate) fn is_advice(line: &str) -> bool {
    static ANY_ADVICE: LazyLock<AhoCorasick> = LazyLock::new(|| any_of(ADVICE));
    ANY_ADVICE.is_match(&start_of(line).to_ascii_lowercase())
}

/// Whether a line is a command or source code that is only quoted, whatever its words.
pub(crate) fn is_quoted_code(line: &str) -> bool {
    let text = start_of(line).trim_start();
    let unmarked = text.trim_start_matches(['>', '-', ' ']);
    let unnumbered = unmarked.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
    unnumbered.len() < unmarked.len()
        && ["| ", "+ ", "│ "].iter().any(|gutter| unnumbered.starts_with(gutter))
        || starts_with_any(unmarked, QUOTED_CODE)
}

/// Whether a line, below a failure, gives a value that was wanted or found.
pub(crate) fn is_comparison(line: &str) -> bool {
    let text = start_of(line).trim_start().to_ascii_lowercase();
    starts_with_any(&text, COMPARISONS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_test_knows_its_lines_and_not_their_look_alikes() {
        type Test = fn(&str) -> bool;
        let tests: [(Test, &[&str], &[&str]); 8] = [
            (
                is_finding,
                &["F401 unused import", "a.py:1:8: E501 too long"],
                &["I0102 10:00:00 up", "HTTP2 is on"],
            ),
            (
                is_in_trace,
                &["\tat a.B.c(B.java:3)", "  File \"a.py\", line 3", "\t/src/a.go:12 +0x1d"],
                &["at noon"],
            ),
            (has_place, &[" --> src/a.rs:2:20", "A.cs(12,5): error"], &["at 10.0.0.1:80", "a.rs"]),
            (
                is_heading,
                &["---- a::b stdout ----", "[INFO] --- test ---", "  ● adds"],
                &["-------", "--flag"],
            ),
            (is_verdict, &["== 1 failed, 12 passed ==", "BUILD SUCCESSFUL"], &["job-1 failed"]),
            (is_advice, &["For more information, try --help"], &["error: no information"]),
            (is_quoted_code, &["+ test -f error", " 12 |  fail();"], &["error: 12 | 3"]),
            (is_comparison, &["  left: 1", "    Received: 2"], &["  running"]),
        ];
        for (passes, lines, others) in tests {
            lines.iter().for_each(|line| assert!(passes(line), "{line}"));
            others.iter().for_each(|line| assert!(!passes(line), "{line}"));
        }
    }
}
