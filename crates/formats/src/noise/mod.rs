//! JSON amid other text. All the values that are taken make one document.

mod find;
mod prefix;
mod value;

use std::ops::Range;

use jsonfit_core::terminal::{between_sequences, without_controls};

use self::find::{Finder, Found, is_code};
use self::value::Traits;
use crate::Note;
use crate::conversion::Converted;
use crate::spelling::Style;
use crate::writer::Writer;

/// The key under which an object gets the prefix of its line, where prefixes differ.
const PREFIX_KEY: &str = "_prefix";
/// The search ends once the other text is this far ahead of the JSON, so a long log costs little.
const MAX_LEAD_BYTES: usize = 256 << 10;
/// A shorter value in the middle of a sentence is part of the sentence.
const LEAST_INLINE_BYTES: usize = 256;
/// A prefix with more words than this, times and numbers aside, is a log's message.
const MAX_PREFIX_WORDS: usize = 3;
/// So many other lines are a warning or HTTP headers, however small the JSON is.
const MAX_NOISE_LINES: usize = 40;
/// One value on lines of its own is worth taking out if it is this fraction of the text.
const LEAST_SHARE_OF_ONE: usize = 5;

/// A stretch of a text that is JSON just as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// Where it is. Values with only white space between them are one stretch, as in JSON Lines.
    pub range: Range<usize>,
    /// Whether it is part of a diff or of source code, and so should be left as it is.
    pub is_in_code: bool,
}

/// Every array and object in `text`, however small, for a caller that replaces them in place.
/// Each stretch is JSON in the lenient dialect, and may have duplicate keys.
pub fn find_json(text: &str) -> Vec<Stretch> {
    let (mut finder, is_code) = (Finder::new(text), is_code(text));
    let mut stretches = Vec::<Stretch>::new();
    while let Some(found) = finder.next_before(text.len()) {
        if found.traits != Traits::default() {
            continue;
        }
        let is_in_code = is_code || found.is_in_code(text);
        match stretches.last_mut() {
            Some(last) if text[last.range.end..found.range.start].trim_ascii_start().is_empty() => {
                last.range.end = found.range.end;
                last.is_in_code |= is_in_code;
            }
            _ => stretches.push(Stretch { range: found.range, is_in_code }),
        }
    }
    stretches
}

/// Where a value stands among the words of its line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// It starts its line.
    Alone,
    /// It ends a line that starts with a name or a time.
    Prefixed,
    /// It is in a sentence, and is long.
    Inline,
}

struct Taken {
    found: Found,
    standing: Standing,
}

impl Taken {
    /// The value with its prefix.
    fn extent(&self) -> Range<usize> {
        let Range { start, end } = self.found.range;
        if self.standing == Standing::Inline { start..end } else { self.found.margin..end }
    }
}

pub(crate) fn guess(text: &str, out: Writer) -> Option<Converted> {
    let (mut finder, mut taken, mut json_bytes) = (Finder::new(text), Vec::new(), 0_usize);
    while let Some(found) = finder.next_before(json_bytes.saturating_mul(2) + MAX_LEAD_BYTES) {
        if let Some(standing) = standing(text, &found) {
            let value = Taken { found, standing };
            json_bytes += value.extent().len();
            taken.push(value);
        }
    }
    // Beside a document on lines of its own, `warning: ignoring {"a":1}` is just a warning.
    let is_alone = |it: &&Taken| it.standing == Standing::Alone;
    if taken.iter().filter(is_alone).map(|it| it.extent().len()).sum::<usize>() * 2 > json_bytes {
        taken.retain(|it| is_alone(&it) || it.found.range.len() >= LEAST_INLINE_BYTES);
    }
    if taken.iter().any(|it| it.found.has_structure) {
        taken.retain(|it| it.found.has_structure || it.found.range.len() >= LEAST_INLINE_BYTES);
    }
    (is_mainly_json(text, &taken) && !is_code(text)).then(|| write(text, &taken, out))?
}

/// `None` for a value that is better left in its line.
fn standing(text: &str, found: &Found) -> Option<Standing> {
    let bytes = found.range.len();
    let is_long = bytes >= LEAST_INLINE_BYTES;
    let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let is_label =
        |prefix: &str| prefix.split_whitespace().filter(is_word).count() <= MAX_PREFIX_WORDS;
    // `[3] done` and `took [12]` are not JSON, but a line `[]` is.
    let is_data = found.has_structure || is_long;
    let is_whole_line = || found.ends_line(text) && !found.traits.is_cut_off;
    let standing = match found.prefix(text).as_deref() {
        Some("") if is_data || is_whole_line() => Standing::Alone,
        Some(prefix) if is_data && is_label(prefix) && found.ends_line(text) => Standing::Prefixed,
        _ if is_long || is_data && bytes * 2 >= text.len() => Standing::Inline,
        _ => return None,
    };
    (!found.is_in_code(text)).then_some(standing)
}

