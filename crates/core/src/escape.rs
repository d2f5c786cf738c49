//! JSON's string escapes, in both directions. Text that comes in has passed the scanner.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use memchr::memchr;

/// What an escape stands for: a character, or a surrogate that has no partner.
type Unit = Result<char, u16>;

/// Reads the escape that `bytes` starts with, and says how long it is.
#[inline]
fn unit(bytes: &[u8]) -> (Unit, usize) {
    let plain = match bytes[1] {
        b'n' => '\n',
        b't' => '\t',
        b'r' => '\r',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'u' => return unicode_unit(bytes),
        other => char::from(other),
    };
    (Ok(plain), 2)
}

fn unicode_unit(bytes: &[u8]) -> (Unit, usize) {
    let code = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |sum, &d| Some(sum << 4 | char::from(d).to_digit(16)? as u16))
    };
    match char::decode_utf16([0, 6].into_iter().map_while(code)).next() {
        Some(Ok(c)) => (Ok(c), 6 * c.len_utf16()),
        Some(Err(lone)) => (Err(lone.unpaired_surrogate()), 6),
        None => (Ok(char::REPLACEMENT_CHARACTER), 6),
    }
}

/// Splits escaped text into plain runs, each with the escape that ends it and that one's length.
fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, Option<(Unit, usize)>)> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        // Where escapes are dense, a call for each costs more than looking.
        let near = rest.bytes().take(12).position(|byte| byte == b'\\');
        let (plain, tail) =
            rest.split_at(near.or_else(|| memchr(b'\\', rest.as_bytes())).unwrap_or(rest.len()));
        let escape = (!tail.is_empty()).then(|| unit(tail.as_bytes()));
        rest = &tail[escape.map_or(0, |(_, length)| length)..];
        Some((plain, escape))
    })
}

#[inline]
pub(crate) fn decode(escaped: &str) -> Cow<'_, str> {
    if !escaped.as_bytes().contains(&b'\\') {
        return Cow::Borrowed(escaped);
    }
    let mut text = String::with_capacity(escaped.len());
    push_decoded(&mut text, escaped);
    Cow::Owned(text)
}

pub(crate) fn push_decoded(out: &mut String, escaped: &str) {
    for (plain, escape) in pieces(escaped) {
        out.push_str(plain);
        if let Some((unit, _)) = escape {
            out.push(unit.unwrap_or(char::REPLACEMENT_CHARACTER));
        }
    }
}

pub(crate) fn has_lone_surrogate(escaped: &str) -> bool {
    pieces(escaped).any(|(_, escape)| matches!(escape, Some((Err(_), _))))
}

/// Respells escaped text with only the escapes that JSON needs. Lone surrogates stay escaped.
pub(crate) fn push_shortest(out: &mut String, escaped: &str) {
    for (plain, escape) in pieces(escaped) {
        out.push_str(plain);
        match escape {
            Some((Ok(c), _)) => push_char(out, c),
            Some((Err(surrogate), _)) => push_code(out, surrogate.into()),
            None => {}
        }
    }
}

/// Turns ascending, disjoint ranges of the decoded text into ranges of the escaped text.
pub(crate) fn spell_ranges(escaped: &str, ranges: &mut [Range<usize>]) {
    let mut offsets = ranges.iter_mut().flat_map(|r| [&mut r.start, &mut r.end]).peekable();
    let (mut decoded, mut spelled) = (0, 0);
    for (plain, escape) in pieces(escaped) {
        while let Some(offset) = offsets.next_if(|offset| **offset <= decoded + plain.len()) {
            *offset = spelled + offset.saturating_sub(decoded);
        }
        if offsets.peek().is_none() {
            return;
        }
        decoded += plain.len();
        spelled += plain.len();
        if let Some((unit, length)) = escape {
            decoded += unit.unwrap_or(char::REPLACEMENT_CHARACTER).len_utf8();
            spelled += length;
        }
    }
    offsets.for_each(|offset| *offset = spelled);
}

/// Appends `text` as the inside of a JSON string, with only the escapes that JSON needs.
pub fn push_escaped(out: &mut String, mut text: &str) {
    while let Some(at) = text.bytes().position(|b| b < b' ' || b == b'"' || b == b'\\') {
        out.push_str(&text[..at]);
        push_char(out, char::from(text.as_bytes()[at]));
        text = &text[at + 1..];
    }
    out.push_str(text);
}

/// Appends `text` as a JSON string, with only the escapes that JSON needs.
pub fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    push_escaped(out, text);
    out.push('"');
}

/// `text` as a JSON string.
pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(&mut out, text);
    out
}

fn push_char(out: &mut String, c: char) {
    match c {
        '"' => out.push_str("\\\""),
        '\\' => out.push_str("\\\\"),
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        '\u{8}' => out.push_str("\\b"),
        '\u{c}' => out.push_str("\\f"),
        ..' ' => push_code(out, c.into()),
        _ => out.push(c),
    }
}

fn push_code(out: &mut String, code: u32) {
    let _ = write!(out, "\\u{code:04x}");
}
