//! From a profile to a graph of types: group the fields, then describe each group.

mod likeness;
mod narrow;
mod nesting;
mod scalars;
mod tagged;
mod unify;

use jsonfit_core::Kind;

use self::narrow::Narrower;
use self::scalars::Values;
use self::unify::{ClassId, Slot, SlotId, Unifier};
use crate::profile::{Kinds, Size};
use crate::types::{Member, Presence, Scalar, Type, TypeId, Types};
use crate::{Field, Profile, Schema, Step};

/// Infers the type of a profile's root from every node in it. It takes linear time.
pub fn infer(profile: &Profile<'_>) -> Schema {
    let unifier = Unifier::run(profile);
    let by_slot = Groups::of(profile, unifier.slots.len(), |field| Some(unifier.slot_of(field)));
    let by_class = Groups::of(profile, unifier.classes.len(), |field| unifier.class_of(field));
    let mut types = Types::default();
    let mut reserve_if = |is_shared: bool| is_shared.then(|| types.reserve());
    let slots = unifier.slots.iter().map(|slot| reserve_if(slot.nests)).collect();
    let classes = unifier.classes.iter().map(|class| reserve_if(class.slots > 1)).collect();
    let mut assembler = Assembler {
        unifier: &unifier,
        by_class: &by_class,
        types,
        slots,
        classes,
        terms: Vec::new(),
    };

    for slot in (0..unifier.slots.len()).rev() {
        assembler.describe_slot(slot, by_slot.get(slot));
    }
    for class in 0..unifier.classes.len() {
        if let Some(id) = assembler.classes[class].filter(|&id| assembler.types.is_shared(id)) {
            let record = assembler.describe_class(class);
            assembler.types.define(id, record);
        }
    }

    let records = profile.fields().map(|field| assembler.type_of_records(field)).collect();
    let (root, types) = (assembler.slot(0), assembler.types);
    Schema { types, labels: unifier.labels, root, records }
}

/// Fields sorted into numbered groups.
struct Groups<'p> {
    fields: Vec<Field<'p>>,
    /// Group `i` is `fields[edges[i]..edges[i + 1]]`.
    edges: Vec<u32>,
}

impl<'p> Groups<'p> {
    fn of(
        profile: &'p Profile<'p>,
        count: usize,
        group: impl Fn(Field<'p>) -> Option<usize>,
    ) -> Self {
        let mut edges = vec![0; count + 1];
        profile.fields().filter_map(&group).for_each(|group| edges[group] += 1);
        (1..=count).for_each(|index| edges[index] += edges[index - 1]);
        let mut fields = vec![profile.root(); edges[count] as usize];
        for field in profile.fields().rev() {
            if let Some(group) = group(field) {
                edges[group] -= 1;
                fields[edges[group] as usize] = field;
            }
        }
        Groups { fields, edges }
    }

    fn get(&self, group: usize) -> &[Field<'p>] {
        &self.fields[self.edges[group] as usize..self.edges[group + 1] as usize]
    }
}

/// Describes slots last to first, so that the types inside each are ready or reserved.
struct Assembler<'a, 'p> {
    unifier: &'a Unifier<'p>,
    by_class: &'a Groups<'p>,
    types: Types,
    slots: Vec<Option<TypeId>>,
    classes: Vec<Option<TypeId>>,
    /// The alternatives of the slot in hand.
    terms: Vec<TypeId>,
}

impl<'p> Assembler<'_, 'p> {
    fn slot(&self, id: SlotId) -> TypeId {
        self.slots[id].expect("inner slots have higher ids, and are described first")
    }

    fn push(&mut self, term: Type) {
        self.terms.push(self.types.add(term));
    }

