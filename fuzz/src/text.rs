//! Keys and texts, made of words that some rule looks for.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::secret;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "id", "name", "status", "state", "error", "level", "message", "ok", "exit_code", "ms", "count",
    "type", "kind", "items", "data", "value", "labels", "url", "created_at", "log", "next_cursor",
    "conditions", "reason", "title", "password", "token", "key", "headers", "env", "a", "b",
];

#[rustfmt::skip]
const ODD_KEYS: &[&str] = &[
    "$fit", "$skip", "$more", "$cut", "$cols", "$rows", "$each", "$same", "$json", "$num", "$$skip",
    "ref", "shared", "", "*", "0", "it's", "a.b", "a\\b", "a\"b", "a\nb", "ก", "…", "[REDACTED]",
];

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "ok", "failed", "error", "ERROR", "warn", "Running", "True", "False", "null", "503", "7", "007",
    "1e3", "disk full", "timed out", "why", "slowest", "how many", " ", " ", "\n", "\r\n", "\t",
    "the quick brown fox jumps over the lazy dog. ", "2024-01-31", "2024-01-31T09:30:00Z",
    "https://example.com/a/b?page=2", "123e4567-e89b-12d3-a456-426614174000", "é", "กขค", "日本語",
    "👩‍💻", "İß", "'s", "'LL", "\u{0}", "\u{a0}", "\u{2028}", "\u{f8ff}",
    // What the output format gives a meaning.
    "…[+12 chars]", "…[+0 chars]", "…[+", " chars]", "…", "0:3", "3f9a0c2e71d4b8a5", "NaN",
    // What redaction gives a meaning.
    "password", "token", "Cookie", "Authorization", "--secret", "Bearer ", "curl ", "-u ", "=", ":",
    ": ", "\"", "'", "\\", "\\n", "%3D", "&", ";", ",", "{", "}", "[", "]", "<", ">", "</", "://",
    "@", "|", "- ", "{\"", "\":\"", "kind: Secret", "-----BEGIN ", "PRIVATE KEY-----", "eyJ", ".",
    "x8Kq2mVw9RtB4nYc", "hunter", "[REDACTED]", "#2", "sk-",
];

/// A few words, some of them repeated, and a few bytes of the fuzzer's own.
#[derive(Clone, Debug)]
pub struct Text(pub String);

impl Arbitrary<'_> for Text {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let mut text = String::new();
        for _ in 0..*u.choose(&[1, 1, 1, 0, 2, 3, 5, 8, 13])? {
            match u.int_in_range(0..=15)? {
                0..=10 => text.push_str(u.choose(WORDS)?),
                11 => text.push_str(u.choose(KEYS)?),
                12 => text.push_str(&u.choose(WORDS)?.repeat(u.int_in_range(2..=40)?)),
                13 if text.len() < 200 => text = text.repeat(u.int_in_range(2..=30)?),
                _ => text.push_str(&free(u)?),
            }
        }
        Ok(Text(text))
    }
}

pub(crate) fn key(u: &mut Unstructured<'_>) -> Result<String> {
    Ok(match u.int_in_range(0..=15)? {
        0..=12 => u.choose(KEYS)?.to_string(),
        13..=14 => u.choose(ODD_KEYS)?.to_string(),
        _ => Text::arbitrary(u)?.0,
    })
}

fn free(u: &mut Unstructured<'_>) -> Result<String> {
    let length = u.int_in_range(1..=24)?.min(u.len());
    Ok(secret::unlike_the_secret(&String::from_utf8_lossy(u.bytes(length)?)))
}
