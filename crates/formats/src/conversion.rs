//! A text that is not JSON, read as a JSON document and the plain text around it.

use std::fmt;
use std::ops::Range;

use jsonfit_core::Document;
use jsonfit_core::terminal::without_controls;

use crate::Note;
use crate::read::json_reader;
use crate::spelling::Style;
use crate::writer::{Origin, Writer};

/// The JSON that a text converts to, and the way back from it.
#[derive(Clone)]
pub struct Conversion {
    /// All the values of the text. Two or more are one array, as in JSON Lines.
    pub document: Document<'static>,
    /// What the text is, for a reader: `YAML`, `CSV`, `TSV`, `XML`, `JSON amid text`,
    /// `JSON encoded twice` or `Python repr`.
    pub name: &'static str,
    /// Where the source has other text before the document's first value. It is whole lines, but
    /// where it shares one with a value.
    pub before: Option<Range<usize>>,
    /// The same for each stretch of text between the values and after them.
    pub after: Vec<Range<usize>>,
    /// Whether the text is cut off or has prefixes. [`Note::of_duplicates`] may add one more.
    pub notes: Vec<Note>,
    pub(crate) origins: Vec<Origin>,
}

/// What a converter gives.
pub(crate) struct Converted {
    pub(crate) out: Writer,
    pub(crate) name: &'static str,
    /// The stretches of the converter's text that the JSON accounts for, ascending and apart.
    pub(crate) extents: Vec<Range<usize>>,
    pub(crate) notes: Vec<Note>,
}

impl Converted {
    /// For a format that has one stretch.
    pub(crate) fn of(out: Writer, name: &'static str, extent: Range<usize>) -> Self {
        Converted { out, name, extents: vec![extent], notes: Vec::new() }
    }

    pub(crate) fn finish(self, source: &str) -> Result<Conversion, jsonfit_core::Error> {
        let Converted { mut out, name, extents, notes } = self;
        let base = std::mem::take(&mut out.base);
        let starts = extents.iter().map(|extent| base + extent.start).chain([source.len()]);
        let ends = [0].into_iter().chain(extents.iter().map(|extent| base + extent.end));
        let mut others = ends.zip(starts).map(|(end, start)| {
            out.aside(end..start, Style::Verbatim);
            worth_showing(source, end..start)
        });
        let (before, after) = (others.next().flatten(), others.flatten().collect());
        let document = json_reader().read_owned(out.json.into_bytes())?;
        Ok(Conversion { document, name, before, after, notes, origins: out.origins })
    }
}

/// `range` without the blank lines and Markdown fences at its ends, if it has more than those.
fn worth_showing(source: &str, range: Range<usize>) -> Option<Range<usize>> {
    let is_empty = |line: &&str| {
        let line = without_controls(line);
        let line = line.trim_start_matches('\u{FEFF}').trim();
        line.is_empty() || is_fence(line)
    };
    let lines = || source[range.clone()].split_inclusive('\n');
    let start = range.start + lines().take_while(is_empty).map(str::len).sum::<usize>();
    let after = || lines().rev().take_while(is_empty).map(str::len).sum::<usize>();
    (start < range.end).then(|| start..range.end - after())
}

/// Whether a trimmed line opens or closes a block of code in Markdown.
pub(crate) fn is_fence(line: &str) -> bool {
    line.starts_with("```") && line.trim_start_matches('`').chars().all(char::is_alphanumeric)
}

/// Shows no text: it may hold secrets.
impl fmt::Debug for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Conversion");
        shown.field("name", &self.name).field("notes", &self.notes).finish_non_exhaustive()
    }
}
