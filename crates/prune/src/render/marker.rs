//! Keeps data from passing for a marker, in keys and in text.

use std::fmt::Write;
use std::ops::Range;

use jsonfit_core::{Node, push_escaped};

const WORDS: [&str; 10] =
    ["fit", "skip", "more", "cut", "cols", "rows", "each", "same", "json", "num"];
const CUT_START: &str = "…[+";
const CUT_END: &str = " chars]";

/// The ref of what is, or would pass for, a condensate: a first member `$fit`.
pub(super) fn reference(root: Node<'_>) -> Option<Node<'_>> {
    root.children().next().filter(|first| first.key().is_some_and(|key| key.escaped() == "$fit"))
}

/// Whether a key is a marker's, or a source key that needs one more `$`.
pub(super) fn is_reserved(key: &str) -> bool {
    key.starts_with('$') && WORDS.contains(&key.trim_start_matches('$'))
}

/// Appends a source key, in quotes, as it is written where markers may stand.
pub(super) fn push_key(out: &mut String, escaped: &str) {
    out.push_str(if is_reserved(escaped) { "\"$" } else { "\"" });
    out.push_str(escaped);
    out.push('"');
}

/// The source key that [`push_key`] wrote as `escaped`.
pub(super) fn source_key(escaped: &str) -> &str {
    if escaped.starts_with("$$") && is_reserved(escaped) { &escaped[1..] } else { escaped }
}

pub(super) fn push_text_cut(out: &mut String, characters: usize) {
    let _ = write!(out, "{CUT_START}{characters}{CUT_END}");
}

/// Where `text` has a string's marker, or what looks like one.
pub(super) fn text_cuts(text: &str) -> impl Iterator<Item = Range<usize>> {
    memchr::memchr_iter(CUT_START.as_bytes()[0], text.as_bytes()).filter_map(|start| {
        let digits = text[start..].strip_prefix(CUT_START)?;
        let rest = digits.trim_start_matches(char::is_numeric);
        let after = rest.strip_prefix(CUT_END).filter(|_| rest.len() < digits.len())?;
        Some(start..text.len() - after.len())
    })
}

/// `spelled` with nothing left out: each look-alike is split by a cut of no characters.
pub(super) fn split_look_alikes(spelled: &str) -> String {
    let (mut out, mut from) = (String::new(), 0);
    for cut in text_cuts(spelled) {
        let middle = cut.end - CUT_END.len();
        out.push_str(&spelled[from..middle]);
        push_text_cut(&mut out, 0);
        from = middle;
    }
    out + &spelled[from..]
}

/// Undoes [`split_look_alikes`], or gives `None` if a marker stands for text.
pub(super) fn join_look_alikes(spelled: &str) -> Option<String> {
    let (mut out, mut from) = (String::new(), 0);
    for cut in text_cuts(spelled) {
        if &spelled[cut.start + CUT_START.len()..cut.end - CUT_END.len()] != "0" {
            return None;
        }
        out.push_str(&spelled[from..cut.start]);
        from = cut.end;
    }
    Some(out + &spelled[from..])
}

/// The given ascending, disjoint parts of `text` as a JSON string, with a marker for each gap.
pub(super) fn excerpt(text: &str, parts: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut out, mut from) = (String::from('"'), 0);
    let ends = parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .chain(std::iter::once(text.len()..text.len()));
    for part in ends {
        if part.start > from {
            push_text_cut(&mut out, text[from..part.start].chars().count());
        }
        let mut escaped = String::new();
        push_escaped(&mut escaped, &text[part.clone()]);
        out.push_str(&split_look_alikes(&escaped));
        from = part.end;
    }
    out + "\""
}
