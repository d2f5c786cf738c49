//! A terminal's control sequences, such as `ESC [ 1 ; 32 m`, which colours what follows it.
//!
//! This is for the other jsonfit crates, and may change in any release.

use std::borrow::Cow;
use std::ops::Range;

/// The byte that starts a sequence.
pub const ESCAPE: u8 = 0x1B;

/// The length of the sequence that `bytes` start with, if they start with one.
///
/// After `ESC [` come parameters (`1;32`), rarely blanks or punctuation, and then one byte that
/// names the command (`m`).
pub fn sequence_length(bytes: &[u8]) -> Option<usize> {
    let rest = bytes.strip_prefix(&[ESCAPE, b'['])?;
    let parameters = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'?')).count();
    let marks = rest[parameters..].iter().take_while(|byte| matches!(byte, b' '..=b'/')).count();
    matches!(rest.get(parameters + marks)?, b'@'..=b'~').then_some(parameters + marks + 3)
}

/// The stretches of `text` before, between and after its sequences. Some may be empty.
pub fn between_sequences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let sequences = memchr::memchr_iter(ESCAPE, bytes)
        .filter_map(|at| Some(at..at + sequence_length(&bytes[at..])?));
    let all = sequences.chain(std::iter::once(text.len()..text.len()));
    all.scan(0, |from, sequence| Some(std::mem::replace(from, sequence.end)..sequence.start))
}

/// `text` without its sequences. An `ESC` that starts none stays.
pub fn without_controls(text: &str) -> Cow<'_, str> {
    if memchr::memchr(ESCAPE, text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    plain.extend(between_sequences(text).map(|range| &text[range]));
    Cow::Owned(plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_sequences_are_dropped() {
        for (text, plain) in [
            ("\x1b[1;31mé\x1b[0m\x1b[K!", "é!"),
            ("\x1b[200~pasted\x1b[2 q", "pasted"),
            ("\x1b\x1b[mé\x1b[é\x1b[3", "\x1bé\x1b[é\x1b[3"),
        ] {
            assert_eq!(without_controls(text), plain);
        }
    }
}
