//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::UTF_8;

/// How much of its start decides whether a text is binary.
const SAMPLE_BYTES: usize = 8 << 10;
/// Compressed data has one control character in ten bytes, and text has next to none.
const BYTES_PER_CONTROL: usize = 20;
/// A short line with a stray control character or two is still text.
const LEAST_CONTROLS: usize = 4;

/// The text in `bytes`, and whether any of them had to be replaced by U+FFFD.
///
/// UTF-8 is kept as it is, uncopied, with its byte-order mark. UTF-16 needs such a mark.
pub fn decode(bytes: Cow<'_, [u8]>) -> (Cow<'_, str>, bool) {
    let other = match bytes {
        Cow::Borrowed(bytes) => match str::from_utf8(bytes) {
            Ok(text) => return (text.into(), false),
            Err(_) => Cow::Borrowed(bytes),
        },
        Cow::Owned(bytes) => match String::from_utf8(bytes) {
            Ok(text) => return (text.into(), false),
            Err(other) => Cow::Owned(other.into_bytes()),
        },
    };
    let (text, _, is_lossy) = UTF_8.decode(&other);
    (text.into_owned().into(), is_lossy)
}

/// Whether a decoded text is really binary data, such as an image or an archive.
pub fn is_binary(text: &str) -> bool {
    let sample: Vec<char> = text.chars().take(SAMPLE_BYTES).collect();
    // A NUL that ends a word parts a list, as in the output of `find -print0`.
    let ends_word = |at: usize| at >= 2 && sample[at - 2..at].iter().all(|c| !c.is_control());
    let is_control = |&(at, c): &(usize, &char)| match c {
        '\0' => !ends_word(at),
        '\x07'..='\r' | '\x1b' => false,
        _ => *c < ' ',
    };
    let controls = sample.iter().enumerate().filter(is_control).count();
    controls >= LEAST_CONTROLS && controls * BYTES_PER_CONTROL >= sample.len()
}
