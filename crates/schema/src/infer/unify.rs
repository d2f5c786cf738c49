//! Decides which fields share a type.
//!
//! A *slot* is a place where a type is written, and a *class* is one record type. Each field is put
//! in a slot, and its records in a class. The class has one slot for each of its keys.
//!
//! In `{"author":{"id":1,…},"editor":{"id":"x",…}}`, `author` and `editor` have a slot each. If
//! their keys are alike, their records are one class. `author.id` and `editor.id` then share that
//! class's slot for `id`, whose type is `int|string`.
//!
//! A slot's type is made from all the values in it, so any grouping gives a true schema. The rules
//! only decide how short and clear it is.

use std::ops::Range;

use foldhash::HashMap;
use jsonfit_core::{KeyId, Kind};

use super::nesting::Nesting;
use crate::meaning::Role;
use crate::profile::Kinds;
use crate::types::{LabelId, Labels};
use crate::{Field, FieldId, Profile, Step};

pub(super) type SlotId = usize;
pub(super) type ClassId = usize;

/// A slot's id is less than those of the slots that were made for its contents.
#[derive(Default)]
pub(super) struct Slot {
    pub(super) role: Role,
    /// Whether it is inside a list or map.
    pub(super) is_repeated: bool,
    /// The class of its records that are nodes of a syntax tree, and that of its other records.
    pub(super) tree: Option<ClassId>,
    pub(super) class: Option<ClassId>,
    pub(super) entries: Option<SlotId>,
    pub(super) items: Option<SlotId>,
    pub(super) places: Range<SlotId>,
    pub(super) held: Option<SlotId>,
    /// Whether the contents of its lists and maps fall into this same slot.
    pub(super) nests: bool,
}

pub(super) struct Class {
    pub(super) members: Vec<Share>,
    /// How many records it has. Empty ones are in no class.
    pub(super) records: usize,
    /// The keys that all of them have.
    pub(super) core: Vec<KeyId>,
    /// For the nodes of a syntax tree, the key that marks them.
    pub(super) stamp: Option<KeyId>,
    /// How many slots it stands in.
    pub(super) slots: usize,
}

/// One key of a class.
pub(super) struct Share {
    pub(super) label: LabelId,
    pub(super) slot: SlotId,
    pub(super) count: usize,
    pub(super) first: FieldId,
}

pub(super) struct Unifier<'p> {
    pub(super) profile: &'p Profile<'p>,
    pub(super) labels: Labels,
    pub(super) slots: Vec<Slot>,
    pub(super) classes: Vec<Class>,
    /// By field.
    pub(super) slot_of: Vec<u32>,
    pub(super) class_of: Vec<Option<u32>>,
    /// Where each key is among its class's members.
    pub(super) shares: HashMap<(u32, KeyId), u32>,
    /// The last few classes to have gained each key.
    pub(super) recent: HashMap<KeyId, [Option<u32>; 4]>,
    pub(super) trees: HashMap<KeyId, ClassId>,
    pub(super) nesting: Nesting,
}

impl<'p> Unifier<'p> {
    pub(super) fn run(profile: &'p Profile<'p>) -> Self {
        let mut labels = Labels::for_keys(profile.document().key_ids());
        let mut unifier = Unifier {
            profile,
            nesting: Nesting::of(profile, &mut labels),
            labels,
            slots: Vec::new(),
            classes: Vec::new(),
            slot_of: vec![0; profile.fields().len()],
            class_of: vec![None; profile.fields().len()],
            shares: HashMap::default(),
            recent: HashMap::default(),
            trees: HashMap::default(),
        };
        unifier.add_slot(Role::Other, false);
        profile.fields().filter(|field| field.children().len() > 0).for_each(|f| unifier.place(f));
        unifier
    }

    pub(super) fn slot_of(&self, field: Field<'_>) -> SlotId {
        self.slot_of[field.id().index()] as SlotId
    }

    pub(super) fn class_of(&self, field: Field<'_>) -> Option<ClassId> {
        self.class_of[field.id().index()].map(|class| class as ClassId)
    }

    pub(super) fn share(&self, class: ClassId, key: KeyId) -> Option<&Share> {
        let index = *self.shares.get(&(class as u32, key))?;
        Some(&self.classes[class].members[index as usize])
    }

    fn add_slot(&mut self, role: Role, is_repeated: bool) -> SlotId {
        self.slots.push(Slot { role, is_repeated, ..Slot::default() });
        self.slots.len() - 1
    }

    /// Gives each child of `field` its slot.
    fn place(&mut self, field: Field<'p>) {
        let id = self.slot_of(field);
        let slot = &mut self.slots[id];
        let is_fresh = slot.entries.is_none() && slot.items.is_none() && slot.places.is_empty();
        slot.nests |= is_fresh && self.nesting.has_deep_containers(field);
        // Where maps have been, a small object that passed for a record is one more map.
        let has_records = field.records() > 0 && slot.entries.is_none();
        if has_records {
            let class = self.class_for(field, id);
            self.join(field, class, id);
        }
        let places = self.places_for(field, id);
        for child in field.children() {
            let inner = match child.step() {
                Step::Key(_) if has_records => continue,
                Step::Key(_) | Step::Entries => self.contents(id, |slot| &mut slot.entries),
                Step::Place(place) if !places.is_empty() => places.start + place as usize,
                Step::Place(_) | Step::Items => self.contents(id, |slot| &mut slot.items),
                Step::Held | Step::Root => self.contents(id, |slot| &mut slot.held),
            };
            self.slot_of[child.id().index()] = inner as u32;
        }
    }

