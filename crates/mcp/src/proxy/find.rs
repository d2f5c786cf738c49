//! Finds what may be JSON in a text: all of it, a code fence's body, or a stretch amid prose.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3, memmem};

const WORDS: [&[u8]; 5] = [b"true", b"false", b"null", b"NaN", b"Infinity"];

/// The stretches of `text` that are JSON's tokens between balanced brackets. Those with only
/// white space between them are one, as in JSON Lines. Only a reader can tell that one is JSON.
///
/// The search never goes back, so its time is linear whatever the text.
pub(super) fn candidates(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut found = Vec::<Range<usize>>::new();
    let mut at = 0;
    while let Some(start) = memchr2(b'{', b'[', &bytes[at..]).map(|skipped| at + skipped) {
        let closed = close(bytes, start);
        let (Ok(end) | Err(end)) = closed;
        match found.last_mut() {
            _ if closed.is_err() => {}
            Some(last) if last.end == at && text[at..start].trim_ascii().is_empty() => {
                last.end = end;
            }
            _ => found.push(start..end),
        }
        at = end;
    }
    found
}

/// The end of the container that opens at `at`, or else where it stops looking like JSON.
fn close(bytes: &[u8], mut at: usize) -> Result<usize, usize> {
    let mut depth = 0_usize;
    loop {
        let rest = &bytes[at..];
        let length = match rest {
            [b'{' | b'[', ..] => {
                depth += 1;
                Ok(1)
            }
            [b'}' | b']', ..] if depth == 1 => return Ok(at + 1),
            [b'}' | b']', ..] => {
                depth -= 1;
                Ok(1)
            }
            [b'"', ..] => string_length(rest),
            [b'/', b'/', ..] => memchr(b'\n', rest).ok_or(rest.len()),
            [b'/', b'*', body @ ..] => memmem::find(body, b"*/").map(|n| n + 4).ok_or(rest.len()),
            [b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E' | b',' | b':', ..] => Ok(1),
            [space, ..] if space.is_ascii_whitespace() => Ok(1),
            _ => WORDS.iter().find(|word| rest.starts_with(word)).map(|word| word.len()).ok_or(0),
        };
        at += length.map_err(|scanned| at + scanned)?;
    }
}

/// The length of the string that `bytes` starts with, or else of its unclosed line.
fn string_length(bytes: &[u8]) -> Result<usize, usize> {
    let mut at = 1;
    loop {
        let next = bytes.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest));
        at += next.ok_or(bytes.len())?;
        match bytes[at] {
            b'"' => return Ok(at + 1),
            b'\n' => return Err(at),
            _ => at += 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_json_wherever_it_stands() {
        let table: [(&str, &[&str]); 11] = [
            (" {\"a\":1}\n", &["{\"a\":1}"]),
            ("Found 2:\n[1,\n 2]\nDone.", &["[1,\n 2]"]),
            ("```json\n{\"a\":\"}```\\\"\"}\n```", &["{\"a\":\"}```\\\"\"}"]),
            ("rows\n{\"a\":1}\n{\"a\":2}\nend [3]", &["{\"a\":1}\n{\"a\":2}", "[3]"]),
            ("[INFO] ก {\"a\":-Infinity}", &["{\"a\":-Infinity}"]),
            ("{ // why }\n \"a\": /* ] */ 1, }", &["{ // why }\n \"a\": /* ] */ 1, }"]),
            ("[\"unclosed\n[1]", &["[1]"]),
            ("[1] [ก [2]", &["[1]", "[2]"]),
            ("{\"cut\":[{\"a\":1},{\"a\"", &[]),
            ("[\"\\", &[]),
            ("fn main() { run() }", &[]),
        ];
        for (text, expected) in table {
            let found: Vec<_> = candidates(text).into_iter().map(|range| &text[range]).collect();
            assert_eq!(found, expected, "in {text:?}");
        }
    }

    #[test]
    fn gets_through_a_million_openings() {
        for opening in ["[", "[\"", "[/*", "[//", "{x"] {
            assert!(candidates(&opening.repeat(1_000_000)).is_empty());
        }
    }
}
