//! Values as a view spells them, and whether one stands for a value of the source.

use std::borrow::Cow;

use jsonfit_core::{Dialect, Kind, Node};

use super::field::{Field, Match, Source};
use crate::condensate::read;
use crate::numbers::{Number, is_json_number, label};
use crate::path::count;
use crate::untrue::{Result, require, start, untrue};
use crate::{Extent, Shown, excerpt};

/// A value of the view or of the source. Values that differ are unequal: `"1"` is not `1`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Value<'t> {
    Text(Cow<'t, str>),
    /// Anything but a string, minified.
    Json(Cow<'t, str>),
}

impl<'t> Value<'t> {
    pub(super) fn of(found: Match<'t>) -> Self {
        match found {
            Match::Node(node) if node.kind() == Kind::String => Value::Text(label(node)),
            Match::Node(node) => Value::Json(label(node)),
            Match::Size(size) => Value::Json(size.to_string().into()),
        }
    }

    /// Reads a value. `prefix` is what a leading `…` stands for in its column.
    pub(super) fn parse(written: &'t str, prefix: Option<&str>) -> Result<Self> {
        let is_marked = written.starts_with("[REDACTED]") || excerpt::starts_with_cut(written);
        let value = if written.starts_with(['"', '[', '{']) && !is_marked {
            let document = read(written, Dialect::Python)?;
            match document.root().as_str() {
                Some(text) => Value::Text(text.into_owned().into()),
                None => Value::Json(document.root().minified().into()),
            }
        } else if ["true", "false", "null"].contains(&written) || is_json_number(written) {
            Value::Json(written.into())
        } else {
            let misleads = written.is_empty()
                || written.trim_matches(' ') != written
                || written.contains(|c| matches!(c, ..' ' | '|' | '×' | '"'))
                || written.starts_with(['(', '+'])
                || (written.starts_with('…') && !is_marked && prefix.is_none());
            require!(!misleads, "`{}` must be quoted", start(written));
            Value::Text(written.into())
        };
        Ok(match (value, prefix) {
            (Value::Text(text), Some(prefix)) if !excerpt::starts_with_cut(&text) => Value::Text(
                text.strip_prefix('…').map(|rest| [prefix, rest].concat().into()).unwrap_or(text),
            ),
            (value, _) => value,
        })
    }

    pub(super) fn text(&self) -> &str {
        let (Value::Text(text) | Value::Json(text)) = self;
        text
    }

    pub(super) fn number(&self) -> Option<Number> {
        Number::parse(self.text())
    }

    /// How much of the source's value this one shows, or `None` if it does not stand for it.
    pub(super) fn extent_of(&self, source: &Value<'_>) -> Option<Extent> {
        let is_same = match (self, source) {
            (Value::Text(written), Value::Text(text)) => {
                return excerpt::extent(written, &excerpt::without_control_sequences(text));
            }
            // These are no JSON, so they read as bare text.
            (Value::Text(written), Value::Json(json)) => {
                written == json && ["NaN", "Infinity", "-Infinity"].contains(&&**json)
            }
            (Value::Json(_), _) => self == source,
        };
        is_same.then_some(Extent::Whole)
    }
}

/// Splits at the first `separator` outside quotes. A bare string has no `"`, so each one counts.
pub(super) fn split_once<'t>(text: &'t str, separator: &str) -> (&'t str, Option<&'t str>) {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, c) in text.char_indices() {
        if let Some(rest) = text[at..].strip_prefix(separator).filter(|_| !is_quoted) {
            return (&text[..at], Some(rest));
        }
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_quoted && c == '\\' && !is_escaped;
    }
    (text, None)
}

/// Splits at each `separator` outside quotes.
pub(super) fn split<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let first = split_once(text, separator);
    let parts =
        std::iter::successors(Some(first), |(_, rest)| Some(split_once((*rest)?, separator)));
    parts.map(|(part, _)| part).collect()
}

/// The parts of a line between `|`s, without the blanks around them.
pub(super) fn cells(text: &str) -> Vec<&str> {
    split(text, "|").into_iter().map(|cell| cell.trim_matches(' ')).collect()
}

/// Checks what a cell says of one field of `item`, and records what it shows.
pub(super) fn check_cell<'d>(
    field: &Field,
    cell: &str,
    prefix: Option<&str>,
    item: Node<'d>,
    source: &Source<'d>,
    shown: &mut Shown,
) -> Result {
    let Some(path) = &field.path else { return Ok(()) };
    let mut parts = if path.is_plural() { split(cell, ", ") } else { vec![cell] };
    parts.retain(|_| !cell.is_empty());
    let rest = parts.last().and_then(|last| count(last.strip_prefix('+')?));
    let rest = rest.filter(|_| path.is_plural());
    parts.truncate(parts.len() - usize::from(rest.is_some()));

    let (name, matches) = (&field.text, field.matches(item, source)?);
    let stated = parts.len().saturating_add(rest.unwrap_or(0));
    require!(stated == matches.len(), "`{name}` has {} values, not {stated}", matches.len());
    for (part, found) in parts.into_iter().zip(matches) {
        let extent = Value::parse(part, prefix)?.extent_of(&Value::of(found));
        match (found, extent.ok_or_else(|| untrue!("wrong value of `{name}`"))?) {
            (Match::Node(node), Extent::Whole) => shown.add_subtree(node),
            (Match::Node(node), extent) => shown.add(node, extent),
            (Match::Size(_), _) => {}
        }
    }
    Ok(())
}
