//! Orders items by a field.

use std::borrow::Cow;
use std::cmp::Ordering;

use jsonfit_core::{Kind, Node};

use crate::number::Number;
use crate::select::Run;
use crate::{Error, Query};

/// What an item is sorted by. Kinds come in this order either way, so that a stray `"n/a"` is
/// neither the slowest nor the quickest.
enum Key<'d> {
    /// Never NaN.
    Number(Number<'d>),
    Text(Cow<'d, str>),
    Boolean(bool),
}

impl<'d> Key<'d> {
    fn of(node: Node<'d>) -> Option<Self> {
        match Number::of(node).or_else(|| Number::in_string(node)) {
            Some(number) => (!number.nearest.is_nan()).then_some(Key::Number(number)),
            None => node.as_bool().map(Key::Boolean).or_else(|| node.as_str().map(Key::Text)),
        }
    }

    fn compare(&self, other: &Self, is_descending: bool) -> Ordering {
        let ascending = match (self, other) {
            (Key::Number(a), Key::Number(b)) => a.compare(*b).unwrap_or(Ordering::Equal),
            (Key::Text(a), Key::Text(b)) => a.cmp(b),
            (Key::Boolean(a), Key::Boolean(b)) => a.cmp(b),
            (Key::Number(_), _) | (_, Key::Boolean(_)) => return Ordering::Less,
            _ => return Ordering::Greater,
        };
        if is_descending { ascending.reverse() } else { ascending }
    }
}

/// A stable sort by the field's first value. Items with none to sort by come last either way.
pub(crate) fn sort<'d>(
    items: &[Node<'d>],
    field: &mut Run<'_, 'd>,
    is_descending: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Node<'d>>, Error> {
    let (mut keyed, mut rest, mut containers) = (Vec::new(), Vec::new(), Vec::new());
    for &item in items {
        let mut value = field.field(item)?.into_iter().next();
        containers.extend(value.take_if(|value| value.is_container()));
        field.meter.spend_on_text(value.map_or(0, |value| value.span().range().len()))?;
        match value.and_then(Key::of) {
            Some(key) => keyed.push((key, item)),
            None => rest.push(item),
        }
    }
    notes.extend(containers_note(&containers, items.len(), field.query));
    keyed.sort_by(|(a, _), (b, _)| a.compare(b, is_descending));
    Ok(keyed.into_iter().map(|(_, item)| item).chain(rest).collect())
}

/// Says that these values of the field did not sort their items, and what would.
fn containers_note(containers: &[Node<'_>], items: usize, field: &Query) -> Option<String> {
    let first = containers.first()?;
    let (kind, instead) = match first.kind() {
        Kind::Array => ("an array", "one of its items, or use jq's sort_by with length"),
        _ => ("an object", "a field in it"),
    };
    let count = containers.len();
    Some(format!(
        "{field} is {kind} in {count} of {items} items, which are left unsorted; sort by {instead}"
    ))
}
