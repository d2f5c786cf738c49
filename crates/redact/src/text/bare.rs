//! Where a value without quotes ends. A password may hold any punctuation, so a mark ends one
//! only where what follows shows it to be a delimiter.

use super::cursor::{Cursor, is_break, is_name_byte, is_quote};
use crate::{REDACTED, values};

/// The end of the word at `start`.
pub(super) fn word_end(start: Cursor<'_>) -> Cursor<'_> {
    if let Some(end) = template_end(start) {
        return end;
    }
    let (mut at, mut open) = (start, 0_usize);
    loop {
        at = at.skip(|byte| byte > b' ' && !b"\"'`&;,()[]{}<\\".contains(&byte));
        if at.peek() <= b' ' {
            break;
        }
        let next = at.to(at.at + 1);
        let is_last = || !next.peek().is_ascii_alphanumeric();
        let ends = match at.peek() {
            b'"' | b'\'' | b'`' => next.peek() <= b' ' || b",;)]}>/\"'.".contains(&next.peek()),
            b'&' | b';' | b',' => {
                next.peek() <= b' '
                    || is_quote(next.peek())
                    || next.peek() == b'&'
                    || starts_assignment(next)
            }
            b')' | b']' | b'}' => open == 0 && is_last() && !b"!@#$%^*_-+=".contains(&next.peek()),
            b'<' => next.peek() == b'/',
            b'\\' => is_quote(next.peek()),
            _ => false,
        };
        if ends {
            break;
        }
        match at.peek() {
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        at = next;
    }
    at.back_at_most(usize::from(at.at > start.at && at.peek() <= b' '), |byte| byte == b'.')
}

/// The end of a value in a URL's query or a form, where `&` is always a delimiter.
pub(super) fn parameter_end(start: Cursor<'_>) -> Cursor<'_> {
    let end = start.skip(|byte| byte > b' ' && !b"&\"<>".contains(&byte));
    start.to(word_end(Cursor::new(&start.text[..end.at], start.at)).at)
}

/// The end of a value in a connection string, where blanks are no delimiter.
pub(super) fn field_end(start: Cursor<'_>) -> Option<Cursor<'_>> {
    if start.peek() == b'{' {
        return start.skip_at_most(256, |byte| byte != b'}' && !is_break(byte)).after("}");
    }
    let end = start.skip_at_most(256, |byte| !b";\"\n\r".contains(&byte));
    (end.peek() == b';').then_some(end)
}

/// The end of a value that has its line to itself and so may hold blanks, given the end of its
/// first word. It stops where the line goes on like a command or a log entry.
pub(super) fn line_value_end<'t>(start: Cursor<'t>, first: Cursor<'t>) -> Cursor<'t> {
    let is_complete = start.until(first).len() >= 12 && values::is_random(start.until(first));
    if is_complete && first.peek() <= b' '
        || start.until(first) == REDACTED
        || b"\"'`,;&".contains(&first.peek()) && first.to(first.at + 1).peek() <= b' '
    {
        return first;
    }
    let mut end = first.skip(|byte| byte > b' ');
    loop {
        let word = end.skip_blanks();
        let word_end = word.skip(|byte| byte > b' ');
        let is_new = b"#-&|;/\\".contains(&word.peek())
            || starts_assignment(word)
            || word_end.before() == b':';
        if word_end.at == word.at || is_new {
            return end;
        }
        end = word_end;
    }
}

/// The end of `{{ name }}` or `<your token>`, which have blanks inside.
fn template_end(start: Cursor<'_>) -> Option<Cursor<'_>> {
    const BRACKETS: &[(&str, &str)] = &[("${{", "}}"), ("{{", "}}"), ("<", ">")];
    let (inside, close) =
        BRACKETS.iter().find_map(|(open, close)| Some((start.after(open)?, close)))?;
    let end = inside
        .skip_at_most(128, |byte| !is_break(byte) && byte != close.as_bytes()[0])
        .after(close)?;
    values::is_stand_in(start.until(end)).then_some(end)
}

/// Whether `name=` or `Two Words=` is next.
fn starts_assignment(start: Cursor<'_>) -> bool {
    let is_name = |byte| is_name_byte(byte) || b"[]%$".contains(&byte);
    let end = start.skip_at_most(48, is_name);
    let is_field = start.before() == b';' && end.peek() == b' ';
    let end = if is_field { end.skip_one(b" ").skip_at_most(24, is_name) } else { end };
    end.at > start.at && end.peek() == b'='
}
