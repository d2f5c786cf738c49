//! Tells what sort of text a text is, from its first lines.

use super::{diff, table};
use crate::line::{
    Alarm, Line, indent, is_commit, is_hash, is_in_trace, is_quoted_code, is_verdict, stamp,
};

/// How many lines are judged.
const JUDGED_LINES: usize = 2000;
const JUDGED_BYTES: usize = 1000;
const LEVEL_WITHIN: usize = 40;
/// A run says how it ended within this many lines of its end.
const ENDING_LINES: usize = 12;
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
    let lines: Vec<_> = Line::all(text).take(LEAST_LINES).map(|line| line.visible(text)).collect();
    let has_letter = |line: &str| line.bytes().take(7).any(|byte| byte.is_ascii_lowercase());
    lines.first().is_some_and(|first| is_commit(first))
        || lines.iter().all(|line| is_hash(line)) && lines.iter().any(|line| has_letter(line))
}

/// Whether most lines read as code or prose, next to none as a program's report, and it does not
/// end as a run does.
fn is_document(text: &str) -> bool {
    let judged = || Line::all(text).take(JUDGED_LINES).map(|line| line.visible(text));
    let lines = judged().filter(|seen| !seen.is_empty()).count();
    let is_written = |seen: &str| {
        stamp(seen) == 0
            && !has_level(seen)
            && !has_clock(seen)
            && !is_in_trace(seen)
            && (is_code(seen) || is_prose(seen))
    };
    let ends_run = |line: Line| {
        let seen = line.visible(text);
        is_report(&seen)
            || is_verdict(&seen)
                && indent(&seen) == Some(0)
                && !is_code(&seen)
                && (!is_prose(&seen) || seen.contains(char::is_numeric))
    };
    lines >= LEAST_LINES
        && judged().filter(|seen| is_written(seen)).nth((lines - 1) / 2).is_some()
        && judged().filter(|seen| is_report(seen)).nth((lines - 1) / 100).is_none()
        && !Line::upward(text).take(ENDING_LINES).any(ends_run)
}

fn is_code(line: &str) -> bool {
    let start = line[..line.floor_char_boundary(JUDGED_BYTES)].trim_start();
    line.ends_with([';', '{', '}', ',', '(', '[', '\\'])
        || start.contains(" = ") && !start.contains(") = ")
        || start.contains('(') && !start.contains(" (") && line.ends_with([')', ':'])
        || CODE_STARTS.iter().any(|code| start.starts_with(code))
}

/// Whether a program marked the line as a warning or worse.
fn is_report(line: &str) -> bool {
    indent(line) < Some(4)
        && !is_code(line)
        && !is_quoted_code(line)
        && Alarm::of(&line[..line.floor_char_boundary(JUDGED_BYTES)]).is_labelled
}

/// Whether a logger's level is among the first words, as in `INFO:root:ready` or `12 [DEBUG] ready`.
fn has_level(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(LEVEL_WITHIN)];
    let mut words = start.split([' ', ':', '[', ']']).filter(|word| !word.is_empty()).take(2);
    words.any(|word| matches!(word, "INFO" | "DEBUG" | "TRACE"))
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
    let line = &line[..line.floor_char_boundary(JUDGED_BYTES)];
    let words = line.split_ascii_whitespace();
    words.clone().count() >= 7
        && words.clone().any(|word| SMALL_WORDS.contains(&word))
        && !line.contains("... ")
}
