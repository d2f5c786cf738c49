//! The indented blocks of YAML: those under a secret name, and the data of a Kubernetes Secret.

use super::Search;
use super::cursor::{Cursor, is_blank, is_break, is_quote};
use crate::names::{self, Sense};
use crate::values;

/// How many lines of an entry are read, on each side of its name.
const MAX_ENTRY: usize = 6;

/// One line, without its indentation.
#[derive(Clone, Copy)]
struct Line<'t> {
    indent: usize,
    start: Cursor<'t>,
    end: Cursor<'t>,
}

impl<'t> Line<'t> {
    fn text(self) -> &'t str {
        self.start.until(self.end).trim_end()
    }
}

/// The lines that are not blank, from the one that starts at or after `from`.
fn lines(mut from: Cursor<'_>) -> impl Iterator<Item = Line<'_>> {
    let all = std::iter::from_fn(move || {
        let margin = Some(from.skip(is_break)).filter(|margin| !margin.rest().is_empty())?;
        let start = margin.skip_blanks();
        from = start.line_end();
        Some(Line { indent: start.at - margin.at, start, end: from })
    });
    all.filter(|line| line.start.at < line.end.at)
}

/// The lines after `from` that belong to a key indented by `indent`.
fn block(from: Cursor<'_>, indent: usize) -> impl Iterator<Item = Line<'_>> {
    let belongs = move |line: &Line<'_>| {
        line.indent > indent || line.indent == indent && line.start.after("- ").is_some()
    };
    lines(from).take_while(belongs)
}

/// The column of `key`, if only blanks and a list's dash are before it on its line.
pub(super) fn indent(key: Cursor<'_>) -> Option<usize> {
    let dash = key.back_at_most(usize::MAX, is_blank).back_at_most(1, |byte| byte == b'-');
    let margin = dash.back_at_most(usize::MAX, is_blank);
    is_break(margin.before()).then_some(key.at - margin.at)
}

/// Takes the block of a secret name, if `value` opens one, and says where it ends.
pub(super) fn read_block(
    search: &mut Search<'_>,
    value: Cursor<'_>,
    indent: usize,
    sense: Sense,
) -> Option<usize> {
    let header_end = value.skip_one(b"|>").skip_at_most(2, |byte| b"+-2468".contains(&byte));
    let line_end = Some(header_end.skip_blanks()).filter(|end| is_break(end.peek()))?;
    if is_break(value.peek()) {
        let is_content = |key: &str| {
            !names::is_label(key) && key != "key" && names::sense(key) != Some(Sense::Chosen)
        };
        return Some(
            hide_values(search, block(line_end, indent), sense, is_content, "assignment")
                .max(value.at),
        );
    }
    b"|>".contains(&value.peek()).then_some(())?;
    let mut lines = lines(line_end).take_while(|line| line.indent > indent);
    let first = lines.next()?;
    let end = lines.last().unwrap_or(first).end;
    if values::is_secret(first.start.until(end), sense) {
        search.found(first.start.at..end.at, "assignment");
    }
    Some(end.at)
}

/// Takes the `value` or `default` of the entry that a secret name labels, wherever in the entry it
/// is: `- name: TOKEN` in YAML, or `variable "token" {` in Terraform.
pub(super) fn read_entry(search: &mut Search<'_>, name: Cursor<'_>, end: Cursor<'_>, sense: Sense) {
    let end = end.skip_one(b"\"'");
    let is_block = end.after(" {").is_some();
    let is_named = |key: &&&str| name.text[..name.back_at_most(1, is_quote).at].ends_with(**key);
    let Some(key) = ["name: ", "key: ", "variable "].iter().find(is_named) else { return };
    let key = name.to(name.back_at_most(1, is_quote).at - key.len());
    let Some(column) = indent(key).filter(|_| is_block || is_break(end.peek())) else { return };
    let is_inside = |line: &Line<'_>| line.indent >= column + usize::from(is_block);
    let mut entry: Vec<_> = lines(end.line_end()).take(MAX_ENTRY).take_while(is_inside).collect();
    // The line with the dash is the entry's first.
    let mut first = key.to(key.at - column);
    while first.skip_blanks().peek() != b'-' && !is_block && entry.len() < 2 * MAX_ENTRY {
        let Some(line) = line_before(first).filter(|line| line.indent + 2 >= column) else { break };
        first = line.start.to(line.start.at - line.indent);
        entry.extend(Some(line).filter(|line| is_inside(line) || line.start.peek() == b'-'));
    }
    for line in entry {
        let start = line.start.after("- ").unwrap_or(line.start);
        let key_end = ["value", "default"].iter().find_map(|key| start.after(key));
        let sign = key_end.map(Cursor::skip_blanks).filter(|sign| b":=".contains(&sign.peek()));
        let Some(value) = sign.map(|sign| sign.skip_one(b":=").skip_blanks()) else { continue };
        let range = value.quoted().unwrap_or(value.at..line.end.at);
        let is_own = is_block || line.indent + (start.at - line.start.at) == column;
        let is_text = !b"|>{[".contains(&value.peek()) && (!is_block || is_quote(value.peek()));
        if is_own && is_text && values::is_secret(&search.text[range.clone()], sense) {
            search.found(range, "pair");
        }
    }
}

/// Takes the `data` and `stringData` of the manifest whose `kind: Secret` is at `at`.
pub(super) fn read_manifest(search: &mut Search<'_>, at: usize) -> usize {
    let kind = Cursor::new(search.text, at);
    let kind_end = kind.to(at + "kind: Secret".len());
    let Some(indent) = indent(kind).filter(|_| is_break(kind_end.peek())) else {
        return at;
    };
    let is_edge = |text: &str, depth: usize| {
        depth < indent || text.starts_with("---") || text.starts_with("kind:") && depth == indent
    };
    let after = lines(kind_end).take_while(|line| !is_edge(line.text(), line.indent));
    let end = after.last().map_or(kind_end, |line| line.end);
    // kubectl sorts keys, which puts `data` before `kind`.
    let mut start = kind.to(at - indent);
    while let Some(line) = line_before(start) {
        start = line.start.to(line.start.at - line.indent);
        if !line.text().is_empty() && is_edge(line.text(), line.indent) {
            break;
        }
    }
    for line in lines(start).take_while(|line| line.start.at < end.at) {
        let key = line.text().trim_start_matches("- ");
        if line.indent + line.text().len() - key.len() == indent
            && matches!(key, "data:" | "stringData:")
        {
            hide_values(
                search,
                block(line.end, indent),
                Sense::Password,
                |_| true,
                "kubernetes-secret",
            );
        }
    }
    end.at
}

fn line_before(margin: Cursor<'_>) -> Option<Line<'_>> {
    let end = Some(margin.back_at_most(usize::MAX, is_break)).filter(|end| end.at > 0)?;
    let margin = end.back_at_most(usize::MAX, |byte| !is_break(byte));
    let start = margin.skip_blanks();
    Some(Line { indent: start.at - margin.at, start, end })
}

/// Takes the value of each line whose key passes `is_content`, and says where the lines end.
fn hide_values<'t>(
    search: &mut Search<'_>,
    lines: impl Iterator<Item = Line<'t>>,
    sense: Sense,
    is_content: impl Fn(&str) -> bool,
    rule: &'static str,
) -> usize {
    // The indentation of the key whose text runs over lines, and whether that text is content.
    let (mut scalar, mut end) = (None, 0);
    for line in lines {
        end = line.end.at;
        scalar = scalar.filter(|&(indent, _)| line.indent > indent);
        let entry = line.text().trim_start_matches("- ");
        let (is_content, value) = match (scalar, entry.split_once(": ")) {
            (Some((_, is_content)), _) => (is_content, line.text()),
            (None, Some((key, value))) => (is_content(key), value.trim_start()),
            (None, None) => (!entry.ends_with(':') && !entry.starts_with('#'), entry),
        };
        let value_end = line.start.at + line.text().len();
        let value = line.start.to(value_end - value.len());
        if scalar.is_none() && b"|>".contains(&value.peek()) {
            scalar = Some((line.indent, is_content));
        } else if is_content {
            let range = value.quoted().filter(|_| scalar.is_none()).unwrap_or(value.at..value_end);
            let text = &search.text[range.clone()];
            if !matches!(text, "{}" | "[]") && values::is_secret(text, sense) {
                search.found(range, rule);
            }
        }
    }
    end
}
