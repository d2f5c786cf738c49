//! Fields that play one part, such as the `name` at each depth of a tree, taken as one.

use foldhash::HashMap;
use jsonfit_core::{Kind, Node};
use jsonfit_schema::internal::Outline;
use jsonfit_schema::{Field, Step};

/// There is at least one field. The first speaks for all in matters of key and role.
#[derive(Clone)]
pub(super) struct Group<'d>(pub(super) Vec<Field<'d>>);

impl<'d> Group<'d> {
    pub(super) fn lead(&self) -> Field<'d> {
        self.0[0]
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|field| field.nodes().len()).sum()
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.0.iter().any(|field| field.has(kind))
    }

    pub(super) fn has_scalars(&self) -> bool {
        [Kind::String, Kind::Number, Kind::Boolean].into_iter().any(|kind| self.has(kind))
    }

    /// Whether most of its values are strings that hold JSON.
    pub(super) fn holds_json(&self) -> bool {
        let held = self.0.iter().filter_map(|field| field.child(Step::Held));
        held.map(|held| held.nodes().len()).sum::<usize>() * 2 > self.count()
    }

    /// The groups one step down. Held JSON takes no step.
    pub(super) fn children(&self) -> Vec<Group<'d>> {
        let (mut groups, mut places) = (Vec::<Group<'d>>::new(), HashMap::default());
        let held = self.0.iter().filter_map(|field| field.child(Step::Held));
        let children = self.0.iter().copied().chain(held).flat_map(Field::children);
        for child in children.filter(|child| child.step() != Step::Held) {
            match *places.entry(child.step()).or_insert(groups.len()) {
                place if place == groups.len() => groups.push(Group(vec![child])),
                place => groups[place].0.push(child),
            }
        }
        groups
    }

    /// About `most` of its nodes, evenly spread over each field.
    pub(super) fn sample(&self, outline: &Outline<'d>, most: usize) -> Vec<Node<'d>> {
        let count = self.count();
        let share = |field: Field<'d>| (most * field.nodes().len()).div_ceil(count);
        self.0.iter().take(most).flat_map(|&field| outline.sample(field, share(field))).collect()
    }
}
