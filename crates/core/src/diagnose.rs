//! Turns where the scanner stopped into the cause that a person would name.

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
            let (kind, at) = likely_cause(text, at).unwrap_or((kind, at));
            Error::at(kind, bytes, at)
        }
        Fault::At(kind, at) => Error::at(kind, bytes, at),
    }
}

fn likely_cause(text: &str, at: usize) -> Option<(ErrorKind, usize)> {
    let start = text.len() - text.trim_start().len();
    let rest = text.get(at..)?;
    let is_cut_word = |word: &&str| word.starts_with(rest.trim_end());
    if text[start..].starts_with('<') {
        Some((ErrorKind::Markup, start))
    } else if rest.starts_with('\'') {
        Some((ErrorKind::SingleQuotes, at))
    } else if ["true", "false", "null"].iter().any(is_cut_word)
        && text[start..].starts_with(['{', '['])
    {
        Some((ErrorKind::CutOff, text.len()))
    } else if rest.starts_with('\0') {
        Some((ErrorKind::Encoding("UTF-8 (a NUL: binary, or UTF-16 with no byte-order mark)"), at))
    } else if json_comes_later(text.get(start..at)?, rest) {
        Some((ErrorKind::TextBefore, start))
    } else {
        None
    }
}

/// Whether what was `read` is a false start, such as `2024-` or the `[` of `[INFO]`.
fn json_comes_later(read: &str, rest: &str) -> bool {
    match read {
        "[" => rest.contains("\n{") || rest.contains("\n["),
        _ => !read.contains(['{', '[']) && rest.contains(['{', '[']),
    }
}
