//! A terminal's control sequences, such as `ESC [ 1 ; 32 m`.

use std::borrow::Cow;
use std::ops::Range;

pub(super) const ESCAPE: u8 = 0x1b;

/// The length of the sequence that `bytes` starts with, if it starts with one.
pub(super) fn colour_length(bytes: &[u8]) -> Option<usize> {
    let rest = bytes.strip_prefix(&[ESCAPE, b'['])?;
    let parameters = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'?')).count();
    rest.get(parameters)?.is_ascii_alphabetic().then_some(parameters + 3)
}

/// The stretches of `text` between its sequences.
pub(super) fn uncoloured(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let colours = memchr::memchr_iter(ESCAPE, bytes)
        .filter_map(|at| Some(at..at + colour_length(&bytes[at..])?));
    let all = colours.chain(std::iter::once(text.len()..text.len()));
    all.scan(0, |from, colour| Some(std::mem::replace(from, colour.end)..colour.start))
}

pub(crate) fn without_colours(text: &str) -> Cow<'_, str> {
    if text.as_bytes().contains(&ESCAPE) {
        uncoloured(text).map(|range| &text[range]).collect()
    } else {
        text.into()
    }
}
