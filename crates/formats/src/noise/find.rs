//! Finds the arrays and objects in a text, and says what stands around each.

use std::ops::Range;

use jsonfit_core::Document;
use jsonfit_core::terminal::{ESCAPE, without_controls};
use memchr::{memchr, memchr2, memmem, memrchr};

use super::value::{Scanner, Traits, Value};
use crate::spelling::Style;
use crate::writer::Writer;

/// How far the text on each side of a value is looked at. More before it is no prefix.
const CONTEXT_BYTES: usize = 160;
/// On the same line, these make what follows an operand, an argument, a string or a member.
const CODE_BEFORE: &[&str] = &["=", "(", ",", "[", "'", "\"", "`", "\":", "':", "return", "yield"];
/// At the end of the line above, these do.
const CODE_ABOVE: &[&str] = &[" =", "(", ",", "[", "\"\"\"", "'''", " `", "(`", "#\"", "\\"];
/// A line of a diff that has no header.
const DIFF_SIGNS: &[&str] = &["+", "-"];

/// A value in its text.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) range: Range<usize>,
    pub(super) traits: Traits,
    pub(super) has_structure: bool,
    /// Where its line starts or, if that is later, where the value before it ends.
    pub(super) margin: usize,
}

/// The values of a text, in order. The search never goes back, so its time is linear.
pub(super) struct Finder<'t> {
    text: &'t str,
    at: usize,
    margin: usize,
}

impl<'t> Finder<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Finder { text, at: 0, margin: 0 }
    }

    /// The next value, if one starts before `limit`.
    pub(super) fn next_before(&mut self, limit: usize) -> Option<Found> {
        let bytes = &self.text.as_bytes()[..limit.min(self.text.len())];
        loop {
            let opener = self.at + memchr2(b'{', b'[', bytes.get(self.at..)?)?;
            let line_feed = memrchr(b'\n', &bytes[self.at..opener]);
            self.margin = line_feed.map_or(self.margin, |offset| self.at + offset + 1);
            let is_quoted = bytes[self.margin..opener] == *b"\"";
            let read =
                |start| Some((start, read(self.text, self.margin, start, &mut Writer::dry())));
            let encoded = is_quoted.then(|| read(opener - 1)).flatten().filter(|it| it.1.is_ok());
            let is_colour = bytes[..opener].ends_with(&[ESCAPE]);
            match encoded.or_else(|| (!is_colour).then(|| read(opener))?) {
                Some((start, Ok(Value { end, traits, has_structure }))) => {
                    let margin = std::mem::replace(&mut self.margin, end);
                    self.at = end;
                    return Some(Found { range: start..end, traits, has_structure, margin });
                }
                Some((_, Err(stop))) => {
                    let line_feed = memrchr(b'\n', &self.text.as_bytes()[opener..stop]);
                    self.margin = line_feed.map_or(self.margin, |offset| opener + offset + 1);
                    self.at = stop.max(opener + 1);
                }
                None => self.at = opener + 1,
            }
        }
    }
}

/// Writes the value at `start` as JSON.
pub(super) fn read(
    text: &str,
    margin: usize,
    start: usize,
    out: &mut Writer,
) -> Result<Value, usize> {
    if text[start..].starts_with('"') {
        return read_encoded(text, start, out).ok_or(start);
    }
    let prefix = if start - margin <= CONTEXT_BYTES { &text[margin..start] } else { "" };
    Scanner::read(text, start, prefix, out)
}

/// A line that is one JSON string, which holds an array or object.
fn read_encoded(text: &str, start: usize, out: &mut Writer) -> Option<Value> {
    let rest = &text[start..];
    let line = rest[..memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())].trim_ascii_end();
    let string = Document::parse(line).ok()?;
    let has_structure = string.root().held()?.size() > 1;
    let end = start + line.len();
    out.literal(&string.root().as_str()?, start + 1..end - 1, Style::Encoded);
    Some(Value { end, traits: Traits { is_encoded: true, ..Traits::default() }, has_structure })
}

impl Found {
    /// What stands before the value on its line, trimmed, unless that is long.
    pub(super) fn prefix(&self, text: &str) -> Option<String> {
        let before = &text[self.margin..self.range.start];
        (before.len() <= CONTEXT_BYTES).then(|| without_controls(before).trim().to_owned())
    }

    pub(super) fn ends_line(&self, text: &str) -> bool {
        let after = without_controls(self.after(text));
        let next = after.trim_start_matches([' ', '\t', '\r']);
        next.is_empty() || next.starts_with(['\n', '{']) || self.traits.is_cut_off
    }

    /// Whether the value is part of a program, or of larger JSON that is broken.
    pub(super) fn is_in_code(&self, text: &str) -> bool {
        let from = text.ceil_char_boundary(self.range.start.saturating_sub(CONTEXT_BYTES));
        let before = without_controls(&text[from..self.range.start]);
        let (above, beside) = before.rsplit_once('\n').unwrap_or(("", &before));
        let (above, beside) = (above.trim_end(), beside.trim());
        let opens_here_document = above.rsplit('\n').next().is_some_and(|it| it.contains(" <<"));
        let is_led = match beside {
            "" => CODE_ABOVE.iter().any(|end| above.ends_with(end)) || opens_here_document,
            _ => {
                CODE_BEFORE.iter().any(|end| beside.ends_with(end)) || DIFF_SIGNS.contains(&beside)
            }
        };
        let after = without_controls(self.after(text));
        let is_followed = match after.trim_start().split_at_checked(1) {
            Some((")" | "]" | "}", _)) => true,
            // Prose goes on with a word: `It gave {…}, which is wrong.`
            Some(("," | ";", rest)) => {
                !rest.trim_start_matches(' ').starts_with(char::is_alphabetic)
            }
            Some((".", rest)) => after.starts_with('.') && rest.starts_with(char::is_alphabetic),
            _ => false,
        };
        is_led || is_followed && !self.traits.is_cut_off
    }

    fn after<'t>(&self, text: &'t str) -> &'t str {
        &text[self.range.end..text.floor_char_boundary(self.range.end + CONTEXT_BYTES)]
    }
}

/// Whether all of `text` is a diff or a script, in which JSON is to be left as it is.
pub(super) fn is_code(text: &str) -> bool {
    let is_hunk = |at: usize| {
        let before = &text[text.ceil_char_boundary(at.saturating_sub(CONTEXT_BYTES))..at];
        let starts_line = at == 0 || without_controls(before).ends_with('\n');
        starts_line && text[at + "@@ -".len()..].starts_with(|c: char| c.is_ascii_digit())
    };
    text.starts_with("#!") || memmem::find_iter(text.as_bytes(), "@@ -").any(is_hunk)
}
