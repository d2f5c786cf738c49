//! Guesses a text's tokens from its bytes, many times faster than counting them.

/// A longer text is judged by its start.
const JUDGED_BYTES: usize = 1024;

/// About how many tokens `text` takes. It steers choices, and never proves that anything fits.
///
/// It follows how tokenizers split: a word is one token and a long one a little more, digits go
/// three to a token, and one space or mark joins the word after it.
pub fn rough_tokens(text: &str) -> f32 {
    let start = &text.as_bytes()[..text.len().min(JUDGED_BYTES)];
    let (mut tokens, mut before, mut run) = (0.0, b'\n', 0);
    for &byte in start {
        let goes_on = match byte {
            b'a'..=b'z' => before.is_ascii_alphabetic(),
            b'A'..=b'Z' => before.is_ascii_uppercase(),
            b'0'..=b'9' => before.is_ascii_digit(),
            _ => before == byte,
        };
        run = if goes_on { run + 1 } else { 0 };
        tokens += match (byte, run) {
            (b'a'..=b'z' | b'A'..=b'Z', 0) if before.is_ascii_punctuation() => 0.35,
            (b'a'..=b'z' | b'A'..=b'Z', 0) => 1.0,
            (b'a'..=b'z', ..6) => 0.04,
            (b'a'..=b'z', _) => 0.12,
            (b'A'..=b'Z', _) => 0.2,
            (b'0'..=b'9', _) if run == 0 && before == b' ' => 2.0,
            (b'0'..=b'9', _) => f32::from(run % 3 == 0),
            (b' ', 0) => 0.0,
            (0x80.., _) => 0.25,
            (_, 0) if before.is_ascii_punctuation() => 0.4,
            (_, 0 | 1) => 0.95,
            _ => 0.06,
        };
        before = byte;
    }
    tokens * text.len() as f32 / start.len().max(1) as f32
}
