//! The filled boxes of a form, in HTML and in a browser's accessibility snapshot.

use std::ops::Range;

use super::Search;
use super::cursor::{Cursor, is_break};
use crate::names::Sense;
use crate::values;

const RULE: &str = "form-field";
const MAX_TAG: usize = 2048;

/// Reads the `textbox`, `<input` or `<meta` at `at`.
pub(super) fn read(search: &mut Search<'_>, at: usize) -> usize {
    let start = Cursor::new(search.text, at);
    let is_tag = start.peek() == b'<';
    let end =
        start.skip_at_most(MAX_TAG, |byte| if is_tag { byte != b'>' } else { !is_break(byte) });
    let field = if is_tag { tag(search, start, end) } else { textbox(search, start, end) };
    if let Some((sense, value)) = field
        && values::is_secret(&search.text[value.clone()], sense)
    {
        search.found(value, RULE);
    }
    end.at
}

/// `<input type="password" value="…">`, or one with a secret name, in any order.
fn tag(search: &Search<'_>, start: Cursor<'_>, end: Cursor<'_>) -> Option<(Sense, Range<usize>)> {
    let text = |name| attribute(start, end, name).map(|range| &start.text[range]);
    // A button's value is its caption.
    if text(" type=").is_some_and(|it| values::is_among(it, &["submit", "button", "checkbox"])) {
        return None;
    }
    let mut names = [" type=", " name=", " id="].into_iter().filter_map(text);
    let sense = names.find_map(|name| search.rules.sense(name))?;
    let sense = if text(" content=").is_some() { Sense::Possible } else { sense };
    Some((sense, attribute(start, end, " value=").or_else(|| attribute(start, end, " content="))?))
}

/// `textbox "Password" [ref=e5]: …` and `textbox "Password" value="…"`.
fn textbox(
    search: &Search<'_>,
    start: Cursor<'_>,
    end: Cursor<'_>,
) -> Option<(Sense, Range<usize>)> {
    let label = start.to(start.at + "textbox ".len()).quoted().filter(|it| it.end < end.at)?;
    let mut rest = start.to(label.end + 1);
    let sense = label_sense(search, &start.text[label])?;
    if let Some(value) = attribute(rest, end, "value=") {
        return Some((sense, value));
    }
    rest = rest.to(rest.at + rest.until(end).find(':')? + 1).skip_blanks();
    // With a placeholder, the text is a child of the box.
    let child = |line: Cursor<'_>| line.skip(|byte| byte.is_ascii_whitespace()).at;
    if is_break(rest.peek()) {
        let first = rest.to(child(rest));
        let text = first.after("- /").map_or(first, |it| it.to(child(it.line_end())));
        rest = text.after("- text: ")?;
    }
    Some((sense, rest.quoted().unwrap_or(rest.at..rest.line_end().at)))
}

/// A label is often a sentence, so its last two words are tried as well.
fn label_sense(search: &Search<'_>, label: &str) -> Option<Sense> {
    let label = label.split('(').next()?.trim_end_matches([' ', '*', ':']);
    let last_two = label.rmatch_indices(' ').nth(1).map_or(label, |(at, _)| &label[at + 1..]);
    search.rules.sense(last_two).or_else(|| search.rules.sense(label))
}

fn attribute(start: Cursor<'_>, end: Cursor<'_>, name: &str) -> Option<Range<usize>> {
    let offset = start.until(end).find(name)?;
    Cursor::new(&start.text[..end.at], start.at + offset + name.len()).quoted()
}
