//! Decides what a text is, and has it converted.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use jsonfit_core::{Bounds, Dialect, Document, Measure, Reader};

use crate::conversion::{Converted, is_fence};
use crate::error::Fault;
use crate::writer::Writer;
use crate::{Conversion, Error, ErrorKind, Format, noise, table, xml, yaml};

/// How much of its start a text is judged by, so that ruling a format out costs next to nothing.
const HEAD_BYTES: usize = 64 << 10;

/// What a text turned out to be. Each kind still has all of the text.
pub enum Reading<'s> {
    /// JSON in the lenient dialect, with or without duplicate keys.
    Json(Document<'s>),
    /// Another format, or JSON amid other text.
    Converted(Cow<'s, str>, Conversion),
    /// Plain text.
    Text(Cow<'s, str>),
}

/// Reads `text` as `format`. With [`Format::Auto`] and [`Format::Text`] this cannot fail.
pub fn read(text: Cow<'_, str>, format: Format) -> Result<Reading<'_>, Error> {
    let convert = match format {
        Format::Auto => return Ok(guess(text)),
        Format::Text => return Ok(Reading::Text(text)),
        Format::Json => {
            let document = json_reader().read_text(text);
            return document.map(Reading::Json).map_err(|(cause, _)| Error::in_json(format, cause));
        }
        Format::Yaml => yaml::convert,
        Format::Csv => table::convert_csv,
        Format::Tsv => table::convert_tsv,
        Format::Xml => xml::convert,
    };
    let body = body(&text);
    let converted =
        check_size(&text).and_then(|()| convert(&text[body.clone()], Writer::at(body.start)));
    let converted =
        converted.map_err(|Fault { kind, at }| Error::at(format, kind, &text, body.start + at))?;
    let conversion = converted.finish(&text).map_err(|cause| Error::in_json(format, cause))?;
    Ok(Reading::Converted(text, conversion))
}

fn guess(mut text: Cow<'_, str>) -> Reading<'_> {
    if may_be_json(&text) {
        text = match json_reader().read_text(text) {
            Ok(document) if document.root().held().is_none() => return Reading::Json(document),
            Ok(encoded_twice) => match guess_conversion(encoded_twice.source()) {
                Some(inner) => return Reading::Converted(encoded_twice.into_source(), inner),
                None => return Reading::Json(encoded_twice),
            },
            Err((_, text)) => text,
        };
    }
    match guess_conversion(&text) {
        Some(conversion) => Reading::Converted(text, conversion),
        None => Reading::Text(text),
    }
}

/// JSON amid text comes last, since a value of any other format may hold JSON.
fn guess_conversion(text: &str) -> Option<Conversion> {
    type Guess = fn(&str, Writer) -> Option<Converted>;
    const GUESSES: [Guess; 4] = [xml::guess, yaml::guess, table::guess, noise::guess];
    check_size(text).ok()?;
    let body = body(text);
    let convert = |guess: &Guess| guess(&text[body.clone()], Writer::at(body.start));
    GUESSES.iter().find_map(convert)?.finish(text).ok()
}

/// Whether the start of `text` is JSON so far. Finding the cause of an error may read all of a text.
fn may_be_json(text: &str) -> bool {
    use jsonfit_core::ErrorKind::{CutOff, Empty};
    let head = head(text);
    let is_so_far = |error: jsonfit_core::Error| matches!(error.kind(), CutOff | Empty);
    head.len() == text.len()
        || !head.ends_with('\n')
        || json_reader().read(head.as_bytes()).map_or_else(is_so_far, |_| true)
}

/// The start of `text`, in whole lines unless the first is longer.
pub(crate) fn head(text: &str) -> &str {
    if text.len() <= HEAD_BYTES {
        return text;
    }
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    head.rfind('\n').map_or(head, |end| &head[..=end])
}

/// All of `text` but a byte-order mark, and a Markdown fence around the whole.
fn body(text: &str) -> Range<usize> {
    let start = text.len() - text.trim_start_matches('\u{FEFF}').len();
    let trimmed = text[start..].trim();
    let fenced = || {
        let (opening, rest) = trimmed.strip_prefix("```").and(trimmed.split_once('\n'))?;
        let inside = rest.strip_suffix("```").filter(|inside| inside.ends_with('\n'))?;
        let end = text.trim_end().len() - "```".len();
        (is_fence(opening.trim_end()) && !inside.contains("\n```")).then(|| end - inside.len()..end)
    };
    fenced().unwrap_or(start..text.len())
}

/// Origins have 32 bits for an offset.
fn check_size(text: &str) -> Result<(), Fault> {
    let most = json_reader().limit(Measure::Bytes);
    if text.len() > most { Err(Fault { kind: ErrorKind::TooLarge(most), at: 0 }) } else { Ok(()) }
}

/// Takes any size that a tape can hold, to the default depth.
pub(crate) fn json_reader() -> Reader {
    let bounds =
        Bounds::default().at_most(Measure::Bytes, usize::MAX).at_most(Measure::Nodes, usize::MAX);
    Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).bounds(bounds)
}

impl<'s> Reading<'s> {
    /// As [`text`](Self::text), uncopied.
    pub fn into_text(self) -> Cow<'s, str> {
        match self {
            Reading::Json(document) => document.into_source(),
            Reading::Converted(text, _) | Reading::Text(text) => text,
        }
    }

    /// The text that was read. JSON has lost its byte-order mark.
    pub fn text(&self) -> &str {
        match self {
            Reading::Json(document) => document.source(),
            Reading::Converted(text, _) | Reading::Text(text) => text,
        }
    }

    /// The JSON, unless this is plain text.
    pub fn document(&self) -> Option<&Document<'_>> {
        match self {
            Reading::Json(document) => Some(document),
            Reading::Converted(_, conversion) => Some(&conversion.document),
            Reading::Text(_) => None,
        }
    }
}

/// Shows no text: it may hold secrets.
impl fmt::Debug for Reading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reading::Json(document) => document.fmt(f),
            Reading::Converted(_, conversion) => conversion.fmt(f),
            Reading::Text(text) => write!(f, "Text({})", text.len()),
        }
    }
}
