//! Finds the ends of tokens, sixteen bytes at a time where they are long.

use std::ops::Range;

use wide::u8x16;

use super::Fault;
use crate::ErrorKind;
use crate::tape::Tag;

const LANES: usize = 16;

#[inline(always)]
fn vector(bytes: &[u8], at: usize) -> Option<u8x16> {
    Some(u8x16::from_array(*bytes.get(at..at + LANES)?.first_chunk()?))
}

#[inline(always)]
fn equal(vector: u8x16, byte: u8) -> u8x16 {
    vector.simd_eq(u8x16::splat(byte))
}

/// Whether `bytes` has, at `at`, the bytes that `known` has in `range`.
#[inline(always)]
pub(crate) fn matches(bytes: &[u8], at: usize, known: &[u8], range: Range<usize>) -> bool {
    let length = range.end - range.start;
    if length <= 2 * LANES
        && let Some(left) = bytes.get(at..at + 2 * LANES)
        && let Some(right) = known.get(range.start..range.start + 2 * LANES)
    {
        let same = |half| Some(vector(left, half)?.simd_eq(vector(right, half)?).to_bitmask());
        let same = same(0).unwrap_or(0) | same(LANES).unwrap_or(0) << LANES;
        return same.trailing_ones() as usize >= length;
    }
    bytes[at..].starts_with(&known[range])
}

/// The byte at `at`, or NUL past the end. No token starts with NUL.
#[inline(always)]
pub(super) fn peek(bytes: &[u8], at: usize) -> u8 {
    bytes.get(at).copied().unwrap_or(0)
}

#[inline(always)]
pub(crate) fn whitespace_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(next) = vector(bytes, at) {
        let blank =
            equal(next, b' ') | equal(next, b'\n') | equal(next, b'\r') | equal(next, b'\t');
        if blank.to_bitmask() != 0xFFFF {
            return at + blank.to_bitmask().trailing_ones() as usize;
        }
        at += LANES;
    }
    while matches!(peek(bytes, at), b' ' | b'\n' | b'\r' | b'\t') {
        at += 1;
    }
    at
}

/// The end of the comment that starts at `at`: `None` if none does, past the text if it is open.
pub(crate) fn comment_end(bytes: &[u8], at: usize) -> Option<usize> {
    let body = bytes.get(at + 2..)?;
    let length = match &bytes[at..at + 2] {
        b"//" => memchr::memchr2(b'\n', b'\r', body).unwrap_or(body.len()),
        b"/*" => memchr::memmem::find(body, b"*/").unwrap_or(body.len()) + 2,
        _ => return None,
    };
    Some(at + 2 + length)
}

/// The first quote, backslash or control character from `at` on.
#[inline(always)]
fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(next) = vector(bytes, at) {
        let control = next.min(u8x16::splat(b' ' - 1)).simd_eq(next);
        let found = (equal(next, b'"') | equal(next, b'\\') | control).to_bitmask();
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += LANES;
    }
    while !matches!(peek(bytes, at), b'"' | b'\\' | ..b' ') {
        at += 1;
    }
    at
}

/// Reads the string whose opening quote is at `start`, and gives the offset past its closing one.
#[inline(always)]
pub(crate) fn string(bytes: &[u8], start: usize) -> Result<(Tag, usize), Fault> {
    let at = plain_end(bytes, start + 1);
    if peek(bytes, at) == b'"' { Ok((Tag::String, at + 1)) } else { escaped_string(bytes, at) }
}

fn escaped_string(bytes: &[u8], mut at: usize) -> Result<(Tag, usize), Fault> {
    loop {
        at += match bytes[at..] {
            [b'"', ..] => return Ok((Tag::EscapedString, at + 1)),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(u8::is_ascii_hexdigit) => 6,
            [b'\\', b'u', ref digits @ ..] if digits.iter().all(u8::is_ascii_hexdigit) => break,
            [] | [b'\\'] | [b'\n'] | [b'\r', b'\n'] => break,
            [b'\\', ..] => return Err(Fault::At(ErrorKind::Escape, at)),
            _ => return Err(Fault::At(ErrorKind::ControlCharacter, at)),
        };
        at = plain_end(bytes, at);
    }
    Err(Fault::At(ErrorKind::CutOff, bytes.len()))
}

/// Reads the number that starts at `start`, and gives the offset past it.
#[inline(always)]
pub(super) fn number(bytes: &[u8], start: usize) -> Result<(Tag, usize), Fault> {
    let digits = |from: usize| {
        let mut at = from;
        while peek(bytes, at).is_ascii_digit() {
            at += 1;
        }
        if at > from { Ok(at) } else { Err(Fault::At(ErrorKind::Number, at)) }
    };
    let first = start + usize::from(peek(bytes, start) == b'-');
    let whole = digits(first)?;
    if bytes[first] == b'0' && whole > first + 1 {
        return Err(Fault::At(ErrorKind::Number, start));
    }
    let mut at = whole;
    if peek(bytes, at) == b'.' {
        at = digits(at + 1)?;
    }
    if matches!(peek(bytes, at), b'e' | b'E') {
        at = digits(at + 1 + usize::from(matches!(peek(bytes, at + 1), b'+' | b'-')))?;
    }
    Ok((if at == whole { Tag::Integer } else { Tag::Decimal }, at))
}

/// Whether JSON spells a number so. It has no `007`, `+1` or `.5`.
pub fn is_number(text: &str) -> bool {
    number(text.as_bytes(), 0).is_ok_and(|(_, end)| end == text.len())
}

/// Reads the `true`, `false`, `null` or non-finite number at `start`.
#[inline(always)]
pub(super) fn literal(bytes: &[u8], start: usize) -> Option<(Tag, usize)> {
    let (tag, length) = match bytes.get(start..)? {
        [b'n', b'u', b'l', b'l', ..] => (Tag::Null, 4),
        [b't', b'r', b'u', b'e', ..] => (Tag::True, 4),
        [b'f', b'a', b'l', b's', b'e', ..] => (Tag::False, 5),
        rest => {
            let words = ["NaN", "Infinity", "-Infinity"];
            (Tag::NonFinite, words.iter().find(|word| rest.starts_with(word.as_bytes()))?.len())
        }
    };
    Some((tag, start + length))
}

/// The start and end of the first string from `at` on, in checked text between two values.
pub(crate) fn next_key(bytes: &[u8], mut at: usize) -> (usize, usize) {
    while at < bytes.len() && bytes[at] != b'"' {
        at = comment_end(bytes, at).unwrap_or(at + 1);
    }
    (at, string(bytes, at).map_or(at, |(_, end)| end))
}
