//! A set of nodes that inference treats as one list or one column.
//!
//! Usually it is one field of the profile. It is several for a tree, whose `name` is a different
//! field at each depth. It is a sample of a field for one key of many maps, such as `labels.app`.

use foldhash::HashMap;
use jsonfit_core::{KeyId, Kind, Node};
use jsonfit_schema::internal::Outline;
use jsonfit_schema::{Field, Step};

use super::collections::lineage;
use crate::apply::walk::inside;
use crate::tuning::INFERRING;

#[derive(Clone)]
pub(super) struct Group<'d> {
    /// There is at least one. The group's key and role are taken from the first.
    pub(super) fields: Vec<Field<'d>>,
    /// Set if the group is only some nodes of its field.
    subset: Option<Subset<'d>>,
}

/// A sample of some of a field's nodes.
#[derive(Clone)]
struct Subset<'d> {
    nodes: Vec<Node<'d>>,
    /// How many nodes each stands for.
    scale: f32,
}

impl<'d> Group<'d> {
    pub(super) fn of(fields: impl IntoIterator<Item = Field<'d>>) -> Self {
        Group { fields: fields.into_iter().collect(), subset: None }
    }

    pub(super) fn lead(&self) -> Field<'d> {
        self.fields[0]
    }

    pub(super) fn is_whole(&self) -> bool {
        self.subset.is_none()
    }

    /// An estimate, unless it is whole.
    pub(super) fn count(&self) -> usize {
        match &self.subset {
            Some(subset) => (subset.nodes.len() as f32 * subset.scale) as usize,
            None => self.fields.iter().map(|field| field.nodes().len()).sum(),
        }
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        match &self.subset {
            Some(subset) => subset.nodes.iter().any(|node| node.kind() == kind),
            None => self.fields.iter().any(|field| field.has(kind)),
        }
    }

    /// Whether it has values to show, as against only containers, or strings that hold those.
    pub(super) fn has_scalars(&self) -> bool {
        let held = self.fields.iter().filter_map(|field| field.child(Step::Held));
        [Kind::String, Kind::Number, Kind::Boolean].into_iter().any(|kind| self.has(kind))
            && held.map(|held| held.nodes().len()).sum::<usize>() * 2 <= self.count()
    }

    /// Whether some of its nodes may be inside others.
    pub(super) fn is_nested(&self) -> bool {
        self.fields.iter().any(|&field| lineage(field).skip(1).any(|outer| self.has_field(outer)))
    }

    pub(super) fn meets(&self, other: &Group<'_>) -> bool {
        self.fields.iter().any(|field| other.has_field(*field))
    }

    pub(super) fn has_field(&self, field: Field<'_>) -> bool {
        self.fields.iter().any(|own| own.id() == field.id())
    }

    /// The groups one step down. Held JSON takes no step.
    pub(super) fn children(&self, outline: &Outline<'d>) -> Vec<Group<'d>> {
        if self.subset.is_some() {
            return self.sampled_children(outline, |child| Some(outline.field(child).step()));
        }
        let held = self.fields.iter().filter_map(|field| field.child(Step::Held));
        let children = self.fields.iter().copied().chain(held).flat_map(Field::children);
        let by_step = grouped(children, |child| Some(child.step()).filter(|&it| it != Step::Held));
        by_step.into_iter().map(Group::of).collect()
    }

    /// The entries under each key that most of its maps have, as labels have `app`.
    pub(super) fn usual_entries(&self, outline: &Outline<'d>) -> Vec<(KeyId, Group<'d>)> {
        let key = |node: Node<'d>| Some(node.key()?.id());
        let is_usual =
            |entries: &Group<'d>| entries.count() > 1 && entries.count() * 2 > self.count();
        let usual = self.sampled_children(outline, key).into_iter().filter(is_usual);
        usual.filter_map(|entries| Some((key(entries.sample(outline)[0])?, entries))).collect()
    }

    fn sampled_children<K: Eq + std::hash::Hash>(
        &self,
        outline: &Outline<'d>,
        kind: impl Fn(Node<'d>) -> Option<K>,
    ) -> Vec<Group<'d>> {
        let parents = self.sample(outline);
        let scale = self.count() as f32 / parents.len() as f32;
        let children = parents.iter().flat_map(|&it| inside(it).children().take(INFERRING.sample));
        let subset = |nodes: Vec<Node<'d>>| Group {
            fields: vec![outline.field(nodes[0])],
            subset: Some(Subset { nodes, scale: scale.max(1.0) }),
        };
        grouped(children, kind).into_iter().map(subset).collect()
    }

    /// A few of its nodes, evenly spread. There is at least one.
    pub(super) fn sample(&self, outline: &Outline<'d>) -> Vec<Node<'d>> {
        let (most, count) = (INFERRING.sample, self.count());
        if let Some(Subset { nodes, .. }) = &self.subset {
            return nodes.iter().copied().step_by(nodes.len().div_ceil(most)).collect();
        }
        let share = |field: Field<'d>| (most * field.nodes().len()).div_ceil(count);
        self.fields
            .iter()
            .take(most)
            .flat_map(|&field| outline.sample(field, share(field)))
            .collect()
    }

    /// All the nodes that are known to be in it.
    pub(super) fn nodes(&self, outline: &Outline<'d>) -> impl Iterator<Item = Node<'d>> {
        let whole = self.fields.iter().filter(|_| self.is_whole());
        let subset = self.subset.iter().flat_map(|subset| subset.nodes.iter().copied());
        whole.flat_map(|&field| outline.values(field)).chain(subset)
    }
}

/// The things of each kind, in the order in which the kinds first occur.
fn grouped<T: Copy, K: Eq + std::hash::Hash>(
    things: impl Iterator<Item = T>,
    kind: impl Fn(T) -> Option<K>,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), HashMap::default());
    for (kind, thing) in things.filter_map(|thing| Some((kind(thing)?, thing))) {
        match *places.entry(kind).or_insert(groups.len()) {
            place if place == groups.len() => groups.push(vec![thing]),
            place => groups[place].push(thing),
        }
    }
    groups
}
