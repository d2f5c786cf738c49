//! Backslash, percent and HTML escapes, and the control sequences of a terminal.

use std::ops::Range;

use jsonfit_core::terminal::{ESCAPE, sequence_length};

use super::layer::Layer;

/// How far from an anchor escapes are taken off, at the least.
pub(super) const REACH: usize = 1024;

/// A stretch with one level of escapes taken off, if it has any. Only escapes of ASCII count,
/// since every anchor is ASCII.
pub(super) fn unescaped(text: &str, stretch: Range<usize>) -> Option<Layer<'_>> {
    let mut layer = Layer::new(text, stretch.start);
    for offset in memchr::memchr3_iter(b'\\', b'%', b'&', &text.as_bytes()[stretch.clone()]) {
        let at = stretch.start + offset;
        if at >= layer.copied()
            && let Some((byte, length)) = escape(&text[at..stretch.end])
        {
            layer.replace(at..at + length, char::from(byte).encode_utf8(&mut [0; 4]));
        }
    }
    layer.if_changed(stretch)
}

/// `text` as a terminal shows it, if it has control sequences.
pub(super) fn as_shown(text: &str) -> Option<Layer<'_>> {
    let mut starts = memchr::memchr_iter(ESCAPE, text.as_bytes()).peekable();
    let mut layer = starts.peek().map(|_| Layer::new(text, 0))?;
    layer.text.reserve(text.len());
    for at in starts {
        let bytes = &text.as_bytes()[at..];
        // `ESC ( B` picks a character set. `tput` prints it when it resets the colours.
        let picks_set = matches!(bytes, [_, b'(', set, ..] if set.is_ascii_alphanumeric());
        let Some(length) = sequence_length(bytes).or(picks_set.then_some(3)) else { continue };
        // A sequence that was cut short, as in `ESC[3 token=…`, must not take the next word's `t`.
        if bytes[2..length].iter().any(|byte| matches!(byte, b' '..=b'/')) {
            continue;
        }
        // One that moves the cursor parts two words: its last byte becomes a blank.
        let is_move = !picks_set && (b'A'..=b'H').contains(&bytes[length - 1]);
        let end = at + length;
        layer.replace(at..end - usize::from(is_move), "");
        if is_move {
            layer.replace(end - 1..end, " ");
        }
    }
    layer.if_changed(0..text.len())
}

/// Whether an escape is close enough to the anchor at `at` to change what its rule reads.
pub(super) fn is_near(text: &str, at: usize) -> bool {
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
        [b'\\', b'0', b'3', b'3', ..] => Some((ESCAPE, 4)),
        [b'\\', b'e', b'[', ..] => Some((ESCAPE, 2)),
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
