//! A document without its secrets, and the report of where they were.

use std::sync::OnceLock;

use jsonfit_core::{Document, Lineage, Node, NodeId, Path};

/// About the most bytes in a reported path. Without a limit, many secrets under one long key
/// would make a report that grows with the square of the input.
const MAX_PATH: usize = 512;

/// A document that has been through a [`Redactor`](crate::Redactor).
#[derive(Clone, Debug)]
pub struct Redacted<'s> {
    document: Document<'s>,
    sites: Vec<Site>,
    redactions: OnceLock<Vec<Redaction>>,
}

/// Where a secret was, and the rule that found it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Redaction {
    /// The value's path in the redacted document, so it holds no secret key. For a comment it is
    /// that of the value before; where it would pass 512 bytes, that of a container.
    pub path: Path,
    /// The rule's name, such as `name`, `pair` or `github-token`.
    pub rule: &'static str,
}

impl<'s> Redacted<'s> {
    pub(crate) fn new(document: Document<'s>, mut sites: Vec<Site>) -> Self {
        sites.sort();
        sites.dedup();
        Redacted { document, sites, redactions: OnceLock::new() }
    }

    /// The document, secrets replaced.
    pub fn document(&self) -> &Document<'s> {
        &self.document
    }

    /// The document, secrets replaced.
    pub fn into_document(self) -> Document<'s> {
        self.document
    }

    /// One entry for each value and rule, in source order. The first call works out the paths.
    pub fn redactions(&self) -> &[Redaction] {
        if self.sites.is_empty() {
            return &[];
        }
        self.redactions.get_or_init(|| report(&self.document, &self.sites))
    }
}

/// A redaction's node, in terms that outlast the edits. They keep the ids of the source's nodes
/// but not those of held ones, since a string that is replaced whole takes its JSON with it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    outermost: NodeId,
    /// For each level of held JSON, outermost first, how far the node is from that level's root.
    offsets: Box<[usize]>,
    pub(crate) rule: &'static str,
}

impl Site {
    pub(crate) fn new(mut node: Node<'_>, rule: &'static str) -> Self {
        let mut offsets = Vec::new();
        while let Some(holder) = node.holder() {
            offsets.extend(holder.held().map(|root| node.id().index() - root.id().index()));
            node = holder;
        }
        offsets.reverse();
        Site { outermost: node.id(), offsets: offsets.into(), rule }
    }

    /// `held` lists the document's held nodes, which end its tape.
    fn node<'d>(&self, document: &'d Document<'d>, held: &[NodeId]) -> Node<'d> {
        let first_held = document.node_ids() - held.len();
        self.offsets.iter().fold(document.node(self.outermost), |string, offset| {
            let id =
                string.held().and_then(|root| held.get(root.id().index() + offset - first_held));
            id.map_or(string, |&id| document.node(id))
        })
    }
}

fn report(document: &Document<'_>, sites: &[Site]) -> Vec<Redaction> {
    let lineage = Lineage::of(document);
    let held: Vec<_> = document.nodes().skip(document.root().size()).map(Node::id).collect();
    let mut too_long = None;
    let redaction = |site: &Site| {
        let node = site.node(document, &held);
        if !too_long.is_some_and(|(outer, _): (Node<'_>, _)| outer.contains(node.id())) {
            too_long = first_too_long(&lineage, node);
        }
        Redaction {
            path: lineage.path(too_long.map_or(node, |(_, parent)| parent)),
            rule: site.rule,
        }
    };
    sites.iter().map(redaction).collect()
}

/// The outermost node on the way to `node` whose path is too long, and its parent.
fn first_too_long<'d>(lineage: &Lineage<'d>, node: Node<'d>) -> Option<(Node<'d>, Node<'d>)> {
    let chain: Vec<_> = std::iter::successors(Some(node), |&inner| lineage.parent(inner)).collect();
    let mut length = 0;
    chain.windows(2).rev().map(|pair| (pair[0], pair[1])).find(|(inner, _)| {
        length += inner.key().map_or("[0]".len(), |key| key.escaped().len() + 1);
        length > MAX_PATH
    })
}
