//! Keeps data from passing for a marker, in keys and in text.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt::Write;
use std::ops::Range;

use jsonfit_core::Node;
use jsonfit_text::internal::Pieces;

use crate::sample::{Excerpt, Sample};
use crate::tuning::size::TEXT_GAP;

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

/// How much of what a sample has of a string is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Gist,
    /// What was added to the gist.
    More,
    All,
}

/// What a sample shows of a string, with a marker for each gap, and whether that is all of it.
pub(super) fn string<'d>(
    sample: &Sample<'_, 'd>,
    node: Node<'d>,
    extent: Extent,
) -> (Cow<'d, str>, bool) {
    let text = sample.texts.of(node);
    let part_shown = sample.excerpt(node.id());
    // Most strings are whole, and have no character of a marker and no U+FFFD.
    if part_shown.is_none() && text.is_ascii() {
        return (text.into(), true);
    }
    let is_in_whole = sample.is_in_whole(node);
    let is_exact = sample.is_page() || is_in_whole;
    let mut parts = match part_shown.filter(|_| !is_in_whole) {
        Some(excerpt) if extent == Extent::Gist => excerpt.gist.to_vec(),
        Some(excerpt) if extent == Extent::More => {
            Excerpt { more: excerpt.more.clone(), ..Excerpt::default() }.parts(text.len(), TEXT_GAP)
        }
        Some(excerpt) => excerpt.parts(text.len(), if is_exact { 0 } else { TEXT_GAP }),
        None => std::iter::once(0..text.len()).collect(),
    };
    // Decoding turned any lone surrogate into U+FFFD, which the source does not have there.
    let has_surrogate = LazyCell::new(|| node.has_lone_surrogate());
    for part in std::mem::take(&mut parts) {
        let shown = &text[part.clone()];
        let mut untrue: Vec<_> = text_cuts(shown).filter(|_| !is_exact).collect();
        let replaced = shown.match_indices('\u{FFFD}').take_while(|_| *has_surrogate);
        untrue.extend(replaced.map(|(at, character)| at..at + character.len()));
        untrue.sort_by_key(|range| range.start);
        let mut from = part.start;
        for range in untrue {
            parts.push(from..part.start + range.start);
            from = part.start + range.end;
        }
        parts.push(from..part.end);
    }
    let is_whole = parts.iter().map(|part| part.len()).sum::<usize>() == text.len();
    (excerpt(text, parts).into(), is_whole)
}

/// A text that jsonfit put together, cut down to its best lines within about `most` bytes.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most {
        return split_look_alikes(text);
    }
    let (mut best, mut bytes) = (Excerpt::default(), 0);
    for piece in Pieces::of(text, None).take(most / TEXT_GAP) {
        bytes += piece.range.len();
        best.more.push(piece.range);
        if bytes >= most {
            break;
        }
    }
    excerpt(text, best.parts(text.len(), TEXT_GAP))
}

/// The given ascending, disjoint parts of `text`, with a marker for each gap.
fn excerpt(text: &str, parts: Vec<Range<usize>>) -> String {
    let (mut out, mut from) = (String::new(), 0);
    let end = std::iter::once(text.len()..text.len());
    for part in parts.into_iter().filter(|part| !part.is_empty()).chain(end) {
        if part.start > from {
            push_text_cut(&mut out, text[from..part.start].chars().count());
        }
        out.push_str(&split_look_alikes(&text[part.clone()]));
        from = part.end;
    }
    out
}
