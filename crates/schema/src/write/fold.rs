//! The order in which the parts of a schema are worth showing. A *fold* shows the first so many
//! parts, and writes `…` for the rest.
//!
//! Each step from a record to a member has a *toll*, which is low if a reader is likely to want the
//! member. Parts are shown by the sum of the tolls from the root. In a page of jobs, the list
//! `jobs` costs 1 and its `state` 1 more, its `id` 5 more and its `url` 30 more. So `state` is
//! shown first and `url` last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Schema;
use crate::meaning::Role;
use crate::types::{Member, Presence, Scalar, Type, TypeId};

/// Which parts of a schema are shown.
#[derive(Clone, Copy)]
pub(crate) struct Fold<'a>(Option<(&'a Unfolding<'a>, u32)>);

impl Fold<'_> {
    /// Everything is shown.
    pub(crate) const NONE: Fold<'static> = Fold(None);

    /// Whether a type is written out, and not as `…` or, for literals, as their scalar.
    pub(super) fn opens(self, id: TypeId) -> bool {
        self.0.is_none_or(|(order, steps)| order.opened[id.index()].step < steps)
    }

    /// Whether a member of an open record is written.
    pub(super) fn shows(self, record: TypeId, index: usize) -> bool {
        self.0.is_none_or(|(order, steps)| {
            order.shown[order.opened[record.index()].members as usize + index] < steps
        })
    }
}

#[derive(Clone, Copy)]
struct Opened {
    step: u32,
    /// Where a record's members start in `shown`.
    members: u32,
}

const NEVER: u32 = u32::MAX;

/// What could be shown next. The one with the least sum of tolls from the root goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    toll: u32,
    /// Breaks ties in favour of what was offered first.
    serial: u32,
    of: TypeId,
    /// A member of the record, or else the type itself.
    member: Option<u32>,
}

/// Shows a schema a step at a time, only as far as it is asked to.
pub(super) struct Unfolding<'s> {
    schema: &'s Schema,
    room: u32,
    appeal: Vec<Appeal>,
    offers: BinaryHeap<Reverse<Offer>>,
    serial: u32,
    /// By type, and by member: the step that showed it.
    opened: Vec<Opened>,
    shown: Vec<u32>,
    /// By step: the weight of all that is shown up to and with it.
    weights: Vec<u32>,
    weight: u32,
}

impl<'s> Unfolding<'s> {
    /// `room` is about the weight that will be asked for.
    pub(super) fn of(schema: &'s Schema, room: u32) -> Self {
        let mut unfolding = Unfolding {
            schema,
            room,
            appeal: Appeal::of_all(schema),
            offers: BinaryHeap::new(),
            serial: 0,
            opened: vec![Opened { step: NEVER, members: 0 }; schema.types.ids().len()],
            shown: Vec::new(),
            weights: Vec::new(),
            weight: 0,
        };
        unfolding.offer(0, schema.root, None);
        unfolding
    }

    /// How many steps stay within `weight`.
    pub(super) fn steps_within(&mut self, weight: u32) -> u32 {
        while self.weight <= weight
            && let Some(Reverse(offer)) = self.offers.pop()
        {
            let before = self.weight;
            self.take(offer);
            if self.weight > before || self.opened[offer.of.index()].step == self.step() {
                self.weights.push(self.weight);
            }
        }
        self.weights.partition_point(|&reached| reached <= weight) as u32
    }

    /// The weight of the first `steps` steps.
    pub(super) fn weight(&self, steps: u32) -> u32 {
        self.weights[..steps as usize].last().copied().unwrap_or(0)
    }

