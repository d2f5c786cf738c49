//! Respells data as JSON: JSON that is cut off, and what Python, JavaScript and Ruby print.

use super::cursor::{Cursor, is_break, is_name_byte, is_quote};
use super::layer::Layer;
use crate::values::is_digits;

/// Source code is full of brackets, so one that JSON does not explain must be this near to a sign.
const REACH: usize = 4096;
/// The most that is skipped as a call or another expression.
const MAX_EXPRESSION: usize = 256;

/// Whether the bracket at `start` opens data that could go on to `sign`.
pub(super) fn may_reach(text: &str, start: usize, sign: usize) -> bool {
    let bracket = Cursor::new(text, start);
    let first = after_space(bracket.to(start + 1));
    match bracket.peek() {
        b'{' if first.peek() == b'"' => true,
        _ if sign - start > REACH => false,
        b'{' => key_end(first).is_some(),
        _ => is_quote(first.skip_one(b"([{").peek()) && !is_name_byte(bracket.before()),
    }
}

/// The object or array at `start` as JSON, and where it ends. Where the text stops being data, all
/// that is open is closed. An expression becomes `null`.
pub(super) fn as_json(text: &str, start: usize) -> (Layer<'_>, usize) {
    let json = Layer::new(text, start);
    let mut speller = Speller { json, at: Cursor::new(text, start), closers: Vec::new() };
    let mut is_first = speller.value();
    while let Some(&closer) = speller.closers.last() {
        let comma = after_space(speller.at);
        let next = after_space(comma.skip_one(b","));
        if b"}])".contains(&next.peek()) {
            speller.put(next.to(next.at + 1), closer);
            speller.closers.pop();
            is_first = false;
            continue;
        }
        let is_parted = is_first || comma.peek() == b',' || closer == "}";
        let key = if closer == "}" { key_end(next) } else { Some((next, next)) };
        let Some((key_end, value)) = key.filter(|_| is_parted && !next.rest().is_empty()) else {
            break;
        };
        speller.put(next, if is_first { "" } else { "," });
        if closer == "}" {
            speller.key(key_end);
            speller.put(value, ":");
        }
        is_first = speller.value();
    }
    let Speller { mut json, at, closers } = speller;
    json.replace(at.at..at.at, &closers.into_iter().rev().collect::<String>());
    (json, at.at)
}

struct Speller<'t> {
    json: Layer<'t>,
    at: Cursor<'t>,
    /// What would close the open containers, outermost first.
    closers: Vec<&'static str>,
}

impl<'t> Speller<'t> {
    /// Moves on to `end`, with `json` in the place of what is passed.
    fn put(&mut self, end: Cursor<'t>, json: &str) {
        if self.at.until(end) != json {
            self.json.replace(self.at.at..end.at, json);
        }
        self.at = end;
    }

    fn put_for_byte(&mut self, json: &str) {
        self.put(self.at.to(self.at.at + 1), json);
    }

    fn key(&mut self, end: Cursor<'t>) {
        if is_quote(self.at.peek()) {
            return self.string();
        }
        self.put(self.at.skip_one(b":"), "\"");
        self.at = end;
        self.put(end, "\"");
    }

    /// Says whether the value is a container, which is left open.
    fn value(&mut self) -> bool {
        let prefixed = self.at.skip_one(b"bu");
        let (opener, closer) = match self.at.peek() {
            b'{' => ("{", "}"),
            b'[' | b'(' => ("[", "]"),
            _ if is_quote(prefixed.peek()) => {
                self.put(prefixed, "");
                self.string();
                return false;
            }
            _ => {
                let end = expression_end(self.at);
                self.put(end, scalar(self.at.until(end).trim_end()));
                return false;
            }
        };
        self.put_for_byte(opener);
        self.closers.push(closer);
        true
    }

    fn string(&mut self) {
        let quote = self.at.peek();
        self.put_for_byte("\"");
        loop {
            self.at = self.at.skip(|byte| byte >= b' ' && ![quote, b'"', b'\\'].contains(&byte));
            match self.at.rest().as_bytes() {
                [] | [b'\n' | b'\r', ..] => return self.put(self.at, "\""),
                [byte, ..] if *byte == quote => return self.put_for_byte("\""),
                [b'"', ..] => self.put_for_byte("\\\""),
                [b'\\', b'\'', ..] => self.put(self.at.to(self.at.at + 2), "'"),
                [b'\\', byte, ..] if b"\"\\/bfnrt".contains(byte) => self.at.at += 2,
                [b'\\', b'u', a, b, c, d, ..]
                    if [a, b, c, d].iter().all(|it| it.is_ascii_hexdigit()) =>
                {
                    self.at.at += 6;
                }
                [b'\\', ..] => self.put_for_byte("\\\\"),
                _ => self.put_for_byte(" "),
            }
        }
    }
}

/// The end of the key at `start`, and the start of its value.
fn key_end(start: Cursor<'_>) -> Option<(Cursor<'_>, Cursor<'_>)> {
    let end = match start.quoted() {
        Some(inside) => start.to(inside.end).skip_one(&[start.peek()]),
        None => start.skip_one(b":").skip_at_most(96, is_name_byte),
    };
    let sign = after_space(end);
    let value = ["=>", ":", "= "].iter().find_map(|it| sign.after(it))?;
    (end.at > start.at).then(|| (end, after_space(value)))
}

/// It is past `start` unless a delimiter or the end of the text is there.
fn expression_end(start: Cursor<'_>) -> Cursor<'_> {
    let mut depth = 0_usize;
    let is_last = |byte: u8| {
        let is_closer = b"}])".contains(&byte);
        let is_last = is_break(byte) || depth == 0 && (is_closer || b",{".contains(&byte));
        depth = (depth + usize::from(b"{[(".contains(&byte))).saturating_sub(is_closer.into());
        is_last
    };
    let length = start.rest().bytes().take(MAX_EXPRESSION).position(is_last);
    start.to(start.text.floor_char_boundary(start.at + length.unwrap_or(MAX_EXPRESSION)))
}

/// The rules make nothing of a fraction, so only integers are kept.
fn scalar(word: &str) -> &str {
    let digits = word.strip_prefix('-').unwrap_or(word);
    match word {
        "true" | "True" => "true",
        "false" | "False" => "false",
        _ if is_digits(digits) && (digits.len() == 1 || !digits.starts_with('0')) => word,
        _ => "null",
    }
}

fn after_space(from: Cursor<'_>) -> Cursor<'_> {
    from.skip(|byte| byte.is_ascii_whitespace())
}
