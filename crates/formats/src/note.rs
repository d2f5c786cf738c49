//! What a reader should be told about how a text was read.

use std::fmt;

use jsonfit_core::{Document, Lineage, Path};

use crate::Conversion;

/// Something that the JSON alone does not show. It displays as a sentence, which has nothing from
/// the source but a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// An object has a key twice, and only the last value counts.
    #[non_exhaustive]
    DuplicateKey {
        /// The first such member.
        path: Path,
        /// How many values are overridden in the whole document.
        count: usize,
    },
    /// The source ends inside a value. What was open has been closed.
    CutOff,
    /// Some bytes were not text, and U+FFFD stands for them.
    NotUtf8,
    /// The input is this many bytes of binary data.
    Binary(usize),
    /// The text is that of an earlier one among several, which are counted from 1.
    SameAs(usize),
    /// Each line of the JSON has a prefix like that of its first line.
    Prefixed,
    /// This many lines have text that is not in the document.
    TextAround(usize),
}

impl Note {
    /// The note about the text of `source` that is not in its conversion, if there is any.
    pub fn of_text_around(source: &str, conversion: &Conversion) -> Option<Note> {
        let stretches = conversion.before.iter().chain(&conversion.after);
        let lines = stretches.map(|range| source[range.clone()].lines().count()).sum();
        (lines > 0).then_some(Note::TextAround(lines))
    }

    /// The note about the keys that `document` has twice, if it has any.
    pub fn of_duplicates(document: &Document<'_>) -> Option<Note> {
        let mut overridden = document.nodes().filter(|node| node.is_shadowed());
        let first = overridden.next()?;
        let path = Lineage::of(document).path(first);
        Some(Note::DuplicateKey { path, count: 1 + overridden.count() })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::DuplicateKey { path, count: 1 } => {
                write!(f, "the key {path} occurs twice; the last value counts")
            }
            Note::DuplicateKey { path, count } => {
                write!(f, "keys occur again {count} times, first {path}; the last value counts")
            }
            Note::CutOff => f.write_str("the source is cut off, so its last value is not whole"),
            Note::NotUtf8 => f.write_str("bytes that are not UTF-8 were replaced"),
            Note::Binary(bytes) => write!(f, "binary data, {bytes} bytes"),
            Note::SameAs(part) => write!(f, "the same as part {part}"),
            Note::Prefixed => f.write_str("each line of the JSON has a prefix like the first"),
            Note::TextAround(1) => f.write_str("1 line of other text is left out; view shows it"),
            Note::TextAround(lines) => {
                write!(f, "{lines} lines of other text are left out; view shows them")
            }
        }
    }
}