    pub(super) fn fold(&self, steps: u32) -> Fold<'_> {
        Fold(Some((self, steps)))
    }

    fn step(&self) -> u32 {
        self.weights.len() as u32
    }

    fn offer(&mut self, toll: u32, of: TypeId, member: Option<u32>) {
        self.serial += 1;
        self.offers.push(Reverse(Offer { toll, serial: self.serial, of, member }));
    }

    fn take(&mut self, offer: Offer) {
        match (&self.schema.types[offer.of], offer.member) {
            (Type::Record(members), Some(index)) => self.show(offer, members, index as usize),
            // Smaller things can fill the room that long literals would overflow.
            (Type::Literals(literals), _)
                if offer.toll < LAST && self.weight + literals.weight() > self.room =>
            {
                self.offer(LAST, offer.of, None)
            }
            _ => self.open(offer.of, offer.toll, WITH_MEMBER),
        }
    }

    fn show(&mut self, offer: Offer, members: &[Member], index: usize) {
        let member = &members[index];
        self.shown[self.opened[offer.of.index()].members as usize + index] = self.step();
        self.weight += self.schema.labels.weight(member);
        if member.presence == Presence::Tag {
            self.open(member.value, offer.toll, 0);
        } else {
            self.reach(member.value, offer.toll, WITH_MEMBER);
        }
    }

    /// Opens a type, unless it is literals that can wait.
    fn reach(&mut self, id: TypeId, toll: u32, depth: usize) {
        let wait = match &self.schema.types[id] {
            Type::Literals(literals) if literals.weight() * 2 > self.room => LAST,
            Type::Literals(literals) if !literals.role.is_telling() => DULL_LITERALS,
            Type::Literals(literals) if literals.weight() > SHORT_WEIGHT.max(self.room / 6) => {
                LONG_LITERALS
            }
            _ => return self.open(id, toll, depth),
        };
        self.weight += 1;
        self.offer(toll + wait, id, None);
    }

    /// Opens a type and, in the same step, what it wraps, down to `depth` levels.
    fn open(&mut self, id: TypeId, toll: u32, depth: usize) {
        if self.opened[id.index()].step != NEVER {
            self.weight += 1;
            return;
        }
        let node = &self.schema.types[id];
        self.opened[id.index()] = Opened { step: self.step(), members: self.shown.len() as u32 };
        self.weight += node.weight();
        if let Type::Record(members) = node {
            self.shown.resize(self.shown.len() + members.len(), NEVER);
            for (index, member) in members.iter().enumerate() {
                if member.presence == Presence::Tag {
                    self.show(Offer { toll, serial: 0, of: id, member: None }, members, index);
                } else {
                    self.offer(toll + self.toll(id, member, index), id, Some(index as u32));
                }
            }
            return;
        }
        let is_wide = matches!(node, Type::Tuple(_) | Type::Variants(_));
        for (index, part) in node.parts().enumerate() {
            let is_leaf = self.schema.types[part].parts().next().is_none();
            if !is_leaf && (is_wide || depth == 0) {
                self.offer(toll + 1 + index as u32 / 4, part, None);
            } else {
                self.reach(part, toll, depth.saturating_sub(1));
            }
        }
    }

    /// The toll for a member of a record: the lower it is, the sooner the member is shown.
    fn toll(&self, record: TypeId, member: &Member, index: usize) -> u32 {
        let role = self.schema.labels[member.label].role;
        let (ours, inner) = (self.appeal[record.index()], self.appeal[member.value.index()]);
        let is_bulk = inner.bulk >= 8.0 && inner.bulk * 3.0 >= ours.bulk;
        let is_most_of_all = inner.bulk * 8.0 >= self.appeal[self.schema.root.index()].bulk;
        let toll = match &self.schema.types[member.value] {
            _ if (is_bulk && is_most_of_all) || (inner.has_states && role == Role::State) => {
                return 1;
            }
            _ if record == self.schema.root => 3,
            _ if inner.has_states || role == Role::State => 3,
            _ if inner.has_tags && role == Role::Category => 4,
            Type::Scalar(Scalar::Null | Scalar::Url | Scalar::Uuid) | Type::EmptyList => 30,
            _ if role.is_dull() => 30,
            _ if role.is_identity() => 5,
            _ if member.presence == Presence::Optional && !is_bulk => 14,
            _ if inner.bulk >= 4.0 => 7,
            _ => 11,
        };
        // Later members cost a little more, so that a very wide record leaves room for others.
        toll + index as u32 / 8
    }
}

/// How many levels of lists and unions are shown along with the member that has them.
const WITH_MEMBER: usize = 2;
/// States and tags up to this weight come with their member, unless they crowd the rest.
const SHORT_WEIGHT: u32 = 16;
/// Tolls for literals: long states and tags, those of other members, and any that crowd the rest.
const LONG_LITERALS: u32 = 6;
const DULL_LITERALS: u32 = 14;
const LAST: u32 = 1 << 20;

/// What a type holds that makes it worth showing early.
#[derive(Clone, Copy, Default)]
struct Appeal {
    /// About how many nodes a value of the type has.
    bulk: f32,
    /// It is a tag with several values, or a list of them.
    has_tags: bool,
    /// It is a state with several values, or has one somewhere inside.
    has_states: bool,
}

impl Appeal {
    /// The appeal of each type, from that of its parts. A shared type is numbered before its parts,
    /// so it takes a second sweep to reach the types that use it.
    fn of_all(schema: &Schema) -> Vec<Appeal> {
        let mut all = vec![Appeal::default(); schema.types.ids().len()];
        let (shared, others): (Vec<_>, Vec<_>) =
            schema.types.ids().partition(|&id| schema.types.is_shared(id));
        let sweeps = if shared.is_empty() { 1 } else { 2 };
        for _ in 0..sweeps {
            for &id in others.iter().chain(shared.iter().rev()) {
                all[id.index()] = Appeal::of(&schema.types[id], &all);
            }
        }
        all
    }

    fn of(node: &Type, all: &[Appeal]) -> Appeal {
        let mut appeal = Appeal { bulk: 1.0, ..Appeal::default() };
        if let Type::Record(members) = node {
            for member in members {
                let inner = all[member.value.index()];

                appeal.bulk +=
                    inner.bulk * if member.presence == Presence::Optional { 0.3 } else { 1.0 };
                appeal.has_states |= inner.has_states;
            }
            return appeal;
        }
        for inner in node.parts().map(|part| all[part.index()]) {
            appeal.bulk = appeal.bulk.max(inner.bulk);
            appeal.has_tags |= inner.has_tags;
            appeal.has_states |= inner.has_states;
        }
        match node {
            Type::Literals(literals) if literals.values.len() > 1 => {
                appeal.has_states = literals.role == Role::State;
                appeal.has_tags = literals.role == Role::Category;
            }
            Type::List(_, size) | Type::Map(_, size) => {
                // Sizes are skewed, so the geometric mean is the better guess.
                appeal.bulk *= (size.least.max(1) as f32 * size.most as f32).sqrt();
            }
            _ => {}
        }
        appeal
    }
}
