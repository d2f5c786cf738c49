//! What tools put before each line of a text that they quote: line numbers, a diff's signs, a
//! log's prefix. The rules that read lines or indentation get a second look without it.

use std::ops::Range;

use super::cursor::{Cursor, is_blank, is_name_byte};
use super::layer::Layer;
use crate::values::{is_among, is_digits};

/// How far margins are taken off around a name whose value is on its line or the next.
pub(super) const LINE_REACH: usize = 256;
/// The same, around a name in an object.
pub(super) const OBJECT_REACH: usize = 4 << 10;
/// The same, around the start of a block or a private key.
pub(super) const BLOCK_REACH: usize = 32 << 10;
const MAX_MARGIN: usize = 256;

/// Words that logs put between the time and the message.
#[rustfmt::skip]
const LOG_WORDS: &[&str] = &[
    "trace", "debug", "info", "notice", "warn", "warning", "error", "fatal", "stdout", "stderr",
    "e", "f", "utc", "am", "pm", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep",
    "oct", "nov", "dec",
];

/// Whether the line of `at`, or the next, has a margin.
pub(super) fn is_near(text: &str, at: usize) -> bool {
    let bytes = text.as_bytes();
    let from = at.saturating_sub(2 * MAX_MARGIN);
    let start = memchr::memrchr(b'\n', &bytes[from..at]).map(|offset| from + offset + 1);
    let Some(start) = start.or((from == 0).then_some(0)) else { return false };
    let end = text.floor_char_boundary(at + 2 * MAX_MARGIN);
    let before = line_before(text, start);
    let mut lines = margins(text, before..end).skip(usize::from(before < start)).take(2);
    lines.any(|margin| !margin.is_empty() || has_sign(Cursor::new(text, margin.end)))
}

/// Whether the word before `at` shows that more than a margin is there.
pub(super) fn follows_word(at: Cursor<'_>) -> bool {
    let end = at.back_at_most(1, |byte| b" ?&,;(".contains(&byte));
    let word = end.back_at_most(64, |byte| byte > b' ');
    end.at < at.at
        && end.before().is_ascii_alphanumeric()
        && (at.before() != b' ' || field_end(word).is_none())
}

fn line_before(text: &str, start: usize) -> usize {
    let end = Cursor::new(text, start.saturating_sub(1));
    end.back_at_most(2 * MAX_MARGIN, |byte| byte != b'\n').at
}

/// A stretch of lines without their margins, if they have any.
pub(super) fn without(text: &str, stretch: Range<usize>) -> Option<Layer<'_>> {
    let mut layer = Layer::new(text, stretch.start);
    for margin in margins(text, stretch.clone()) {
        let rest = Cursor::new(&text[..stretch.end], margin.end);
        if !margin.is_empty() {
            layer.replace(margin, "");
        }
        // A diff's unchanged lines have a blank there, and must stay in line with the others.
        if has_sign(rest) {
            layer.replace(rest.at..rest.at + 1, " ");
        }
    }
    layer.if_changed(stretch)
}

/// Whether a diff's sign is next, and not the dash of a list or a rule.
fn has_sign(at: Cursor<'_>) -> bool {
    match at.rest().as_bytes() {
        [b'-', b'-', b'-', ..] => false,
        [b'-', b' ', next, ..] => is_blank(*next),
        [first, ..] => matches!(first, b'+' | b'-'),
        [] => false,
    }
}

/// Each line's margin: the fields that are known by their look, then a label that it shares with a
/// neighbour.
fn margins(text: &str, stretch: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = stretch.start;
    let lines = text[stretch].split('\n').map(move |line| {
        let start = next;
        next += line.len() + 1;
        let line = &line[..line.floor_char_boundary(MAX_MARGIN)];
        (start, fields_end(Cursor::new(line, 0)))
    });
    let (mut lines, mut above) = (lines.peekable(), 0);
    std::iter::from_fn(move || {
        let (start, rest) = lines.next()?;
        let below = lines.peek().map_or(0, |(_, next)| shared_label(rest.rest(), next.rest()));
        let label = below.max(std::mem::replace(&mut above, below));
        Some(start..start + rest.at + label)
    })
}

