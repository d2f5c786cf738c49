//! Walks what a fold shows, and chooses the types that are written once under a name.

use super::Fold;
use crate::Schema;
use crate::types::{LabelId, Member, Type, TypeId};

/// What a use of a name costs, and what its definition costs on top of the type.
const NAME: u32 = 1;
const DEFINITION: u32 = 3;
/// A name must save this much, since a reader has to look it up.
const LEAST_SAVING: u32 = 4;
/// How many uses of a type are remembered for naming it.
const MOST_USES: u32 = 16;

/// One place where a type stands.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) of: TypeId,
    /// The nearest key above it.
    pub(super) label: Option<LabelId>,
    /// Whether a list or map lies between, so that the key is likely a plural.
    pub(super) is_item: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    uses: u32,
    /// Its weight in full, with names for the named types in it.
    weight: u32,
    is_in_progress: bool,
    pub(super) is_recursive: bool,
    pub(super) is_named: bool,
}

pub(crate) struct Survey<'a> {
    pub(super) schema: &'a Schema,
    pub(super) fold: Fold<'a>,
    /// By type.
    pub(super) standings: Vec<Standing>,
    /// In the order of the text.
    pub(super) uses: Vec<Use>,
    /// A rough count of the tokens in the notation.
    pub(super) weight: u32,
}

enum Visit {
    Enter(Use),
    Leave(TypeId),
}

impl<'a> Survey<'a> {
    pub(crate) fn of(schema: &'a Schema, fold: Fold<'a>) -> Self {
        let standings = vec![Standing::default(); schema.types.ids().len()];
        let mut survey = Survey { schema, fold, standings, uses: Vec::new(), weight: 0 };
        for id in survey.count_uses() {
            survey.weigh(id);
        }
        survey.weight = survey.weight.saturating_add(survey.weight_in_place(schema.root));
        survey
    }

    /// The members of a record that the fold shows.
    pub(super) fn shown(
        &self,
        id: TypeId,
        members: &'a [Member],
    ) -> impl DoubleEndedIterator<Item = &'a Member> + use<'a> {
        let fold = self.fold;
        members
            .iter()
            .enumerate()
            .filter(move |&(index, _)| fold.shows(id, index))
            .map(|(_, member)| member)
    }

    /// Lists and unions are not named, so that a name stands for what is in them.
    fn is_nameable(&self, id: TypeId) -> bool {
        let node = &self.schema.types[id];
        self.schema.types.is_shared(id)
            || matches!(
                node,
                Type::Record(_) | Type::Variants(_) | Type::Tuple(_) | Type::Literals(_)
            )
    }

    /// Gives the types that were reached, each after its parts.
    fn count_uses(&mut self) -> Vec<TypeId> {
        let mut finished = Vec::new();
        let mut visits =
            vec![Visit::Enter(Use { of: self.schema.root, label: None, is_item: false })];
        while let Some(visit) = visits.pop() {
            match visit {
                Visit::Enter(here) => {
                    if self.enter(here) {
                        visits.push(Visit::Leave(here.of));
                        self.push_parts(here, &mut visits);
                    }
                }
                Visit::Leave(id) => {
                    self.standings[id.index()].is_in_progress = false;
                    finished.push(id);
                }
            }
        }
        finished
    }

    /// Counts a use, and says whether the type's parts are used by it too.
    fn enter(&mut self, here: Use) -> bool {
        if !self.fold.opens(here.of) || matches!(self.schema.types[here.of], Type::Scalar(_)) {
            return false;
        }
        if !self.is_nameable(here.of) {
            return true;
        }
        let standing = &mut self.standings[here.of.index()];
        standing.uses += 1;
        standing.is_recursive |= standing.is_in_progress;
        standing.is_in_progress |= standing.uses == 1;
        if standing.uses <= MOST_USES {
            self.uses.push(here);
        }
        standing.uses == 1
    }

    fn push_parts(&self, here: Use, visits: &mut Vec<Visit>) {
        let node = &self.schema.types[here.of];
        if let Type::Record(members) = node {
            let enter = |m: &Member| {
                Visit::Enter(Use { of: m.value, label: Some(m.label), is_item: false })
            };
            visits.extend(self.shown(here.of, members).rev().map(enter));
        } else {
            let is_item = here.is_item || matches!(node, Type::List(..) | Type::Map(..));
            visits.extend(node.parts().rev().map(|of| Visit::Enter(Use { of, is_item, ..here })));
        }
    }

    fn weigh(&mut self, id: TypeId) {
        let node = &self.schema.types[id];
        let inner = match node {
            Type::Record(members) => (self.shown(id, members))
                .map(|m| self.schema.labels.weight(m).saturating_add(self.weight_in_place(m.value)))
                .fold(0, u32::saturating_add),
            _ => node.parts().map(|part| self.weight_in_place(part)).fold(0, u32::saturating_add),
        };
        let standing = &mut self.standings[id.index()];
        standing.weight = node.weight().saturating_add(inner);
        let repeated = standing.weight.saturating_mul(standing.uses.saturating_sub(1));
        standing.is_named =
            standing.is_recursive || repeated >= standing.uses * NAME + DEFINITION + LEAST_SAVING;
        if standing.is_named {
            self.weight = self.weight.saturating_add(standing.weight).saturating_add(DEFINITION);
        }
    }

    fn weight_in_place(&self, id: TypeId) -> u32 {
        let standing = self.standings[id.index()];
        if standing.is_named { NAME } else { standing.weight.max(1) }
    }
}
