//! A place in a text, and the small steps that rules take from it.

use std::ops::Range;

/// Every step stops at an ASCII byte or at an end, so a cursor is always between characters.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub(super) text: &'t str,
    pub(super) at: usize,
}

impl<'t> Cursor<'t> {
    pub(super) fn new(text: &'t str, at: usize) -> Self {
        Cursor { text, at }
    }

    pub(super) fn to(self, at: usize) -> Self {
        Cursor { at, ..self }
    }

    pub(super) fn rest(self) -> &'t str {
        &self.text[self.at..]
    }

    /// The next byte. Both ends of the text read as line breaks.
    pub(super) fn peek(self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(b'\n')
    }

    pub(super) fn before(self) -> u8 {
        self.text.as_bytes()[..self.at].last().copied().unwrap_or(b'\n')
    }

    /// Past `literal`, if that is next.
    pub(super) fn after(self, literal: &str) -> Option<Self> {
        self.rest().starts_with(literal).then(|| self.to(self.at + literal.len()))
    }

    /// Past the next byte if it is one of `bytes`.
    pub(super) fn skip_one(self, bytes: &[u8]) -> Self {
        self.to(self.at + usize::from(self.at < self.text.len() && bytes.contains(&self.peek())))
    }

    pub(super) fn skip(self, test: impl Fn(u8) -> bool) -> Self {
        self.skip_at_most(usize::MAX, test)
    }

    pub(super) fn skip_at_most(self, limit: usize, test: impl Fn(u8) -> bool) -> Self {
        let length = self.rest().bytes().take(limit).take_while(|&byte| test(byte)).count();
        self.to(self.text.floor_char_boundary(self.at + length))
    }

    pub(super) fn back_at_most(self, limit: usize, test: impl Fn(u8) -> bool) -> Self {
        let bytes = self.text[..self.at].bytes().rev();
        let length = bytes.take(limit).take_while(|&byte| test(byte)).count();
        self.to(self.text.ceil_char_boundary(self.at - length))
    }

    pub(super) fn skip_blanks(self) -> Self {
        self.skip(is_blank)
    }

    pub(super) fn line_end(self) -> Self {
        self.skip(|byte| !is_break(byte))
    }

    /// The text from here to `end`.
    pub(super) fn until(self, end: Self) -> &'t str {
        &self.text[self.at..end.at]
    }

    /// The inside of the quotes that open here. Unclosed, they run to the end of the line.
    pub(super) fn quoted(self) -> Option<Range<usize>> {
        let quote = Some(self.peek()).filter(|&byte| is_quote(byte))?;
        let mut is_escaped = false;
        let length = self.rest().bytes().skip(1).position(|byte| {
            let closes = is_break(byte) || byte == quote && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        Some(self.at + 1..length.map_or(self.text.len(), |length| self.at + 1 + length))
    }
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub(super) fn is_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub(super) fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}
