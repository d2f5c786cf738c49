//! Carries edits of the converted JSON back to the source, so that it stays valid in its format.
//!
//! A format may fold, indent or trim white space, and may escape any character. But the characters
//! that are not blank come in the same order on both sides, so the nth of a value is the nth of its
//! spelling. That is all that the way back needs to know.

use std::borrow::Cow;
use std::ops::Range;

use jsonfit_core::{Edit, Span};

use crate::Conversion;
use crate::spelling::Style;
use crate::writer::Origin;

/// Text to put in the place of a part of one origin's source.
struct Change {
    origin: Origin,
    range: Range<usize>,
    /// As it should read. It is spelled later.
    text: String,
}

/// `text` with sorted, disjoint edits applied.
pub fn splice(text: &str, edits: &[Edit]) -> String {
    let mut edited = String::with_capacity(text.len());
    let mut from = 0;
    for edit in edits {
        edited.extend([&text[from..edit.span.start], &edit.text]);
        from = edit.span.end;
    }
    edited + &text[from..]
}

impl Conversion {
    /// The sorted, disjoint edits of `source` that replace values and leave its syntax alone. Their
    /// text is escaped or quoted as the format needs, and one that would change nothing is left out.
    ///
    /// - `of_json` are edits of the document's text, in strings and keys or of whole numbers.
    /// - `of_source` were made with no regard to the format. Each is cut down to the values, keys,
    ///   comments and plain text that it touches.
    /// - `spared` are spans of the document's text whose sources `of_source` must leave alone.
    ///
    /// Each of the three is sorted and disjoint.
    pub fn source_edits(
        &self,
        source: &str,
        of_json: &[Edit],
        of_source: &[Edit],
        spared: &[Span],
    ) -> Vec<Edit> {
        let mut changes = Vec::new();
        let mut last_placed = None;
        for &origin in &self.origins {
            let edits = touching(of_json, origin.json());
            if !edits.is_empty() {
                let json = self.document.source();
                carry_back(origin, json, source, edits, &mut last_placed, &mut changes);
            }
            let edits = touching(of_source, origin.source());
            if !edits.is_empty() {
                let spared = spared_in(origin, self.document.source(), source, spared);
                cut_down(origin, source, edits, &spared, &mut changes);
            }
        }
        // The sort is stable, so of two changes of one range, that of the JSON comes first.
        changes.sort_by_key(|change| (change.range.start, std::cmp::Reverse(change.range.end)));
        let by_origin = changes.chunk_by(|one, next| one.origin.source() == next.origin.source());
        by_origin.flat_map(|changes| spelled(source, changes)).collect()
    }
}

/// The edits that overlap `range`, or that add to its end.
fn touching(edits: &[Edit], range: Range<usize>) -> &[Edit] {
    let first = edits.partition_point(|edit| edit.span.end <= range.start);
    let is_in = |edit: &&Edit| edit.span.start < range.end || edit.span.end == range.end;
    let count = edits[first..].iter().take_while(is_in).count();
    if range.is_empty() { &[] } else { &edits[first..first + count] }
}

/// Where each character of `text[range]` is spelled that is not blank.
fn solid(text: &str, range: Range<usize>, style: Style) -> impl Iterator<Item = Range<usize>> {
    let start = range.start;
    let characters = style.characters(&text[range]).filter(|(_, it)| !it.is_ascii_whitespace());
    characters.map(move |(at, _)| start + at.start..start + at.end)
}

/// For each of the ascending `spans`, the places of the characters in it, from first to last.
/// `characters` gives each one's range among the spans, and its place.
fn places(
    characters: impl Iterator<Item = (Range<usize>, Range<usize>)>,
    spans: impl Iterator<Item = Span>,
) -> impl Iterator<Item = Option<Range<usize>>> {
    let mut characters = characters.peekable();
    spans.map(move |span| {
        while characters.next_if(|(at, _)| at.end <= span.start).is_some() {}
        let inside = std::iter::from_fn(|| characters.next_if(|(at, _)| at.start < span.end));
        inside.map(|(_, place)| place).reduce(|first, last| first.start..last.end)
    })
}

/// The characters of an origin's JSON, each with its place in the source. `None` if the two sides
/// disagree, as they may where a parser was lenient.
fn aligned(
    origin: Origin,
    json: &str,
    source: &str,
) -> Option<impl Iterator<Item = (Range<usize>, Range<usize>)>> {
    let style = if origin.style == Style::Encoded { Style::Verbatim } else { Style::Backslashed };
    let in_json = || solid(json, origin.json(), style);
    let in_source = || solid(source, origin.source(), origin.style);
    (in_json().count() == in_source().count()).then(|| in_json().zip(in_source()))
}