fn fields_end(line: Cursor<'_>) -> Cursor<'_> {
    let mut end = place_end(line).unwrap_or(line);
    while let Some(next) = field_end(end) {
        end = next;
    }
    end
}

/// The end of a line's number or file, as `grep`, `cat -n` and editors print them.
fn place_end(line: Cursor<'_>) -> Option<Cursor<'_>> {
    let digits = line.skip_blanks().skip_one(b"L");
    let number = digits.skip(|byte| byte.is_ascii_digit());
    if number.at > digits.at {
        let is_date = number.skip_one(b":-").skip_at_most(2, |byte| byte.is_ascii_digit());
        let is_date = is_date.at == number.at + 3 && b":-".contains(&is_date.peek());
        let ends = [":", "-", "\t", "→", "|", " | ", " |", " │ ", " │"];
        return ends.iter().find_map(|end| number.after(end)).filter(|_| !is_date);
    }
    let path_end = line.skip(|byte| is_name_byte(byte) || byte == b'/');
    let path = line.until(path_end);
    if !path.contains(['.', '/']) {
        return None;
    }
    // Around a match, `grep` has dashes for colons: `a.yml-12-`.
    let mut signs =
        (line.at..=path_end.at).map(|at| line.to(at)).filter(|at| b":-".contains(&at.peek()));
    let numbered = signs.find_map(|sign| {
        let end = sign.skip_one(b":-").skip(|byte| byte.is_ascii_digit());
        (end.at > sign.at + 1 && end.peek() == sign.peek()).then(|| end.skip_one(b":-"))
    });
    let is_key = |rest: &Cursor<'_>| {
        !path.contains('/') && rest.peek() <= b' ' && rest.after("  ").is_none()
    };
    numbered.or_else(|| path_end.after(":").filter(|rest| !is_key(rest) && rest.peek() != b'/'))
}

/// The end of a time, a level, a tag in brackets, a service's name or a mark of quotation, and of
/// the one blank after it.
fn field_end(start: Cursor<'_>) -> Option<Cursor<'_>> {
    // A level is padded to one width, and so is the day after a month.
    let padded = if start.at > 0 { start.skip_one(b" ") } else { start };
    if padded.peek() == b'[' {
        return padded.skip(|byte| !b"]\"'{".contains(&byte)).after("] ");
    }
    let end = start.skip(|byte| byte > b' ');
    let word = start.until(end);
    let stamp = word.strip_prefix(['#', '+']).unwrap_or(word);
    let is_stamp = stamp.starts_with(|c: char| c.is_ascii_digit())
        && stamp.bytes().all(|byte| byte.is_ascii_digit() || b"-:./,+TZ".contains(&byte));
    let is_level = word.len() < 9 && is_among(word.trim_end_matches(':'), LOG_WORDS);
    if is_level && end.after("  ").is_some_and(|day| day.peek().is_ascii_digit()) {
        return end.after("  ");
    } else if is_stamp || is_level || matches!(word, ">" | "<" | "#" | "//" | "|" | "│") {
        return is_blank(end.peek()).then(|| end.to(end.at + 1));
    }
    let is_replica = word.rsplit_once(['-', '_']).is_some_and(|(_, number)| is_digits(number));
    end.skip_blanks().after("| ").filter(|_| is_replica)
}

/// The length of the words that two lines start with, up to one that ends a label: `remote: `.
fn shared_label(one: &str, other: &str) -> usize {
    let shared = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let shared = &one.as_bytes()[..shared];
    let is_end = |pair: &[u8]| b":>]-|".contains(&pair[0]) && pair[1] == b' ';
    let end = shared.windows(2).position(is_end).filter(|_| shared[0].is_ascii_alphabetic());
    end.map_or(0, |at| at + 2)
}