    fn describe_slot(&mut self, id: SlotId, fields: &[Field<'p>]) {
        let slot = &self.unifier.slots[id];
        let kinds = fields.iter().fold(Kinds::NONE, |kinds, field| kinds | field.kinds());
        let values = Values {
            document: self.unifier.profile.document(),
            fields,
            kinds,
            role: slot.role,
            is_repeated: slot.is_repeated,
        };
        self.terms.clear();
        if kinds.has(Kind::Object) {
            self.describe_objects(slot, fields, kinds);
        }
        if kinds.has(Kind::Array) {
            self.describe_arrays(slot, fields);
        }
        if kinds.has(Kind::String) {
            self.describe_strings(slot, &values);
        }
        if kinds.has(Kind::Number) {
            self.push(values.numbers());
        }
        if kinds.has(Kind::Boolean) {
            self.push(values.booleans());
        }
        if kinds.has(Kind::Null) {
            self.push(Type::Scalar(Scalar::Null));
        }
        match self.slots[id] {
            Some(reserved) => self.types.define(reserved, Type::Union(self.terms.clone())),
            None => self.slots[id] = Some(self.types.any_of(&self.terms)),
        }
    }

    fn describe_objects(&mut self, slot: &Slot, fields: &[Field<'p>], kinds: Kinds) {
        for class in slot.tree.into_iter().chain(slot.class) {
            let id = self.classes[class].unwrap_or_else(|| {
                let record = self.describe_class(class);
                self.types.add(record)
            });
            self.terms.push(*self.classes[class].insert(id));
        }
        if let Some(entries) = slot.entries {
            let maps = fields.iter().filter(|&&field| self.unifier.class_of(field).is_none());
            let mut size = size(maps, Kind::Object, Step::Entries);
            if kinds.meets(Kinds::HOLLOW) {
                size |= Size::exactly(0);
            }
            self.push(Type::Map(self.slot(entries), size));
        } else if kinds.meets(Kinds::HOLLOW) && !slot.class.is_some_and(|id| self.admits_empty(id))
        {
            self.push(Type::Record(Vec::new()));
        }
    }

    fn admits_empty(&self, class: ClassId) -> bool {
        self.unifier.classes[class].core.is_empty()
    }

    fn describe_arrays(&mut self, slot: &Slot, fields: &[Field<'p>]) {
        if !slot.places.is_empty() {
            self.push(Type::Tuple(slot.places.clone().map(|place| self.slot(place)).collect()));
        }
        let is_place = |child: Field<'_>| slot.places.contains(&self.unifier.slot_of(child));
        let lists = fields.iter().filter(|f| slot.places.is_empty() || !f.children().any(is_place));
        let size = size(lists, Kind::Array, Step::Items);
        match slot.items {
            Some(items) => self.push(Type::List(self.slot(items), size)),
            None if size != Size::UNSEEN => self.push(Type::EmptyList),
            None => {}
        }
    }

    /// JSON in a tenth of the strings or fewer is an accident, such as the line `[1]` in a log.
    fn describe_strings(&mut self, slot: &Slot, values: &Values<'_, 'p>) {
        if let Some(held) = slot.held {
            let all = values.fields.iter().flat_map(|field| field.values());
            let (strings, holders) = all.fold((0, 0), |(strings, holders), value| {
                let is_string = value.kind() == Kind::String;
                (strings + usize::from(is_string), holders + usize::from(value.held().is_some()))
            });
            if holders * 10 > strings {
                self.push(Type::Held(self.slot(held)));
            }
            if holders < strings {
                self.push(Type::Scalar(Scalar::String));
            }
        } else {
            values.strings(|term| self.push(term));
        }
    }

    fn describe_class(&mut self, id: ClassId) -> Type {
        let class = &self.unifier.classes[id];
        let members: Vec<_> = (class.members.iter())
            .map(|share| Member {
                label: share.label,
                presence: if share.count == class.records {
                    Presence::Required
                } else {
                    Presence::Optional
                },
                value: self.slot(share.slot),
            })
            .collect();
        let mut narrower = Narrower {
            document: self.unifier.profile.document(),
            labels: &self.unifier.labels,
            types: &mut self.types,
        };
        let variants = tagged::variants(&mut narrower, &members, self.by_class.get(id));
        variants.map_or(Type::Record(members), Type::Variants)
    }

    /// A type that every object of `field` satisfies, if they are records.
    fn type_of_records(&self, field: Field<'p>) -> Option<TypeId> {
        let class = self.unifier.class_of(field)?;
        self.classes[class]
            .filter(|_| !field.kinds().meets(Kinds::HOLLOW) || self.admits_empty(class))
    }
}

/// The sizes of the containers of one kind. Those that were split by `step` are already measured.
fn size<'a, 'p: 'a>(fields: impl Iterator<Item = &'a Field<'p>>, kind: Kind, step: Step) -> Size {
    let mut size = Size::UNSEEN;
    for field in fields.filter(|field| field.has(kind)) {
        match field.child(step) {
            Some(contents) => size |= contents.size(),
            None => (field.values().filter(|value| value.kind() == kind))
                .for_each(|value| size |= Size::exactly(value.children().count())),
        }
    }
    size
}
