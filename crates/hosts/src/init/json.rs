//! Adds an entry to a file of JSON with comments, so that removing it gives the same bytes back.
//!
//! A container that was made for an entry must go with it, and one that was there and empty must
//! stay. The text itself tells them apart: only in the second does the entry touch the bracket.

use std::ops::Range;

use jsonfit::core::{Dialect, Document, Kind, Node, Reader};

use super::Content;
use crate::error::Fault;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A file whose root is an object.
pub(super) struct Json<'t> {
    text: &'t str,
    document: Document<'t>,
}

/// What to add, as JSON on one line.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Item(&'a str),
    Member(&'a str, &'a str),
}

impl<'t> Json<'t> {
    pub(super) fn read(text: &'t str) -> Result<Self, Fault> {
        let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let read = Reader::new().dialect(Dialect::Lenient).read(body.as_bytes());
        let document = read.map_err(|error| Fault(error.to_string()))?;
        if document.is_sequence() || document.root().kind() != Kind::Object {
            return Err(Fault("it is not one JSON object".into()));
        }
        Ok(Json { text, document })
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.document.root()
    }

    /// Where a node stands in the text.
    pub(super) fn range(&self, node: Node<'_>) -> Range<usize> {
        let mark = self.text.len() - self.document.source().len();
        node.span().start + mark..node.span().end + mark
    }

    /// The text without the last of `chain`, in which each is a child of the one before and the
    /// first of the root. `None` if nothing is left that was not made for it.
    pub(super) fn without(&self, chain: &[Node<'_>]) -> Result<Content, Fault> {
        let Some((&child, above)) = chain.split_last() else { return Ok(None) };
        let (source, parent) = (self.document.source(), *above.last().unwrap_or(&self.root()));
        let (start, end) = (entry_start(parent, child), child.span().end);
        let (before, after) = (parent.span().start + 1..start, end..parent.span().end - 1);
        let is_blank = |gap: &Range<usize>| source[gap.clone()].trim().is_empty();
        let keeps_comment = above.is_empty() && !self.document.comments().is_empty();
        if !before.is_empty() && is_blank(&before) && is_blank(&after) && !keeps_comment {
            return self.without(above);
        }
        let entry = source[..start].trim_end().len()..end;
        let mut siblings = parent.children().map(|sibling| sibling.span().end);
        let previous = siblings.by_ref().take_while(|&sibling| sibling < end).last();
        let comma = self.comma_at(end).or(previous.and_then(|end| self.comma_at(end)));
        let cuts = [Some(entry), comma.map(|at| at..at + 1)].into_iter().flatten();
        self.edited(cuts.map(|cut| (cut, String::new())).collect()).map(Some)
    }

    fn with(&self, path: &[&str], entry: Entry<'_>) -> Result<String, Fault> {
        let (mut container, mut missing) = (self.root(), path);
        while let Some(inner) = missing.first().and_then(|key| container.get(key)) {
            let wants_array = missing.len() == 1 && matches!(entry, Entry::Item(_));
            if inner.kind() != if wants_array { Kind::Array } else { Kind::Object } {
                let wanted = if wants_array { "an array" } else { "an object" };
                return Err(Fault(format!("\"{}\" is not {wanted}", missing[0])));
            }
            (container, missing) = (inner, &missing[1..]);
        }
        let (source, span) = (self.document.source(), container.span());
        let Some(last) = container.children().last() else {
            let text = spelled(missing, entry, &self.line_start(span.start), self.step());
            return self.edited(vec![(span.start + 1..span.start + 1, text)]);
        };
        // It goes after the comments too, so that each stays with its own entry.
        let end = source[..span.end - 1].trim_end().len();
        let line = self.line_start(entry_start(container, last));
        let is_one_line = !source[span.range()].contains('\n');
        let text = spelled(missing, entry, &line, self.step());
        let text = [if is_one_line { " " } else { &line }, &text].concat();
        let after_last = last.span().end;
        self.edited(match self.comma_at(after_last) {
            Some(_) => vec![(end..end, text + ",")],
            None => vec![(after_last..after_last, ",".into()), (end..end, text)],
        })
    }

    /// The comma that follows a value which ends at `at`.
    fn comma_at(&self, mut at: usize) -> Option<usize> {
        let source = self.document.source();
        loop {
            at = source.len() - source[at..].trim_start().len();
            match self.document.comments().iter().find(|comment| comment.start == at) {
                Some(comment) => at = comment.end,
                None => return source[at..].starts_with(',').then_some(at),
            }
        }
    }

    /// A line break, and the indentation of the line that has the byte `at`.
    fn line_start(&self, at: usize) -> String {
        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        [line_break, indentation(&self.document.source()[..at])].concat()
    }

    /// One level of the file's indentation.
    fn step(&self) -> &str {
        let first = self.root().children().next().map(|child| entry_start(self.root(), child));
        let step = first.map(|start| indentation(&self.document.source()[..start]));
        step.filter(|step| !step.is_empty()).unwrap_or("  ")
    }

    /// The edits are of the document's source. What comes of them is read again, to be safe.
    fn edited(&self, edits: Vec<(Range<usize>, String)>) -> Result<String, Fault> {
        let source = self.document.source();
        let mark = &self.text[..self.text.len() - source.len()];
        let text = mark.to_owned() + &spliced(source, edits);
        Json::read(&text).map_err(|_| Fault("its layout cannot be edited safely".into()))?;
        Ok(text)
    }
}

/// `content` with `entry` last in the container at `path`. What is missing on the way is made.
pub(super) fn add(content: Content, path: &[&str], entry: Entry<'_>) -> Result<Content, Fault> {
    Ok(Some(match content {
        Some(text) => Json::read(&text)?.with(path, entry)?,
        None => format!("{{\n  {}\n}}\n", spelled(path, entry, "\n  ", "  ")),
    }))
}

/// `text` with each of some disjoint ranges replaced.
pub(super) fn spliced(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

/// `entry` inside new containers, for a place whose lines begin with `line`.
fn spelled(path: &[&str], entry: Entry<'_>, line: &str, step: &str) -> String {
    match (path, entry) {
        ([], Entry::Item(value)) => value.to_owned(),
        ([], Entry::Member(key, value)) => format!("\"{key}\": {value}"),
        ([key, rest @ ..], _) => {
            let is_array = rest.is_empty() && matches!(entry, Entry::Item(_));
            let (open, close) = if is_array { ('[', ']') } else { ('{', '}') };
            let inner = spelled(rest, entry, &[line, step].concat(), step);
            format!("\"{key}\": {open}{line}{step}{inner}{line}{close}")
        }
    }
}

/// Where an item starts, or a member's key.
fn entry_start(parent: Node<'_>, child: Node<'_>) -> usize {
    let key = parent.key_spans().find(|(_, member)| member.id() == child.id());
    key.map_or(child.span().start, |(key, _)| key.start)
}

/// The blanks that start the last line of `text`.
fn indentation(text: &str) -> &str {
    let line = text.rsplit('\n').next().unwrap_or_default();
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
