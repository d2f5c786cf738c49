//! Documents as files hold them.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::{Json, read};

/// Other ways to write a document. None hides a planted secret or takes away what marks it.
const LAYOUTS: &[fn(&str) -> String] = &[
    |json| read(json).root().pretty(),
    |json| read(json).root().pretty().replace('\n', " // note\r\n"),
    |json| read(json).root().children().map(|child| child.minified() + "\n").collect(),
    |json| format!("\u{feff}/* note */{json}"),
    |json| json.replace('é', "\\u00E9").replace('$', "\\u0024").replace('…', "\\u2026"),
    |json| json.replace('\u{f8ff}', "\\ud800").replace('ก', "\\udc00"),
    |json| json.replace("\"b\":", "\"a\":"),
];

/// Bytes that some dialect may accept.
#[derive(Clone)]
pub struct Source {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// Whether every secret in it is still as it was planted.
    pub is_intact: bool,
}

impl Source {
    /// `text` with a few of its bytes replaced by a few of the fuzzer's.
    pub fn damaged(text: &str, u: &mut Unstructured<'_>) -> Result<Self> {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..u.int_in_range(1..=3)? {
            let start = u.int_in_range(0..=bytes.len())?;
            let end = bytes.len().min(start + u.int_in_range(0..=8)?);
            let length = u.int_in_range(0..=12)?.min(u.len());
            bytes.splice(start..end, u.bytes(length)?.iter().copied());
        }
        Ok(Source { bytes, is_intact: false })
    }
}

impl Arbitrary<'_> for Source {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let way = u.int_in_range(0..=15)?;
        if way == 15 {
            return Ok(Source { bytes: u.bytes(u.len())?.to_vec(), is_intact: false });
        }
        let layout = u.ratio(1, 3)?.then_some(u.choose(LAYOUTS)?);
        let Json(json) = u.arbitrary()?;
        let text = layout.map_or_else(|| json.clone(), |layout| layout(&json));
        match way {
            0..=11 => {
                // Lines lose the keys above them, and with those what marked a secret.
                let is_intact = !text.ends_with('\n');
                Ok(Source { bytes: text.into_bytes(), is_intact })
            }
            _ => Source::damaged(&text, u),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match str::from_utf8(&self.bytes) {
            Ok(text) => f.write_str(text),
            Err(_) => write!(f, "b\"{}\"", self.bytes.escape_ascii()),
        }
    }
}
