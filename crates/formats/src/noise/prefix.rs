//! What a tool puts before each line: `web-1 | `, a time, a line number.

use jsonfit_core::terminal::sequence_length;

/// How much of `line` is like `prefix`, the text before the JSON on its first line. The two may
/// differ in their numbers, their padding and their colours, and the likeness ends with a word.
///
/// After `12:00:01 result: {`, the line `12:00:02   "a": 1` has the prefix `12:00:02   `.
pub(super) fn shared_length(prefix: &str, line: &str) -> usize {
    let (mut prefix, mut rest) = (prefix.as_bytes(), line.as_bytes());
    let mut shared = 0;
    loop {
        (prefix, rest) = (after_colours(prefix), after_colours(rest));
        let (Some(wanted), Some(found)) = (prefix.first(), rest.first()) else { break };
        let run =
            |bytes: &[u8], is_in: fn(&u8) -> bool| bytes.iter().copied().take_while(is_in).count();
        let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
        let lengths = match (wanted, found) {
            (b'0'..=b'9', b'0'..=b'9') => {
                (run(prefix, u8::is_ascii_digit), run(rest, u8::is_ascii_digit))
            }
            (b' ' | b'\t', b' ' | b'\t') => (run(prefix, is_blank), run(rest, is_blank)),
            // An empty line may have lost the blank after its prefix.
            (b' ' | b'\t', b'\r' | b'\n') => return line.len() - rest.len(),
            _ if wanted == found => (1, 1),
            _ => break,
        };
        (prefix, rest) = (&prefix[lengths.0..], &rest[lengths.1..]);
        if is_blank(wanted) || after_colours(prefix).is_empty() {
            shared = line.len() - rest.len();
        }
    }
    shared
}

fn after_colours(mut bytes: &[u8]) -> &[u8] {
    while let Some(length) = sequence_length(bytes) {
        bytes = &bytes[length..];
    }
    bytes
}
