//! Writes the items of an answer: as they are, with their paths, or as keys.

use std::cell::LazyCell;

use foldhash::HashSet;
use jsonfit_core::{Key, Lineage, Node, push_quoted};

use crate::cost::Meter;
use crate::find::Search;
use crate::project::Projection;
use crate::{Error, Miss, Query};

/// How the items stand in the answer.
#[derive(Clone, Copy)]
pub(crate) enum Layout<'a, 'd> {
    /// The only item is the answer.
    Alone,
    Array,
    /// The items are members, and keep their keys.
    Object,
    /// An array of `{"path","value"}`.
    Paths,
    /// The same, with the lines that a search found.
    Found(&'a Search<'a, 'd>),
}

/// The items as minified JSON. With `fields`, only those of each item.
pub(crate) fn write_items<'d>(
    items: &[Node<'d>],
    layout: Layout<'_, 'd>,
    fields: &[Query],
    (root, meter): (Node<'d>, &Meter),
    misses: &mut Vec<Miss>,
) -> Result<String, Error> {
    let lineage = LazyCell::new(|| Lineage::of(root.document()));
    let mut projection = (!fields.is_empty())
        .then(|| Projection::new(fields, items, (root, &lineage, meter), misses))
        .transpose()?;
    let mut write_value = |item: Node<'d>, out: &mut String| match &mut projection {
        Some(projection) => projection.write(item, out),
        None => {
            item.push_minified(out);
            meter.spend_on_text(item.span().range().len())
        }
    };
    let (opening, closing) = match layout {
        Layout::Alone => ("", ""),
        Layout::Object => ("{", "}"),
        _ => ("[", "]"),
    };
    let mut out = opening.to_owned();
    for (place, &item) in items.iter().enumerate() {
        out.push_str(if place > 0 { "," } else { "" });
        match layout {
            Layout::Alone | Layout::Array => write_value(item, &mut out)?,
            Layout::Object => {
                out.extend(item.key().into_iter().flat_map(|key| ["\"", key.escaped(), "\":"]));
                write_value(item, &mut out)?;
            }
            Layout::Paths => {
                out.push_str(r#"{"path":"#);
                push_quoted(&mut out, lineage.path(item).as_str());
                out.push_str(r#","value":"#);
                write_value(item, &mut out)?;
                out.push('}');
            }
            Layout::Found(search) => {
                search.write(item, &lineage, &mut out, |to| write_value(item, to))?;
            }
        }
        meter.check_answer(out.len())?;
    }
    Ok(out + closing)
}

/// An array of the first `most` distinct keys of `members`.
pub(crate) fn write_keys<'d>(
    members: impl Iterator<Item = Node<'d>>,
    most: usize,
    meter: &Meter,
) -> Result<String, Error> {
    let (mut seen, mut keys) = (HashSet::default(), Vec::<Key<'d>>::new());
    for member in members {
        if keys.len() == most {
            break;
        }
        meter.spend(1)?;
        keys.extend(member.key().filter(|key| seen.insert(key.id())));
    }
    let quoted: Vec<_> = keys.iter().map(|key| format!("\"{}\"", key.escaped())).collect();
    Ok(format!("[{}]", quoted.join(",")))
}
