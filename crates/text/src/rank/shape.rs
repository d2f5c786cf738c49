//! Tells what sort of text a text is, from its first lines.

use super::{diff, table};
use crate::line::{Alarm, Line, body, is_frame, is_quoted_code, stamp};

/// How many lines are judged.
const JUDGED_LINES: usize = 2000;
/// Fewer lines say too little to be taken for anything but a message.
const LEAST_LINES: usize = 8;

/// How lines of source code, markup and configuration start.
#[rustfmt::skip]
const CODE_STARTS: &[&str] = &[
    "//", "/*", "* ", "# ", "#include", "#define", "#[", "-- ", "<", "@", "import ", "from ", "def ", "class ", "return",
    "if ", "for ", "fi", "end", "let ", "const ", "var ", "func ", "export ", "self.", "\"\"\"", "echo ", "done",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Lines that each stand alone, of which a few matter.
    Log,
    /// Source code, prose or a history, which is read in order.
    Document,
    Diff,
    /// Rows under this header.
    Table(Line),
}

impl Shape {
    pub(super) fn of(text: &str) -> Shape {
        if diff::is_diff(text) {
            Shape::Diff
        } else if is_history(text) || is_document(text) {
            Shape::Document
        } else {
            table::header(text).map_or(Shape::Log, Shape::Table)
        }
    }
}

/// Whether it is what `git log` prints. The newest comes first, and "fix the crash" is no crash.
fn is_history(text: &str) -> bool {
    let is_hash = |line: &str| {
        let word = line.split(' ').next().unwrap_or_default();
        (7..=64).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let lines: Vec<_> = Line::all(text).take(LEAST_LINES).map(|line| line.visible(text)).collect();
    let has_letter = |line: &str| line.bytes().take(7).any(|byte| byte.is_ascii_lowercase());
    lines.first().and_then(|first| first.strip_prefix("commit ")).is_some_and(is_hash)
        || lines.iter().all(|line| is_hash(line)) && lines.iter().any(|line| has_letter(line))
}

/// Whether most lines read as code or prose, and next to none as a program's report.
fn is_document(text: &str) -> bool {
    let (mut lines, mut written, mut reports) = (0, 0, 0);
    for line in Line::all(text).take(JUDGED_LINES) {
        let seen = line.visible(text);
        let start = seen[..seen.floor_char_boundary(1000)].trim_start();
        if start.is_empty() {
            continue;
        }
        let is_timed = stamp(&seen) > 0 || has_clock(start);
        let is_code = seen.ends_with([';', '{', '}', ',', '(', '[', '\\'])
            || start.contains(" = ")
            || start.contains('(') && !start.contains(" (") && seen.ends_with([')', ':'])
            || CODE_STARTS.iter().any(|code| start.starts_with(code));
        let alarm = Alarm::of(start);
        let is_report = alarm.is_labelled && alarm.level > 0 && !is_code && !is_quoted_code(&seen);
        lines += 1;
        written += usize::from(!is_timed && !is_frame(&seen) && (is_code || is_prose(body(start))));
        reports += usize::from(is_report && seen.len() - start.len() < 4);
    }
    lines >= LEAST_LINES && written * 2 >= lines && reports * 100 < lines
}

/// Whether a time of day stands near the start.
fn has_clock(line: &str) -> bool {
    let start = &line.as_bytes()[..line.len().min(60)];
    start
        .windows(6)
        .any(|run| matches!(run, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5']))
}

/// Whether a line has the small words that sentences have and status lines lack.
fn is_prose(line: &str) -> bool {
    const SMALL_WORDS: [&str; 14] =
        ["the", "a", "an", "and", "of", "is", "are", "that", "it", "you", "be", "or", "this", "to"];
    let words = line.split_ascii_whitespace();
    words.clone().count() >= 7
        && words.clone().any(|word| SMALL_WORDS.contains(&word))
        && !line.contains("... ")
}
