//! What has been decided about each node. Rules run in any order; a whole value that goes takes
//! with it whatever was found inside.

use std::collections::{BTreeMap, HashSet};

use jsonfit_core::{Document, Node, NodeId};

use super::Findings;
use super::sweep::Manner;
use crate::allow::AllowedPath;
use crate::text::{self, Part};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Open,
    Allowed,
    Hidden,
}

/// Work on a container that many of its nodes may ask for, and that is done once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Sweep(Manner),
    Pair(Manner),
    Sign(usize),
    Mask(usize),
    Finding,
    List,
    Table,
}

pub(super) struct Marks<'d> {
    marks: Vec<Mark>,
    done: HashSet<(NodeId, Task)>,
    wholes: Vec<(Node<'d>, &'static str)>,
    parts: BTreeMap<NodeId, Vec<Part>>,
}

impl<'d> Marks<'d> {
    pub(super) fn new(document: &'d Document<'d>, allowed: &[AllowedPath]) -> Self {
        let mut marks = vec![Mark::Open; document.node_ids()];
        let mut pending: Vec<_> = allowed.iter().flat_map(|path| path.select(document)).collect();
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut marks[node.id().index()], Mark::Allowed) == Mark::Open {
                pending.extend(node.children_as_spelled().chain(node.held()));
            }
        }
        Marks { marks, done: HashSet::new(), wholes: Vec::new(), parts: BTreeMap::new() }
    }

    /// True the first time that it is asked about this node and task.
    pub(super) fn begin(&mut self, node: Node<'_>, task: Task) -> bool {
        self.done.insert((node.id(), task))
    }

    /// Whether `node` is allowed or goes whole, so that no rule need look at it.
    pub(super) fn is_settled(&self, node: Node<'_>) -> bool {
        self.marks[node.id().index()] != Mark::Open
    }

    pub(super) fn is_allowed(&self, node: Node<'_>) -> bool {
        self.marks[node.id().index()] == Mark::Allowed
    }

    /// Whether `node` is held in a string that goes whole.
    pub(super) fn is_covered(&self, node: Node<'_>) -> bool {
        let mut holders = std::iter::successors(node.holder(), |string| string.holder());
        holders.any(|string| self.marks[string.id().index()] == Mark::Hidden)
    }

    pub(super) fn hide(&mut self, scalar: Node<'d>, rule: &'static str) {
        if !self.is_settled(scalar) {
            self.marks[scalar.id().index()] = Mark::Hidden;
            self.wholes.push((scalar, rule));
        }
    }

    pub(super) fn hide_parts(&mut self, string: Node<'d>, parts: Vec<Part>) {
        if !parts.is_empty() {
            self.parts
                .entry(string.id())
                .or_insert_with(|| Vec::with_capacity(parts.len()))
                .extend(parts);
        }
    }

    pub(super) fn finish(mut self, document: &Document<'_>, findings: &mut Findings) {
        for &(node, rule) in self.wholes.iter().filter(|(node, _)| !self.is_covered(*node)) {
            findings.replace_whole(node, rule);
        }
        for (id, parts) in std::mem::take(&mut self.parts) {
            let string = document.node(id);
            if !self.is_settled(string) && !self.is_covered(string) {
                findings.replace_parts(string, string.span(), &text::merged(parts));
            }
        }
    }
}
