//! A text made from another by replacing stretches, with the way back to the other's offsets.

use std::ops::Range;

use super::Part;
use crate::REDACTED;

pub(super) struct Layer {
    pub(super) text: String,
    /// After each replacement, the offset in this text and the one in the original.
    seams: Vec<(usize, usize)>,
}

impl Layer {
    /// `original` with the marker in the place of each part.
    pub(super) fn replaced(original: &str, parts: &[Part]) -> Layer {
        let mut layer = Layer::with_capacity(original.len());
        for part in parts {
            layer.copy(original, part.range.start);
            layer.text.push_str(REDACTED);
            layer.seams.push((layer.text.len(), part.range.end));
        }
        layer.copy(original, original.len());
        layer
    }

    /// A stretch with one level of backslash, percent and HTML escapes taken off, if it has any.
    /// Only escapes of ASCII count, since every anchor is ASCII.
    fn unescaped(text: &str, stretch: Range<usize>) -> Option<Layer> {
        let original = &text[..stretch.end];
        let starts = memchr::memchr3_iter(b'\\', b'%', b'&', &text.as_bytes()[stretch.clone()]);
        let starts = starts.map(|offset| stretch.start + offset);
        let mut escapes = starts.filter_map(|at| Some((at, escape(&original[at..])?))).peekable();
        escapes.peek()?;
        let mut layer = Layer::with_capacity(stretch.len());
        layer.seams.push((0, stretch.start));
        for (at, (byte, length)) in escapes {
            if at >= layer.copied() {
                layer.copy(original, at);
                layer.text.push(char::from(byte));
                layer.seams.push((layer.text.len(), at + length));
            }
        }
        layer.copy(original, original.len());
        Some(layer)
    }

    /// The same part, in the original.
    pub(super) fn lift(&self, part: Part) -> Part {
        Part { range: self.offset(part.range.start)..self.offset(part.range.end), ..part }
    }

    /// An offset inside a replacement stays inside what was replaced.
    fn offset(&self, at: usize) -> usize {
        let next = self.seams.partition_point(|&(here, _)| here <= at);
        let (here, there) = next.checked_sub(1).map_or((0, 0), |last| self.seams[last]);
        (there + at - here).min(self.seams.get(next).map_or(usize::MAX, |seam| seam.1))
    }

    fn with_capacity(bytes: usize) -> Layer {
        Layer { text: String::with_capacity(bytes), seams: Vec::new() }
    }

    fn copied(&self) -> usize {
        self.seams.last().map_or(0, |seam| seam.1)
    }

    fn copy(&mut self, original: &str, end: usize) {
        self.text.push_str(&original[self.copied()..end]);
    }
}

/// The lines around each anchor that has an escape near it, ascending and apart. The rest of a
/// long text needs no second search.
#[derive(Default)]
pub(super) struct EscapedStretches(Vec<Range<usize>>);

impl EscapedStretches {
    /// The least that a stretch has on each side of an anchor. It goes on to the ends of its lines.
    const MARGIN: usize = 1024;

    pub(super) fn whole(text: &str) -> Self {
        EscapedStretches(std::iter::once(0..text.len()).collect())
    }

    pub(super) fn note_anchor(&mut self, text: &str, at: usize) {
        let (bytes, covered) = (text.as_bytes(), self.0.last().map_or(0, |last| last.end));
        let least = at.saturating_sub(Self::MARGIN)..text.len().min(at + Self::MARGIN);
        if least.end <= covered || !has_escape_near(text, at) {
            return;
        }
        let line_start = memchr::memrchr(b'\n', &bytes[covered..least.start.max(covered)]);
        let line_end = memchr::memchr(b'\n', &bytes[least.end..]);
        let end = line_end.map_or(text.len(), |offset| least.end + offset);
        match (line_start, self.0.last_mut()) {
            (None, Some(last)) => last.end = end,
            _ => self.0.push(line_start.map_or(0, |offset| covered + offset + 1)..end),
        }
    }

    pub(super) fn layers(self, text: &str) -> impl Iterator<Item = Layer> {
        self.0.into_iter().filter_map(|stretch| Layer::unescaped(text, stretch))
    }
}

/// Whether an escape is close enough to the anchor at `at` to change what its rule reads.
fn has_escape_near(text: &str, at: usize) -> bool {
    let near = at.saturating_sub(12)..text.len().min(at + 64);
    let mut starts = memchr::memchr3_iter(b'\\', b'%', b'&', &text.as_bytes()[near.clone()]);
    starts.any(|offset| escape(&text[near.start + offset..]).is_some())
}

/// The byte that the escape at the start of `text` stands for, and the escape's length.
fn escape(text: &str) -> Option<(u8, usize)> {
    const ENTITIES: &[(&str, u8)] = &[
        ("&amp;", b'&'),
        ("&quot;", b'"'),
        ("&#34;", b'"'),
        ("&#39;", b'\''),
        ("&#x27;", b'\''),
        ("&lt;", b'<'),
        ("&gt;", b'>'),
    ];
    let hex = |at: usize| {
        let digits = text.get(at..at + 2).filter(|digits| !digits.starts_with('+'))?;
        Some((u8::from_str_radix(digits, 16).ok().filter(u8::is_ascii)?, at + 2))
    };
    match text.as_bytes() {
        [b'%', ..] => hex(1),
        [b'\\', b'u', b'0', b'0', ..] => hex(4),
        [b'\\', b'x', ..] => hex(2),
        [b'\\', b'n', ..] => Some((b'\n', 2)),
        [b'\\', b'r', ..] => Some((b'\r', 2)),
        [b'\\', b't', ..] => Some((b'\t', 2)),
        [b'\\', byte @ (b'\\' | b'"' | b'\'' | b'/'), ..] => Some((*byte, 2)),
        [b'&', ..] => {
            let (entity, byte) = ENTITIES.iter().find(|(entity, _)| text.starts_with(entity))?;
            Some((*byte, entity.len()))
        }
        _ => None,
    }
}
