//! Ways through a document that the tape lacks: a node's field, its parent, and children by index.

use std::borrow::Cow;
use std::cell::Cell;

use crate::{Field, FieldId, Profile, Step};
use jsonfit_core::{Document, Kind, Node, NodeId};

pub struct Outline<'d> {
    pub profile: &'d Profile<'d>,
    pub document: &'d Document<'d>,
    /// By node, its field.
    fields: Vec<FieldId>,
    /// By field, which of its nodes was last found to be a parent. The next question is most often
    /// about a sibling, and then needs no search.
    latest: Vec<Cell<u32>>,
}

impl<'d> Outline<'d> {
    pub fn new(profile: &'d Profile<'d>) -> Self {
        let document = profile.document();
        let mut fields = vec![profile.root().id(); document.node_ids()];
        for field in profile.fields() {
            field.nodes().iter().for_each(|node| fields[node.index()] = field.id());
        }
        Outline { profile, document, fields, latest: vec![Cell::new(0); profile.fields().len()] }
    }

    #[inline]
    pub fn field(&self, node: Node<'_>) -> Field<'d> {
        self.profile.field(self.fields[node.id().index()])
    }

    pub fn values(
        &self,
        field: Field<'d>,
    ) -> impl ExactSizeIterator<Item = Node<'d>> + Clone + use<'d> {
        let document = self.document;
        field.nodes().iter().map(move |&id| document.node(id))
    }

    /// At most `most` of a field's nodes, evenly spread.
    pub fn sample(
        &self,
        field: Field<'d>,
        most: usize,
    ) -> impl Iterator<Item = Node<'d>> + Clone + use<'d> {
        let (document, nodes) = (self.document, field.nodes());
        let count = nodes.len().min(most);
        (0..count).map(move |i| document.node(nodes[i * nodes.len() / count]))
    }

    /// The container of `node`, or the string that holds it.
    pub fn parent(&self, node: Node<'d>) -> Option<Node<'d>> {
        let field = self.field(node);
        if field.step() == Step::Held {
            return node.holder();
        }
        // The nodes of one field never nest, so the last that starts before `node` contains it.
        let parents = field.parent()?;
        let (candidates, latest) = (parents.nodes(), &self.latest[parents.id().index()]);
        if !self.document.node(candidates[latest.get() as usize]).contains(node.id()) {
            latest.set(candidates.partition_point(|&id| id < node.id()).checked_sub(1)? as u32);
        }
        Some(self.document.node(candidates[latest.get() as usize]))
    }

    /// `node`, its parent, and so on up to the root.
    pub fn lineage(&self, node: Node<'d>) -> impl Iterator<Item = Node<'d>> + Clone {
        // `successors` would search for one more parent than is asked for.
        let mut last = None;
        std::iter::from_fn(move || {
            last = Some(last.map_or(Some(node), |inner| self.parent(inner))?);
            last
        })
    }

    /// The nodes of `field` that are inside `container`, at the same level of held JSON.
    pub fn within(&self, container: Node<'_>, field: Field<'d>) -> &'d [NodeId] {
        let nodes = field.nodes();
        let rest = &nodes[nodes.partition_point(|&id| id < container.id())..];
        let possible = &rest[..rest.len().min(container.size())];
        &possible[..possible.partition_point(|&id| container.contains(id))]
    }

    /// The items of a list or the entries of a map, in logarithmic time. Else `None`.
    pub fn elements(&self, container: Node<'d>) -> Option<&'d [NodeId]> {
        let field = self.field(container.children().next()?);
        matches!(field.step(), Step::Items | Step::Entries).then(|| self.within(container, field))
    }

    /// The children of any container.
    pub fn children(&self, container: Node<'d>) -> Cow<'d, [NodeId]> {
        self.elements(container)
            .map_or_else(|| container.children().map(Node::id).collect(), Cow::Borrowed)
    }

    /// The position of `node` among the children of `parent`.
    pub fn position(&self, parent: Node<'d>, node: Node<'_>) -> usize {
        self.children(parent).partition_point(|&id| id < node.id())
    }

    /// The descendant of `node` in `field`, by way of members, places and first elements.
    pub fn descend(&self, node: Node<'d>, field: Field<'d>) -> Option<Node<'d>> {
        if self.field(node).id() == field.id() {
            return Some(node);
        }
        let parent = self.descend(node, field.parent()?)?;
        match field.step() {
            Step::Held => parent.held(),
            _ => self.within(parent, field).first().map(|&id| self.document.node(id)),
        }
    }
}

/// Whether [`Field::path`] matches the field's nodes and no others. A wildcard takes both items
/// and members, and any step goes on into held JSON.
pub fn has_exact_path(field: Field<'_>) -> bool {
    std::iter::successors(Some(field), |field| field.parent()).all(|field| {
        let Some(parent) = field.parent() else { return true };
        match field.step() {
            Step::Key(_) | Step::Place(_) => {
                parent.children().next_back().is_none_or(|last| last.step() != Step::Held)
            }
            _ => parent.children().len() == 1,
        }
    }) && field.step() != Step::Held
}

/// About the bytes of `nodes` minified, whatever the source's layout, if that is `most` or less.
pub fn weight<'d>(nodes: impl IntoIterator<Item = Node<'d>>, most: usize) -> Option<usize> {
    nodes.into_iter().flat_map(Node::subtree).try_fold(0, |sum, node| {
        let key = node.key().map_or(0, |key| key.escaped().len() + 3);
        let value = if node.is_container() { 2 } else { node.span().range().len() };
        Some(sum + key + value + 1).filter(|&sum| sum <= most)
    })
}

/// Whether a value says nothing: null, false, zero, an empty string, or containers of only those.
pub fn is_blank(node: Node<'_>) -> bool {
    node.subtree().all(|inner| match inner.kind() {
        Kind::Null | Kind::Array | Kind::Object => true,
        _ => matches!(inner.spelling(), "\"\"" | "false" | "0" | "0.0"),
    })
}
