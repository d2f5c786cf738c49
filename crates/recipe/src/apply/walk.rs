//! Follows paths through one document: over its nodes, and over its profile's fields.

use std::cell::RefCell;

use jsonfit_core::{Document, KeyId, Kind, Node};
use jsonfit_query::internal::Selection;
use jsonfit_schema::{Field, Step};

use crate::language::Path;
use crate::screen::{Nodes, Segment};

/// What a step looks into: the JSON that a string holds, or else the node itself.
pub(crate) fn inside(node: Node<'_>) -> Node<'_> {
    node.held().unwrap_or(node)
}

/// A path that is ready to be followed from many nodes.
pub(crate) enum Walk<'d> {
    Plain(Vec<Hop>),
    Picking(Box<RefCell<Selection<'d>>>),
}

/// A [`Segment`] with its name looked up.
#[derive(Clone, Copy)]
pub(crate) enum Hop {
    Member(KeyId),
    Index(usize),
    Each,
    Descendant(KeyId),
}

impl<'d> Walk<'d> {
    /// `None` if the document lacks one of its names. In a filter, `$` is `root`.
    pub(crate) fn new(path: &Path, root: Node<'d>) -> Option<Self> {
        let has = |name: &&str| root.document().find_key(name).is_some();
        match path {
            Path::Plain(segments) => Walk::plain(segments, root.document()),
            Path::Picking(query) => path.names().iter().all(has).then(|| {
                Walk::Picking(Box::new(RefCell::new(Selection::new(query.clone(), root))))
            }),
        }
    }

    pub(crate) fn plain(segments: &[Segment], document: &Document<'_>) -> Option<Self> {
        let hops = segments.iter().map(|segment| match segment {
            Segment::Name(name) => document.find_key(name).map(Hop::Member),
            Segment::Index(index) => Some(Hop::Index(*index)),
            Segment::Each => Some(Hop::Each),
            Segment::Descendant(name) => document.find_key(name).map(Hop::Descendant),
        });
        hops.collect::<Option<_>>().map(Walk::Plain)
    }

    /// The match of a path that has at most one.
    pub(crate) fn only(&self, node: Node<'d>) -> Option<Node<'d>> {
        match self {
            Walk::Plain(hops) => hops.iter().try_fold(node, |node, &hop| child(node, hop)),
            Walk::Picking(_) => self.from(node).first().copied(),
        }
    }

    pub(crate) fn from(&self, node: Node<'d>) -> Nodes<'d> {
        match self {
            Walk::Plain(hops) => {
                let mut found = Nodes::new();
                follow(hops, node, &mut found);
                found
            }
            Walk::Picking(selection) => selection.borrow_mut().select(node).into(),
        }
    }
}

#[inline]
fn child(node: Node<'_>, hop: Hop) -> Option<Node<'_>> {
    match (hop, inside(node)) {
        (Hop::Member(key), object) => object.member(key),
        (Hop::Index(index), array) if array.kind() == Kind::Array => array.children().nth(index),
        _ => None,
    }
}

/// It recurses only where the path branches, and never deeper than the document is.
fn follow<'d>(mut hops: &[Hop], mut node: Node<'d>, found: &mut Nodes<'d>) {
    while let [hop, rest @ ..] = hops {
        let next = match *hop {
            Hop::Member(_) | Hop::Index(_) => child(node, *hop),
            Hop::Each => {
                return inside(node).children().for_each(|child| follow(rest, child, found));
            }
            Hop::Descendant(key) => {
                let members = node.subtree().filter_map(|inner| inner.member(key));
                return members.for_each(|member| follow(rest, member, found));
            }
        };
        let Some(next) = next else { return };
        (hops, node) = (rest, next);
    }
    found.push(node);
}

/// The field whose nodes are exactly the matches of `path` from the nodes of `from`, if any is.
pub(crate) fn field_at<'d>(
    document: &Document<'_>,
    from: Field<'d>,
    path: &[Segment],
) -> Option<Field<'d>> {
    path.iter().try_fold(from, |field, segment| {
        let field = match field.children().next_back().filter(|last| last.step() == Step::Held) {
            Some(held) if field.children().len() == 1 => held,
            Some(_) => return None,
            None => field,
        };
        let mut children = field.children();
        match segment {
            Segment::Name(name) => field.child(Step::Key(document.find_key(name)?)),
            Segment::Index(index) => {
                field.child(Step::Place(u32::try_from(*index).ok()?)).or_else(|| {
                    let is_filled = |id: &&_| {
                        let node = document.node(**id);
                        node.kind() == Kind::Array && node.size() > 1
                    };
                    let items = field.child(Step::Items).filter(|_| *index == 0)?;
                    (field.nodes().iter().filter(is_filled).count() == items.nodes().len())
                        .then_some(items)
                })
            }
            Segment::Each => children.next().filter(|only| {
                children.len() == 0 && matches!(only.step(), Step::Items | Step::Entries)
            }),
            Segment::Descendant(_) => None,
        }
    })
}

/// The path from `outer` down to `field`.
pub fn path_between(document: &Document<'_>, outer: Field<'_>, field: Field<'_>) -> Vec<Segment> {
    let lineage = std::iter::successors(Some(field), |field| field.parent());
    let below = lineage.take_while(|field| field.id() != outer.id());
    let mut path = Vec::from_iter(below.filter_map(|field| segment(document, field.step())));
    path.reverse();
    path
}

/// Held JSON takes no step of its own.
pub(crate) fn segment(document: &Document<'_>, step: Step) -> Option<Segment> {
    match step {
        Step::Key(key) => Some(Segment::Name(document.key(key).name().into_owned())),
        Step::Place(place) => Some(Segment::Index(place as usize)),
        Step::Items | Step::Entries => Some(Segment::Each),
        _ => None,
    }
}

/// Whether a path has at most one match.
pub fn is_singular(path: &[Segment]) -> bool {
    path.iter().all(|segment| matches!(segment, Segment::Name(_) | Segment::Index(_)))
}
