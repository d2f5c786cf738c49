//! A document's nodes, grouped by path.

mod build;
mod kinds;
mod maps;
mod middle;
mod numbers;
mod room;
mod size;
mod tally;
mod tuples;

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use jsonfit_core::{Document, KeyId, Kind, Node, NodeId, Path};

pub(crate) use self::kinds::Kinds;
pub use self::numbers::{Numbers, numbers, numeric};
pub(crate) use self::size::Size;
pub use self::tally::Count;
pub(crate) use self::tally::tally;

/// Every node under a root, sorted into fields: a field is all the nodes at one path pattern.
pub struct Profile<'d> {
    document: &'d Document<'d>,
    /// Each field's nodes, end to end.
    nodes: Vec<NodeId>,
    /// Breadth first, so that a field's children are neighbours.
    columns: Vec<Column>,
}

/// What is kept of a field.
struct Column {
    parent: FieldId,
    step: Step,
    kinds: Kinds,
    nodes: Range<u32>,
    children: Range<u32>,
    /// How many nodes are records with at least one member.
    records: u32,
    /// For entries and items, how many of them one container has.
    size: Size,
    tally: OnceLock<Option<Box<[Count]>>>,
}

/// Names one field of a [`Profile`]. A parent's id is less than its children's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FieldId(u32);

impl FieldId {
    /// A dense index below the number of [`Profile::fields`], for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a field is reached from its parent.
///
/// A field's objects are all records or all maps, and its arrays all lists or all tuples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// It has no parent.
    Root,
    /// One member of records.
    Key(KeyId),
    /// Every member of maps: objects keyed by data.
    Entries,
    /// Every item of lists.
    Items,
    /// One place of tuples: arrays of one length whose places are columns.
    Place(u32),
    /// The JSON that strings hold.
    Held,
}

impl<'d> Profile<'d> {
    /// Sorts `root` and all inside it, held JSON too, into fields. It takes linear time.
    pub fn of(root: Node<'d>) -> Self {
        build::profile(root)
    }

    /// The document that the nodes are in.
    #[inline]
    pub fn document(&self) -> &'d Document<'d> {
        self.document
    }

    /// The field whose one node is the root.
    #[inline]
    pub fn root(&self) -> Field<'_> {
        self.field(FieldId(0))
    }

    /// The field with an id that this profile gave.
    #[inline]
    pub fn field(&self, id: FieldId) -> Field<'_> {
        Field { profile: self, id }
    }

    /// Every field in the order of its id, so parents before children.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'_>> + DoubleEndedIterator + Clone {
        (0..self.columns.len() as u32).map(|id| self.field(FieldId(id)))
    }
}

/// Shows sizes only: keys may be secrets.
impl fmt::Debug for Profile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profile")
            .field("nodes", &self.nodes.len())
            .field("fields", &self.columns.len())
            .finish_non_exhaustive()
    }
}

/// All the nodes at one path pattern, such as `$.jobs[*].state`. There is at least one.
#[derive(Clone, Copy)]
pub struct Field<'p> {
    profile: &'p Profile<'p>,
    id: FieldId,
}

impl<'p> Field<'p> {
    #[inline]
    fn column(self) -> &'p Column {
        &self.profile.columns[self.id.index()]
    }

    /// The field's id in its profile.
    #[inline]
    pub fn id(self) -> FieldId {
        self.id
    }

    /// The field of the containers, or strings, that this one's nodes are in.
    #[inline]
    pub fn parent(self) -> Option<Field<'p>> {
        (self.step() != Step::Root).then(|| self.profile.field(self.column().parent))
    }

    /// How the field is reached from its parent.
    #[inline]
    pub fn step(self) -> Step {
        self.column().step
    }

    /// The fields one step down: keys in order of first appearance (or entries), then items (or
    /// places), then held JSON.
    #[inline]
    pub fn children(
        self,
    ) -> impl ExactSizeIterator<Item = Field<'p>> + DoubleEndedIterator + Clone {
        self.column().children.clone().map(move |id| self.profile.field(FieldId(id)))
    }

    /// The field that `step` leads to. It searches the children, of which there are at most 600.
    #[inline]
    pub fn child(self, step: Step) -> Option<Field<'p>> {
        self.children().find(|child| child.step() == step)
    }

    /// The nodes, ascending.
    #[inline]
    pub fn nodes(self) -> &'p [NodeId] {
        let Range { start, end } = self.column().nodes;
        &self.profile.nodes[start as usize..end as usize]
    }

    /// Whether some node is of this kind.
    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.kinds().has(kind)
    }

    /// A path from the profile's root that matches these nodes, and may match others too.
    pub fn path(self) -> Path {
        let lineage: Vec<_> = std::iter::successors(Some(self), |field| field.parent()).collect();
        lineage.iter().rev().fold(Path::root(), |path, field| match field.step() {
            Step::Root | Step::Held => path,
            Step::Key(key) => path.name(&self.profile.document.key(key).name()),
            Step::Entries | Step::Items => path.wildcard(),
            Step::Place(place) => path.index(place as usize),
        })
    }

    /// The distinct scalars, commonest first and then by first appearance, or `None` if there are
    /// more than 64. Strings are compared as decoded, numbers as spelled. It is worked out once.
    pub fn tally(self) -> Option<&'p [Count]> {
        self.column().tally.get_or_init(|| tally(self.values())).as_deref()
    }

    /// The least, median and greatest of the values that are [`numeric`], if any is.
    pub fn numbers(self) -> Option<Numbers> {
        let may_have_any = self.has(Kind::Number) || self.has(Kind::String);
        may_have_any.then(|| numbers(self.profile.document, self.nodes()))?
    }

    #[inline]
    pub(crate) fn kinds(self) -> Kinds {
        self.column().kinds
    }

    /// How many nodes are records with at least one member.
    #[inline]
    pub(crate) fn records(self) -> usize {
        self.column().records as usize
    }

    /// For entries and items, how many of them one container has.
    pub(crate) fn size(self) -> Size {
        self.column().size
    }

    /// The members of records, each with its key.
    #[inline]
    pub(crate) fn members(self) -> impl Iterator<Item = (KeyId, Field<'p>)> + Clone {
        self.children().map_while(|child| match child.step() {
            Step::Key(key) => Some((key, child)),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn values(self) -> impl ExactSizeIterator<Item = Node<'p>> + Clone {
        self.nodes().iter().map(move |&id| self.profile.document.node(id))
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of {} nodes", self.id, self.nodes().len())
    }
}
