//! The graph of types. Equal types are one node, so a repeat is a node with two uses.

use std::hash::BuildHasher;
use std::ops::{Index, Range};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use jsonfit_core::{Key, Kind};

use crate::meaning::Role;
use crate::profile::Size;
use crate::purpose::{role, weight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TypeId(u32);

impl TypeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Scalar(Scalar),
    Literals(Literals),
    /// Two or more alternatives.
    Union(Vec<TypeId>),
    /// Two or more records, told apart by a tag.
    Variants(Vec<TypeId>),
    Record(Vec<Member>),
    Map(TypeId, Size),
    EmptyList,
    List(TypeId, Size),
    Tuple(Vec<TypeId>),
    Held(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Null,
    Bool,
    True,
    False,
    Int,
    Number,
    String,
    Date,
    DateTime,
    Url,
    Uuid,
}

impl Scalar {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Scalar::Null => Kind::Null,
            Scalar::Bool | Scalar::True | Scalar::False => Kind::Boolean,
            Scalar::Int | Scalar::Number => Kind::Number,
            _ => Kind::String,
        }
    }
}

/// All the strings, or all the integers, that occur somewhere.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Literals {
    /// The scalar that they fold to.
    pub(crate) base: Scalar,
    pub(crate) role: Role,
    /// Commonest first. None has a character that JSON or the notation would escape.
    pub(crate) values: Vec<Box<str>>,
}

impl Literals {
    pub(crate) fn weight(&self) -> u32 {
        self.values.iter().map(|value| weight(value) + 2).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member {
    pub(crate) label: LabelId,
    pub(crate) presence: Presence,
    pub(crate) value: TypeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Presence {
    Optional,
    Required,
    /// Required, and what tells this variant from the others.
    Tag,
}

impl Type {
    /// The types that this one is made of, in the order in which they are written.
    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = TypeId> {
        let (ids, members): (&[TypeId], &[Member]) = match self {
            Type::Scalar(_) | Type::Literals(_) | Type::EmptyList => (&[], &[]),
            Type::Union(ids) | Type::Variants(ids) | Type::Tuple(ids) => (ids, &[]),
            Type::Map(id, _) | Type::List(id, _) | Type::Held(id) => {
                (std::slice::from_ref(id), &[])
            }
            Type::Record(members) => (&[], members),
        };
        ids.iter().copied().chain(members.iter().map(|member| member.value))
    }

    /// A rough count of the tokens that the type takes, its parts and members aside.
    pub(crate) fn weight(&self) -> u32 {
        let digits = |size: &Size| if size.least == size.most { 1 } else { 3 };
        match self {
            Type::Scalar(_) | Type::EmptyList | Type::Record(_) => 1,
            Type::Literals(literals) => literals.weight(),
            Type::Union(_) | Type::Variants(_) => 0,
            Type::Map(_, size) => 5 + digits(size),
            Type::List(_, size) => 2 + digits(size),
            Type::Tuple(_) => 2,
            Type::Held(_) => 3,
        }
    }
}

/// The nodes of the graph.
///
/// Shared types come first, and may refer to any. The others refer only to lower ids, so every
/// cycle passes through a shared type.
#[derive(Clone, Debug, Default)]
pub(crate) struct Types {
    nodes: Vec<Type>,
    shared: usize,
    table: HashTable<TypeId>,
    hasher: RandomState,
}

impl Types {
    /// An id for a shared type, to be used before it is [`define`](Self::define)d.
    pub(crate) fn reserve(&mut self) -> TypeId {
        debug_assert_eq!(self.shared, self.nodes.len());
        self.nodes.push(Type::EmptyList);
        self.shared += 1;
        TypeId(self.shared as u32 - 1)
    }

    pub(crate) fn define(&mut self, id: TypeId, node: Type) {
        self.nodes[id.index()] = node;
    }

    pub(crate) fn is_shared(&self, id: TypeId) -> bool {
        id.index() < self.shared
    }

    pub(crate) fn add(&mut self, node: Type) -> TypeId {
        let Types { nodes, table, hasher, .. } = self;
        let fresh = TypeId(nodes.len() as u32);
        let entry = table.entry(
            hasher.hash_one(&node),
            |id| nodes[id.index()] == node,
            |id| hasher.hash_one(&nodes[id.index()]),
        );
        let id = *entry.or_insert(fresh).get();
        if id == fresh {
            nodes.push(node);
        }
        id
    }

    /// The one term, or the union of several.
    pub(crate) fn any_of(&mut self, terms: &[TypeId]) -> TypeId {
        match terms {
            [term] => *term,
            _ => self.add(Type::Union(terms.to_vec())),
        }
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = TypeId> + Clone + use<> {
        (0..self.nodes.len() as u32).map(TypeId)
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.nodes[id.index()]
    }
}

/// Names a key that the schema has copied out of its document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LabelId(u32);

#[derive(Clone, Debug)]
pub(crate) struct Label {
    text: Range<u32>,
    pub(crate) role: Role,
    weight: u32,
}

/// The keys of records, each read once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    text: String,
    labels: Vec<Label>,
    /// By key: one more than its label's id, or zero.
    by_key: Vec<u32>,
}

impl Labels {
    pub(crate) fn for_keys(key_ids: usize) -> Labels {
        Labels { by_key: vec![0; key_ids], ..Labels::default() }
    }

    #[inline]
    pub(crate) fn add(&mut self, key: Key<'_>) -> LabelId {
        self.find(key).unwrap_or_else(|| {
            let (name, start) = (key.name(), self.text.len() as u32);
            self.text.push_str(&name);
            let text = start..self.text.len() as u32;
            self.labels.push(Label { text, role: role(&name), weight: weight(&name) });
            self.by_key[key.id().index()] = self.labels.len() as u32;
            LabelId(self.labels.len() as u32 - 1)
        })
    }

    #[inline]
    pub(crate) fn find(&self, key: Key<'_>) -> Option<LabelId> {
        self.by_key[key.id().index()].checked_sub(1).map(LabelId)
    }

    pub(crate) fn text(&self, id: LabelId) -> &str {
        let Range { start, end } = self[id].text;
        &self.text[start as usize..end as usize]
    }

    /// A rough count of the tokens that a member takes, its value aside.
    pub(crate) fn weight(&self, member: &Member) -> u32 {
        self[member.label].weight + 1 + u32::from(member.presence == Presence::Optional)
    }
}

impl Index<LabelId> for Labels {
    type Output = Label;

    fn index(&self, id: LabelId) -> &Label {
        &self.labels[id.0 as usize]
    }
}
