//! How far a path that matched nothing got, and what is there instead.

use std::fmt;

use foldhash::HashSet;
use jsonfit_core::{Kind, Node};

use crate::select::{Run, inside};
use crate::syntax::Selector;
use crate::{Error, Query};

const MAX_KEYS: usize = 40;
const MAX_KEY_CHARS: usize = 60;

/// A path or field that matched nothing. It displays as a sentence for whoever asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miss {
    /// The path or field, as written.
    pub query: String,
    /// The start of it that still matched. It is empty for a field whose first step fails.
    pub matched: String,
    /// The first 40 distinct keys there or, for a filter that passed nothing, of what it tested.
    pub keys: Vec<String>,
    /// How many further keys there are.
    pub more_keys: usize,
    /// The kind of the first value there.
    pub kind: Kind,
    /// How many items or members that value has.
    pub length: usize,
}

impl Miss {
    /// Follows the run's query from `nodes` up to the step that leaves nothing.
    pub(crate) fn trace<'d>(
        run: &mut Run<'_, 'd>,
        mut nodes: Vec<Node<'d>>,
    ) -> Result<Option<Miss>, Error> {
        let query = run.query;
        for segment in &query.tree.segments {
            let next = run.segment(segment, &nodes)?;
            if next.is_empty() {
                let is_filter = matches!(segment.selectors[..], [Selector::Filter(_)]);
                return Ok(Miss::at(query, segment.start, &nodes, is_filter));
            }
            nodes = next;
        }
        Ok(None)
    }

    fn at(query: &Query, end: usize, nodes: &[Node<'_>], is_filter: bool) -> Option<Miss> {
        let first = inside(*nodes.first()?);
        let mut seen_nodes = HashSet::default();
        let there = nodes.iter().filter(|node| seen_nodes.insert(node.id()));
        let mut children: Vec<_> = there.flat_map(|&node| inside(node).children()).collect();
        if is_filter && first.kind() == Kind::Array {
            children = children.into_iter().flat_map(|item| inside(item).children()).collect();
        }
        let mut seen = HashSet::default();
        let mut keys =
            children.iter().filter_map(|child| child.key()).filter(|key| seen.insert(key.id()));
        Some(Miss {
            query: query.text.clone(),
            matched: query.text[..end].to_owned(),
            keys: keys.by_ref().take(MAX_KEYS).map(|key| key.name().into_owned()).collect(),
            more_keys: keys.count(),
            kind: first.kind(),
            length: first.children().count(),
        })
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "nothing matches {}: ", self.query)?;
        match self.matched.as_str() {
            "" => f.write_str("it starts at ")?,
            matched => write!(f, "it gets as far as {matched}, ")?,
        }
        match self.kind {
            Kind::Null => f.write_str("null"),
            Kind::Boolean => f.write_str("a boolean"),
            Kind::Number => f.write_str("a number"),
            Kind::String => f.write_str("a string"),
            Kind::Array => write!(f, "an array of length {}", self.length),
            Kind::Object if self.keys.is_empty() => f.write_str("an empty object"),
            Kind::Object => f.write_str("an object"),
        }?;
        for (place, key) in self.keys.iter().enumerate() {
            let start: String = key.chars().take(MAX_KEY_CHARS).collect();
            let before = if place == 0 { "; the keys there are" } else { "," };
            write!(f, "{before} {start:?}{}", if start.len() < key.len() { "…" } else { "" })?;
        }
        if self.more_keys > 0 {
            write!(f, " and {} more", self.more_keys)?;
        }
        Ok(())
    }
}