/// Whether the JSON is what the text is about, rather than a detail in a log or a manual.
fn is_mainly_json(text: &str, taken: &[Taken]) -> bool {
    let bytes: usize = taken.iter().map(|it| it.extent().len()).sum();
    let starts = taken.iter().map(|it| it.extent().start).chain([text.len()]);
    let ends = [0].into_iter().chain(taken.iter().map(|it| it.extent().end));
    let lines = ends.zip(starts).flat_map(|(end, start)| text[end..start].lines());
    let lines = lines.filter(|line| !without_controls(line).trim().is_empty());
    let is_large = |it: &Taken| it.extent().len() * LEAST_SHARE_OF_ONE >= text.len();
    let has_alone = |is_fit: &dyn Fn(&Taken) -> bool| {
        taken.iter().any(|it| it.standing == Standing::Alone && is_fit(it))
    };
    if taken.is_empty() {
        false
    } else if bytes * 2 < text.len() && !taken.iter().any(is_large) {
        has_alone(&|_| true) && lines.take(MAX_NOISE_LINES + 1).count() <= MAX_NOISE_LINES
    } else {
        let (count, fences) = lines.fold((0, 0), |(count, fences), line| {
            (count + 1, fences + usize::from(line.starts_with("```")))
        });
        let is_manual = fences > 2;
        count <= MAX_NOISE_LINES || !is_manual && (bytes * 2 >= text.len() || has_alone(&is_large))
    }
}

/// A prefix that is the same on each line is shown once, as text. One that differs says something
/// about its object, and becomes a member of it.
fn write(text: &str, taken: &[Taken], mut out: Writer) -> Option<Converted> {
    let first_prefix = taken[0].found.prefix(text);
    let is_uniform = taken.iter().all(|it| it.found.prefix(text) == first_prefix);
    let (mut extents, mut is_prefixed) = (Vec::new(), false);
    out.syntax(if taken.len() > 1 { "[" } else { "" });
    for (index, Taken { found, standing }) in taken.iter().enumerate() {
        out.separate();
        find::read(text, found.margin, found.range.start, &mut out).ok()?;
        let margin = found.margin..found.range.start;
        let is_object = text[margin.end..].starts_with('{');
        let is_absorbed = match standing {
            Standing::Alone => false,
            _ if first_prefix.is_some() && is_uniform && index > 0 => {
                out.aside(margin.clone(), Style::Verbatim);
                is_prefixed = true;
                true
            }
            _ if !is_uniform
                && is_object
                && found.prefix(text).is_some()
                && found.ends_line(text) =>
            {
                add_prefix(text, margin.clone(), &mut out);
                true
            }
            _ => false,
        };
        extents.push(if is_absorbed { margin.start } else { margin.end }..found.range.end);
    }
    out.syntax(if taken.len() > 1 { "]" } else { "" });

    let any = |has: fn(Traits) -> bool| taken.iter().any(|it| has(it.found.traits));
    let name = match () {
        () if any(|it| it.is_python) => "Python repr",
        () if any(|it| it.is_encoded) => "JSON encoded twice",
        () => "JSON amid text",
    };
    let notes = [
        (is_prefixed || any(|it| it.is_prefixed)).then_some(Note::Prefixed),
        any(|it| it.is_cut_off).then_some(Note::CutOff),
    ];
    Some(Converted { out, name, extents, notes: notes.into_iter().flatten().collect() })
}

/// Adds a last member to the object that has just been written.
fn add_prefix(text: &str, margin: Range<usize>, out: &mut Writer) {
    let prefix = &text[margin.clone()];
    let mut pieces: Vec<_> = between_sequences(prefix).collect();
    while pieces.pop_if(|last| prefix[last.clone()].trim().is_empty()).is_some() {}
    if let Some(last) = pieces.last_mut() {
        last.end = last.start + prefix[last.clone()].trim_end().len();
    }
    out.json.pop();
    out.separate();
    out.syntax(&format!("\"{PREFIX_KEY}\":\""));
    for piece in pieces {
        let from = margin.start + piece.start..margin.start + piece.end;
        out.piece(&prefix[piece], from, Style::Verbatim);
    }
    out.syntax("\"}");
}
