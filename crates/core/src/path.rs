//! JSONPaths as text, and the way up from a node to the root.

use std::fmt::{self, Write};

use crate::{Document, Kind, Node, escape};

/// A JSONPath of names, indexes and wildcards, built a step at a time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Path(String);

impl Path {
    /// The path `$`.
    pub fn root() -> Self {
        Path("$".to_owned())
    }

    /// Steps to a member: `.name` where RFC 9535 allows it, else `['name']`.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        let is_plain = |c: char| c.is_alphanumeric() || c == '_';
        if name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_plain) {
            self.0.push('.');
            self.0.push_str(name);
        } else {
            let mut escaped = String::new();
            escape::push_escaped(&mut escaped, name);
            let _ = write!(self.0, "['{}']", escaped.replace("\\\"", "\"").replace('\'', "\\'"));
        }
        self
    }

    /// Steps to an item.
    #[must_use]
    pub fn index(mut self, index: usize) -> Self {
        let _ = write!(self.0, "[{index}]");
        self
    }

    /// Steps to every item or member.
    #[must_use]
    pub fn wildcard(mut self) -> Self {
        self.0.push_str("[*]");
        self
    }

    /// The path as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Every node's parent and position. The tape has neither, so this takes a pass to build.
#[derive(Debug)]
pub struct Lineage<'d> {
    document: &'d Document<'d>,
    /// By node: the container and the position in it.
    places: Vec<Option<(std::num::NonZeroU32, u32)>>,
}

impl<'d> Lineage<'d> {
    /// Indexes `document`.
    pub fn of(document: &'d Document<'d>) -> Self {
        let mut places = vec![None; document.node_ids()];
        for parent in document.nodes() {
            // Ids are stored plus one, so that `None` takes no room.
            let stored = std::num::NonZeroU32::MIN.saturating_add(parent.id().0);
            for (child, position) in parent.children_as_spelled().zip(0..) {
                places[child.id().index()] = Some((stored, position));
            }
        }
        Lineage { document, places }
    }

    /// The container of `node` or, for the root of held JSON, the string that holds it.
    pub fn parent(&self, node: Node<'d>) -> Option<Node<'d>> {
        match self.places[node.id().index()] {
            Some((stored, _)) => Some(Node::new(self.document, stored.get() - 1)),
            None => node.holder(),
        }
    }

    /// How many children of its container are spelled before `node`.
    #[doc(hidden)]
    pub fn position(&self, node: Node<'d>) -> Option<usize> {
        self.places[node.id().index()].map(|(_, position)| position as usize)
    }

    /// The path from the root to `node`. It goes on into held JSON with no step of its own.
    pub fn path(&self, node: Node<'d>) -> Path {
        let chain: Vec<_> =
            std::iter::successors(Some(node), |&inner| self.parent(inner)).collect();
        chain.windows(2).rev().fold(Path::root(), |path, pair| {
            match (pair[0].key(), self.places[pair[0].id().index()]) {
                (Some(key), _) => path.name(&key.name()),
                (None, Some((_, at))) if pair[1].kind() == Kind::Array => path.index(at as usize),
                _ => path,
            }
        })
    }
}
