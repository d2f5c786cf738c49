//! Turns where the scanner stopped into the cause that a person would name.

use encoding_rs::{DecoderResult, Encoding};

use crate::scan::Fault;
use crate::{Error, ErrorKind, Position};

pub(crate) fn diagnose(text: &str, fault: Fault) -> Error {
    let bytes = text.as_bytes();
    match fault {
        Fault::Duplicate { first, second } => {
            Error::at(ErrorKind::DuplicateKey { first: Position::of(bytes, first) }, bytes, second)
        }
        Fault::At(
            kind @ (ErrorKind::Expected(_) | ErrorKind::Number | ErrorKind::TextAfter),
            at,
        ) => {
            let (kind, at) = likely_cause(text, &kind, at).unwrap_or((kind, at));
            Error::at(kind, bytes, at)
        }
        Fault::At(kind, at) => Error::at(kind, bytes, at),
    }
}

/// Finds the first bytes that are not text in `encoding`.
pub(crate) fn undecodable(encoding: &'static Encoding, bytes: &[u8]) -> Error {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = vec![0; room.unwrap_or(0)];
    // Told that more may follow, the decoder passes a last character that is only incomplete.
    let (result, _, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut text, false);
    let kind = match result {
        DecoderResult::InputEmpty => ErrorKind::CutOff,
        _ => ErrorKind::Encoding(encoding.name()),
    };
    Error::at(kind, &text, written)
}

fn likely_cause(text: &str, kind: &ErrorKind, at: usize) -> Option<(ErrorKind, usize)> {
    let start = text.len() - text.trim_start().len();
    let rest = text.get(at..)?;
    if text[start..].starts_with('<') {
        Some((ErrorKind::Markup, start))
    } else if text[start..].starts_with("```") {
        Some((ErrorKind::Fenced, start))
    } else if rest.starts_with('\'') {
        Some((ErrorKind::SingleQuotes, at))
    } else if at > start && ends_early(kind, rest.trim_ascii_end()) {
        Some((ErrorKind::CutOff, text.len()))
    } else if rest.starts_with('\0') {
        Some((ErrorKind::Encoding("UTF-8 (a NUL: binary, or UTF-16 with no byte-order mark)"), at))
    } else if json_comes_later(text.get(start..at)?, rest) {
        Some((ErrorKind::TextBefore, start))
    } else {
        None
    }
}

/// Whether nothing is left, or only the start of a word where a value could be.
fn ends_early(kind: &ErrorKind, rest: &str) -> bool {
    let words = ["true", "false", "null", "NaN", "Infinity", "-Infinity"];
    rest.is_empty()
        || *kind == ErrorKind::Expected("a value")
            && words.iter().any(|word| word.starts_with(rest))
}

/// Whether what was `read` is a false start, such as `2024-`, or the tag of `[INFO]` or `[1/5]`.
fn json_comes_later(read: &str, rest: &str) -> bool {
    match read.strip_prefix('[') {
        Some(tag) => {
            let line = rest.lines().next().unwrap_or(rest);
            let is_tag = !tag.contains(['{', '[', '"', ',', '\n'])
                && (tag.contains(']') || line.contains(']'));
            is_tag && (rest.contains("\n{") || rest.contains("\n["))
        }
        None => !read.contains(['{', '[']) && rest.contains(['{', '[']),
    }
}