/// `last_placed` is the last edit whose text has a place. The further pieces of a value that it
/// covers just go.
fn carry_back(
    origin: Origin,
    json: &str,
    source: &str,
    edits: &[Edit],
    last_placed: &mut Option<(Span, usize)>,
    changes: &mut Vec<Change>,
) {
    let text_of = |edit: &Edit| match origin.style {
        Style::Encoded => edit.text.to_string(),
        _ if edit.text.starts_with('"') => Style::Backslashed.read(edit.text.trim_matches('"')),
        _ => Style::Backslashed.read(&edit.text),
    };
    let Some(characters) = aligned(origin, json, source) else {
        changes.push(Change { origin, range: origin.source(), text: text_of(&edits[0]) });
        return;
    };
    let end = origin.source().end;
    for (edit, place) in edits.iter().zip(places(characters, edits.iter().map(|edit| edit.span))) {
        let Some(range) = place.or(edit.span.range().is_empty().then_some(end..end)) else {
            continue;
        };
        let piece = origin.json().start;
        let is_placed = last_placed.is_some_and(|(span, first)| span == edit.span && first < piece);
        if !is_placed {
            *last_placed = Some((edit.span, piece));
        }
        let text = if is_placed { String::new() } else { text_of(edit) };
        changes.push(Change { origin, range, text });
    }
}

/// The parts of an origin's source that stand for `spared` spans of the JSON.
fn spared_in(origin: Origin, json: &str, source: &str, spared: &[Span]) -> Vec<Range<usize>> {
    let spared = &spared[spared.partition_point(|span| span.end <= origin.json().start)..];
    let spared = &spared[..spared.partition_point(|span| span.start < origin.json().end)];
    let characters = spared.first().and_then(|_| aligned(origin, json, source));
    characters.into_iter().flat_map(|it| places(it, spared.iter().copied())).flatten().collect()
}

fn cut_down(
    origin: Origin,
    source: &str,
    edits: &[Edit],
    spared: &[Range<usize>],
    changes: &mut Vec<Change>,
) {
    let characters = solid(source, origin.source(), origin.style).map(|at| (at.clone(), at));
    for (edit, place) in edits.iter().zip(places(characters, edits.iter().map(|edit| edit.span))) {
        let Some(range) = place else { continue };
        let next_spared = spared.get(spared.partition_point(|it| it.end < range.end));
        let is_spared = next_spared.is_some_and(|it| it.start <= range.start);
        let is_label_kept = origin.style == Style::Label && range != edit.span.range();
        if !is_spared && !is_label_kept {
            changes.push(Change { origin, range, text: edit.text.to_string() });
        }
    }
}

/// The edits for the sorted changes of one origin. Changes that overlap become one.
fn spelled(source: &str, changes: &[Change]) -> Vec<Edit> {
    let (whole, style) = (changes[0].origin.source(), changes[0].origin.style);
    let mut edits = Vec::<Edit>::new();
    for Change { range, text, .. } in changes {
        let span = Span { start: range.start, end: range.end };
        match edits.last_mut() {
            Some(last) if span.start < last.span.end || span == last.span => {
                last.span.end = last.span.end.max(span.end);
            }
            _ => edits.push(Edit { span, text: style.spell(text).into() }),
        }
    }
    edits.retain(|edit| source[edit.span.range()] != edit.text);
    let Some(first) = edits.first() else { return edits };
    let value = match style {
        Style::Bare => first.text.clone(),
        // YAML would read `password: [REDACTED]` as a list.
        Style::Plain { is_in_flow } if is_in_flow || first.span.start == whole.start => {
            let within =
                |Span { start, end }| Span { start: start - whole.start, end: end - whole.start };
            edits.iter_mut().for_each(|edit| edit.span = within(edit.span));
            Cow::Owned(splice(&source[whole.clone()], &edits))
        }
        _ => return edits,
    };
    vec![Edit { span: Span { start: whole.start, end: whole.end }, text: quoted(&value).into() }]
}

/// Line breaks stay as they are, since YAML folds them between quotes as it does without.
fn quoted(value: &str) -> String {
    if value.contains(['\n', '\r']) {
        return format!("'{}'", Style::Doubled(b'\'').spell(value));
    }
    jsonfit_core::quoted(value)
}
