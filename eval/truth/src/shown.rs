//! What a true output tells its reader of the source.

use std::collections::{HashMap, HashSet};

use jsonfit_core::{Node, NodeId};

/// How much of a value is shown. More is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// This many characters of a string that is cut.
    Chars(usize),
    /// All of a scalar. For an array, an object or a string that holds one, ask about its children.
    Whole,
}

/// The nodes of the source that an output shows, and those that it counts.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    values: HashMap<NodeId, Extent>,
    keys: HashSet<NodeId>,
    counted: HashSet<NodeId>,
}

impl Shown {
    /// How much of a value stands in the output. Standing in a statistic is not enough.
    pub fn extent(&self, node: NodeId) -> Option<Extent> {
        self.values.get(&node).copied()
    }

    /// Whether a member's key is shown: with some of its value, or as the address of a row.
    pub fn has_key(&self, member: NodeId) -> bool {
        self.keys.contains(&member) || self.values.contains_key(&member)
    }

    /// Whether a count by value covers the node, even if its own value is not among those listed.
    pub fn is_counted(&self, node: NodeId) -> bool {
        self.counted.contains(&node)
    }

    pub(crate) fn all_of(root: Node<'_>) -> Self {
        let mut shown = Shown::default();
        shown.add_subtree(root);
        shown
    }

    pub(crate) fn add(&mut self, node: Node<'_>, extent: Extent) {
        let known = self.values.entry(node.id()).or_insert(extent);
        *known = extent.max(*known);
    }

    pub(crate) fn add_subtree(&mut self, root: Node<'_>) {
        root.subtree().for_each(|node| self.add(node, Extent::Whole));
    }

    pub(crate) fn add_key(&mut self, member: Node<'_>) {
        self.keys.insert(member.id());
    }

    pub(crate) fn add_counted(&mut self, node: Node<'_>) {
        self.counted.insert(node.id());
    }
}