    fn contents(&mut self, id: SlotId, of: fn(&mut Slot) -> &mut Option<SlotId>) -> SlotId {
        let known = *of(&mut self.slots[id]);
        let inner = match known {
            Some(inner) => inner,
            None if self.slots[id].nests => id,
            None => self.add_slot(self.slots[id].role, true),
        };
        *of(&mut self.slots[id]).insert(inner)
    }

    /// The slots of a field's tuples, or none if they are better written as lists.
    fn places_for(&mut self, field: Field<'p>, id: SlotId) -> Range<SlotId> {
        if !field.has(Kind::Array) || self.slots[id].items.is_some() || self.slots[id].nests {
            return 0..0;
        }
        let places = field.children().filter(|child| matches!(child.step(), Step::Place(_)));
        let all_are = |kinds| places.clone().all(|place| place.kinds() == kinds);
        let integers = Kinds::only(Kind::Number);
        if all_are(integers) || all_are(integers | Kinds::FRACTION) {
            return 0..0;
        }
        let width = places.count();
        if self.slots[id].places.is_empty() {
            let start = self.slots.len();
            (0..width).for_each(|_| _ = self.add_slot(Role::Other, true));
            self.slots[id].places = start..start + width;
        }
        Some(self.slots[id].places.clone()).filter(|slots| slots.len() == width).unwrap_or(0..0)
    }

    fn class_for(&mut self, field: Field<'p>, id: SlotId) -> ClassId {
        let Slot { tree, class, .. } = self.slots[id];
        let stamp_of = |tree: ClassId| self.classes[tree].stamp;
        if let Some(tree) =
            tree.filter(|&tree| stamp_of(tree).is_some_and(|key| all_have(field, key)))
        {
            return tree;
        }
        let chosen = if let Some(stamp) = tree.is_none().then(|| self.tree_stamp(field)).flatten() {
            let tree = self.trees.get(&stamp).copied().unwrap_or_else(|| self.add_class(field));
            self.trees.insert(stamp, tree);
            self.classes[tree].stamp = Some(stamp);
            *self.slots[id].tree.insert(tree)
        } else if let Some(class) = class {
            return class;
        } else {
            let class = self.like_class(field).unwrap_or_else(|| self.add_class(field));
            *self.slots[id].class.insert(class)
        };
        self.classes[chosen].slots += 1;
        chosen
    }

    fn add_class(&mut self, field: Field<'p>) -> ClassId {
        let core: Vec<_> = field.members().map(|(key, _)| key).collect();
        let members = Vec::with_capacity(core.len());
        self.classes.push(Class { members, records: 0, core, stamp: None, slots: 0 });
        self.classes.len() - 1
    }

    fn join(&mut self, field: Field<'p>, class: ClassId, slot: SlotId) {
        self.class_of[field.id().index()] = Some(class as u32);
        let records = self.classes[class].records + field.records();
        let mut required = 0;
        for (key, child) in field.members() {
            let fresh = self.classes[class].members.len() as u32;
            let index = *self.shares.entry((class as u32, key)).or_insert(fresh);
            if index == fresh {
                self.add_share(class, key, child.id(), slot);
            }
            let share = &mut self.classes[class].members[index as usize];
            share.count += child.nodes().len();
            required += usize::from(share.count == records);
            self.slot_of[child.id().index()] = share.slot as u32;
        }
        self.classes[class].records = records;
        if required < self.classes[class].core.len() {
            let mut core = std::mem::take(&mut self.classes[class].core);
            core.retain(|&key| self.share(class, key).is_some_and(|share| share.count == records));
            self.classes[class].core = core;
        }
    }

    fn add_share(&mut self, class: ClassId, key: KeyId, first: FieldId, outer: SlotId) {
        let Slot { role: outer, is_repeated, .. } = self.slots[outer];
        let label = self.labels.add(self.profile.document().key(key));
        // In `"status":{"name":"Done"}` the name is the state.
        let is_state = outer == Role::State
            && ["name", "label", "value"]
                .iter()
                .any(|w| self.labels.text(label).eq_ignore_ascii_case(w));
        let role = if is_state { Role::State } else { self.labels[label].role };
        let slot = self.add_slot(role, is_repeated);
        self.classes[class].members.push(Share { label, slot, count: 0, first });
        let recent = self.recent.entry(key).or_default();
        *recent = [Some(class as u32), recent[0], recent[1], recent[2]];
    }
}

/// Whether every record of `field` has `key`.
pub(super) fn all_have(field: Field<'_>, key: KeyId) -> bool {
    field.child(Step::Key(key)).is_some_and(|child| child.nodes().len() == field.records())
}
