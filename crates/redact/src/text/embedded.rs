//! JSON in the middle of a text, or cut off, which gets the rules of structure like any other.

use jsonfit_core::{Dialect, Reader};

use super::cursor::Cursor;
use super::{Scanner, Search};
use crate::document;

/// Searches each outermost object that has one of the search's signs in it.
pub(super) fn read(search: &mut Search<'_>, scanner: Scanner<'_>) {
    let mut signs = std::mem::take(&mut search.signs);
    signs.sort_unstable();
    let (text, mut resume) = (search.text, 0);
    let last_sign = signs.last().copied().unwrap_or(0);
    for start in memchr::memchr_iter(b'{', &text.as_bytes()[..last_sign]) {
        let inside = Cursor::new(text, start + 1);
        if start >= resume && inside.skip(|byte| byte.is_ascii_whitespace()).peek() == b'"' {
            let object = Object::at_start_of(&text[start..]);
            resume = start + object.text.len();
            if signs[signs.partition_point(|&sign| sign < start)] < resume {
                let mut readings =
                    [Object::closed, Object::shortened].map(|read| read(&object)).into_iter();
                readings.any(|(json, length)| {
                    search_json(search, scanner, &json, start..start + length)
                });
            }
        }
    }
}

/// Searches `json`, which starts as `place` does. Says whether it could be read.
fn search_json(
    search: &mut Search<'_>,
    scanner: Scanner<'_>,
    json: &str,
    place: std::ops::Range<usize>,
) -> bool {
    let reader = Reader::new().dialect(Dialect::Python).allow_duplicates(true);
    let Ok(document) = reader.read(json.as_bytes()) else {
        return false;
    };
    let within = |offset: usize| (place.start + offset).min(place.end);
    for edit in document.source_edits(document::find(&document, scanner, &[]).edits) {
        search.found(within(edit.span.start)..within(edit.span.end), "embedded-json");
    }
    true
}

/// What may be an object, up to its closing brace or to where it was cut off.
struct Object<'t> {
    text: &'t str,
    /// What would close it, outermost first.
    closers: String,
    /// Its length up to the last whole value, and how many containers are open there.
    whole: (usize, usize),
}

impl<'t> Object<'t> {
    fn at_start_of(text: &'t str) -> Self {
        let mut object = Object { text, closers: String::new(), whole: (0, 0) };
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            match byte {
                b'{' => object.closers.push('}'),
                b'[' => object.closers.push(']'),
                b'}' | b']' => {
                    object.closers.pop();
                    object.whole = (at + 1, object.closers.len());
                }
                b',' => object.whole = (at, object.closers.len()),
                b'"' => {
                    at = Cursor::new(text, at).quoted().map_or(at, |inside| inside.end);
                    if Cursor::new(text, at).peek() != b'"' {
                        object.closers.push('"');
                        break;
                    }
                }
                _ => {}
            }
            at += 1;
            if object.closers.is_empty() {
                break;
            }
        }
        Object { text: &text[..at], ..object }
    }

    /// The text with all that is open closed, and how much of that is the original.
    fn closed(&self) -> (String, usize) {
        self.completed(self.text.len(), self.closers.len())
    }

    /// As [`closed`](Self::closed), without a last member that is too broken to close.
    fn shortened(&self) -> (String, usize) {
        self.completed(self.whole.0, self.whole.1)
    }

    fn completed(&self, length: usize, open: usize) -> (String, usize) {
        let mut json = self.text[..length].to_owned();
        json.extend(self.closers[..open].chars().rev());
        (json, length)
    }
}
