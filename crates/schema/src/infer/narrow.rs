//! Narrows a type to some of the nodes that it was inferred from.

use foldhash::HashMap;
use jsonfit_core::{Document, Kind, Node, NodeId};

use crate::profile::{Kinds, Size};
use crate::types::{Labels, Literals, Member, Presence, Type, TypeId, Types};

pub(super) struct Narrower<'a, 'd> {
    pub(super) document: &'d Document<'d>,
    pub(super) labels: &'a Labels,
    pub(super) types: &'a mut Types,
}

impl<'d> Narrower<'_, 'd> {
    /// The members that `records` have, with their values narrowed `depth` levels further down.
    pub(super) fn members(
        &mut self,
        wide: &[Member],
        records: &[NodeId],
        depth: usize,
    ) -> Vec<Member> {
        let places: HashMap<_, _> = wide.iter().map(|member| member.label).zip(0..).collect();
        let mut columns = vec![Vec::new(); wide.len()];
        for value in records.iter().flat_map(|&id| self.document.node(id).children()) {
            let label = value.key().and_then(|key| self.labels.find(key));
            if let Some(&place) = label.and_then(|label| places.get::<_>(&label)) {
                let column: &mut Vec<NodeId> = &mut columns[place];
                column.push(value.id());
            }
        }
        (wide.iter().zip(columns).filter(|(_, values)| !values.is_empty()))
            .map(|(member, values)| Member {
                label: member.label,
                presence: if values.len() == records.len() {
                    Presence::Required
                } else {
                    Presence::Optional
                },
                value: self.narrow(member.value, &values, depth),
            })
            .collect()
    }

    /// Shared types stay as they are: they are written once, and may not be defined yet.
    fn narrow(&mut self, wide: TypeId, values: &[NodeId], depth: usize) -> TypeId {
        let terms = match &self.types[wide] {
            _ if self.types.is_shared(wide) => return wide,
            Type::Scalar(_) => return wide,
            Type::Union(terms) => terms.clone(),
            _ => vec![wide],
        };
        let kinds = self.nodes(values).fold(Kinds::NONE, |kinds, value| kinds | Kinds::of(value));
        let mut narrowed = Vec::new();
        for &term in &terms {
            let kind = self.kind(term);
            if kinds.has(kind) {
                // Which of two terms of one kind a value satisfies is not known here.
                let is_alone = terms.iter().filter(|&&other| self.kind(other) == kind).count() == 1;
                let is_open = is_alone && !self.types.is_shared(term);
                let of_kind = self.nodes(values).filter(|value| value.kind() == kind);
                let node = is_open.then(|| self.term(term, of_kind, depth)).flatten();
                narrowed.push(node.map_or(term, |node| self.types.add(node)));
            }
        }
        self.types.any_of(&narrowed)
    }

    fn term(
        &mut self,
        wide: TypeId,
        values: impl Iterator<Item = Node<'d>>,
        depth: usize,
    ) -> Option<Type> {
        match self.types[wide].clone() {
            Type::Literals(wide) => {
                let mut is_seen = vec![false; wide.values.len()];
                for value in values {
                    let text = value.as_str().unwrap_or(value.spelling().into());
                    is_seen[wide.values.iter().position(|literal| **literal == *text)?] = true;
                }
                let seen = wide.values.into_iter().zip(is_seen).filter(|&(_, is_seen)| is_seen);
                Some(Type::Literals(Literals {
                    values: seen.map(|(value, _)| value).collect(),
                    ..wide
                }))
            }
            Type::Record(members) if depth > 0 => {
                let records: Vec<_> = values.map(Node::id).collect();
                Some(Type::Record(self.members(&members, &records, depth - 1)))
            }
            Type::List(item, _) if depth > 0 => {
                let (mut items, mut size) = (Vec::new(), Size::UNSEEN);
                for list in values {
                    let before = items.len();
                    items.extend(list.children().map(Node::id));
                    size |= Size::exactly(items.len() - before);
                }
                if items.is_empty() {
                    return Some(Type::EmptyList);
                }
                Some(Type::List(self.narrow(item, &items, depth - 1), size))
            }
            _ => None,
        }
    }

    fn nodes<'a>(&self, ids: &'a [NodeId]) -> impl Iterator<Item = Node<'d>> + use<'a, 'd> {
        let document = self.document;
        ids.iter().map(move |&id| document.node(id))
    }

    /// The kind of one term of a union. A shared type there is a class.
    fn kind(&self, term: TypeId) -> Kind {
        match &self.types[term] {
            _ if self.types.is_shared(term) => Kind::Object,
            Type::Scalar(scalar) | Type::Literals(Literals { base: scalar, .. }) => scalar.kind(),
            Type::Held(_) => Kind::String,
            Type::EmptyList | Type::List(..) | Type::Tuple(_) => Kind::Array,
            Type::Record(_) | Type::Map(..) | Type::Variants(_) | Type::Union(_) => Kind::Object,
        }
    }
}
