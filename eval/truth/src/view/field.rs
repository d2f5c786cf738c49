//! What a view says of a row: a path, or one of the view's own forms.

use std::cell::OnceCell;
use std::iter::successors;

use jsonfit_core::{Kind, Lineage, Node};

use crate::path::{Path, take_name};
use crate::untrue::{Result, place, require, start, untrue};

/// The document that a view is of.
pub(super) struct Source<'d> {
    pub(super) root: Node<'d>,
    /// Only `../name` needs it.
    lineage: OnceCell<Lineage<'d>>,
}

impl<'d> Source<'d> {
    pub(super) fn new(root: Node<'d>) -> Self {
        Source { root, lineage: OnceCell::new() }
    }

    /// The objects above `node`, nearest first.
    fn objects_above(&self, node: Node<'d>) -> impl Iterator<Item = Node<'d>> {
        let lineage = self.lineage.get_or_init(|| Lineage::of(self.root.document()));
        let up = |inner: &Node<'d>| lineage.parent(*inner).filter(|_| inner.id() != self.root.id());
        successors(Some(node), up).skip(1).filter(|above| above.kind() == Kind::Object)
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Field {
    /// As it is written, with any `Name=`.
    pub(super) text: String,
    /// `None` for a computed field, which the source cannot confirm.
    pub(super) path: Option<Path>,
    /// `../name`.
    pub(super) is_above: bool,
    /// `len(PATH)`.
    is_size: bool,
}

/// One value of a field.
#[derive(Clone, Copy)]
pub(super) enum Match<'d> {
    Node(Node<'d>),
    Size(usize),
}

impl Field {
    /// Reads the field at the start of `text`, and gives what follows.
    pub(super) fn take(text: &str) -> Result<(Field, &str)> {
        Field::try_take(text).ok_or_else(|| untrue!("wanted a field at `{}`", start(text)))
    }

    fn try_take(text: &str) -> Option<(Field, &str)> {
        let (path, is_above, is_size, rest) = if let Some(name) = text.strip_prefix('=') {
            (None, false, false, take_name(name)?.1)
        } else {
            let rest = take_name(text).and_then(|(_, rest)| rest.strip_prefix('=')).unwrap_or(text);
            let (is_size, rest) = strip(rest, "len(");
            let (is_above, rest) = strip(rest, "../");
            let (path, rest) = Path::take(rest)?;
            (Some(path), is_above, is_size, if is_size { rest.strip_prefix(')')? } else { rest })
        };
        let text = text[..text.len() - rest.len()].to_owned();
        Some((Field { text, path, is_above, is_size }, rest))
    }

    /// The field's values for one item. A computed field has none.
    pub(super) fn matches<'d>(
        &self,
        item: Node<'d>,
        source: &Source<'d>,
    ) -> Result<Vec<Match<'d>>> {
        let Some(path) = &self.path else { return Ok(Vec::new()) };
        let nodes = if self.is_above {
            let mut found = source.objects_above(item).map(|above| path.select(above));
            found.find(|nodes| !nodes.is_empty()).unwrap_or_default()
        } else {
            path.select(item)
        };
        nodes
            .into_iter()
            .map(|node| if self.is_size { size(node) } else { Ok(Match::Node(node)) })
            .collect()
    }
}

/// Reads `FIELD: VALUE`.
pub(super) fn member(line: &str) -> Result<(Field, &str)> {
    let (field, rest) = Field::take(line)?;
    let value = rest.strip_prefix(": ").filter(|value| !value.is_empty());
    Ok((field, value.ok_or_else(|| untrue!("wanted `FIELD: VALUE`"))?))
}

fn strip<'t>(text: &'t str, prefix: &str) -> (bool, &'t str) {
    text.strip_prefix(prefix).map_or((false, text), |rest| (true, rest))
}

fn size(node: Node<'_>) -> Result<Match<'_>> {
    let container = node.held().unwrap_or(node);
    require!(container.is_container(), "{} is no array or object, so it has no `len`", place(node));
    Ok(Match::Size(container.children().count()))
}
