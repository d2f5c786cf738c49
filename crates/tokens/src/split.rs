//! Splits text into pieces, which no token spans.
//!
//! Each function gives the end of the piece that starts at `at`, as the encoding's regular
//! expression would match it. The comments quote the branch that the code stands for.

use crate::class::{Character, run};
use crate::layout::classes::{LETTER, LOWER, NEWLINE, NUMBER, PREFIX, SPACE, SYMBOL, UPPER};

pub(crate) fn o200k(text: &str, at: usize) -> usize {
    let first = Character::at(text, at);
    if first.is(UPPER | LOWER) {
        return cased_word(text, at);
    }
    if first.is(NUMBER) {
        return number(text, first);
    }
    let second = Character::at(text, first.end);
    if second.is(UPPER | LOWER) && first.is(PREFIX) {
        cased_word(text, first.end)
    } else if first.is(SYMBOL) || (second.is(SYMBOL) && text.as_bytes()[at] == b' ') {
        // ` ?SYMBOL+[\r\n/]*`
        skip(text, run(text, first.end, SYMBOL), |byte| matches!(byte, b'\r' | b'\n' | b'/'))
    } else {
        whitespace(text, at, run(text, first.end, SPACE))
    }
}

pub(crate) fn cl100k(text: &str, at: usize) -> usize {
    let first = Character::at(text, at);
    if first.is(LETTER) {
        return run(text, first.end, LETTER);
    }
    if first.is(NUMBER) {
        return number(text, first);
    }
    let second = Character::at(text, first.end);
    if second.is(LETTER) && first.is(PREFIX) {
        // `CONTRACTION|PREFIX?LETTER+`
        contraction(text, at).unwrap_or_else(|| run(text, second.end, LETTER))
    } else if first.is(SYMBOL) || (second.is(SYMBOL) && text.as_bytes()[at] == b' ') {
        // ` ?SYMBOL+[\r\n]*`
        skip(text, run(text, first.end, SYMBOL), |byte| matches!(byte, b'\r' | b'\n'))
    } else {
        // `\s+$` comes before the other branches for whitespace.
        let end = run(text, first.end, SPACE);
        if end == text.len() { end } else { whitespace(text, at, end) }
    }
}

/// `(UPPER*LOWER+|UPPER+LOWER*)CONTRACTION?`. Marks and letters without case are in both classes.
#[inline(always)]
fn cased_word(text: &str, at: usize) -> usize {
    let mut last_lower = None;
    let mut end = at;
    let mut next = Character::at(text, at);
    while next.is(UPPER) {
        end = next.end;
        if next.is(LOWER) {
            last_lower = Some(end);
        }
        next = Character::at(text, end);
    }
    let end = if next.is(LOWER) { run(text, next.end, LOWER) } else { last_lower.unwrap_or(end) };
    contraction(text, end).unwrap_or(end)
}

/// `(?i:'s|'t|'re|'ve|'m|'ll|'d)`
#[inline(always)]
fn contraction(text: &str, at: usize) -> Option<usize> {
    match text.as_bytes()[at..].strip_prefix(b"'")? {
        [b's' | b'S' | b't' | b'T' | b'm' | b'M' | b'd' | b'D', ..] => Some(at + 2),
        [b'r' | b'R' | b'v' | b'V', b'e' | b'E', ..] | [b'l' | b'L', b'l' | b'L', ..] => {
            Some(at + 3)
        }
        // Unicode folds the long s to `s`.
        rest => rest.starts_with("ſ".as_bytes()).then_some(at + 3),
    }
}

/// `NUMBER{1,3}`
#[inline(always)]
fn number(text: &str, first: Character) -> usize {
    let second = Character::at(text, first.end);
    if !second.is(NUMBER) {
        return first.end;
    }
    let third = Character::at(text, second.end);
    if third.is(NUMBER) { third.end } else { second.end }
}

/// `\s*NEWLINE|\s+(?!\S)|\s`, for the run of whitespace from `at` to `end`.
fn whitespace(text: &str, at: usize, end: usize) -> usize {
    let mut offsets = text[at..end].char_indices().rev().map(|(offset, _)| at + offset);
    if let Some(newline) = offsets.clone().find(|&at| Character::at(text, at).is(NEWLINE)) {
        return newline + 1;
    }
    offsets.next().filter(|&last| last > at && end < text.len()).unwrap_or(end)
}

#[inline(always)]
fn skip(text: &str, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    at + text.as_bytes()[at..].iter().take_while(|&&byte| wanted(byte)).count()
}
