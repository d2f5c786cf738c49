//! Keeps a huge tree from having a field for each of its nodes.
//!
//! In a binary tree, `left.left.right` and every other path is a field of its own, with one node.
//! So past either limit below, objects are taken for maps and arrays for lists, whose children all
//! share one field. The exception is where each key or place has many values, as in a table. Fields
//! are made from the top down, so it is the deepest parts that lose their names.

use foldhash::HashSet;
use jsonfit_core::KeyId;

use super::maps::Member;

/// The limit on fields. Each takes about 200 bytes here and in the crates above. A real syntax tree
/// has one for every three nodes.
const MANY_FIELDS: usize = 1 << 18;
/// The limit on the distinct keys of records. A key takes several times the memory of a field,
/// since it needs a type of its own.
const MANY_KEYS: usize = 1 << 14;
/// Past the limits, a key or place keeps its field if it has this many values on average.
const LONG: usize = 32;

#[derive(Default)]
pub(super) struct Room {
    keys: HashSet<KeyId>,
}

impl Room {
    /// `fields` is how many there are so far.
    pub(super) fn takes_records(&self, fields: usize, members: &[Member<'_>]) -> bool {
        let is_known = |member: &Member<'_>| self.keys.contains(&member.key.id());
        let has_room =
            fields < MANY_FIELDS && (self.keys.len() < MANY_KEYS || members.iter().all(is_known));
        has_room || members.iter().map(|member| member.count).sum::<usize>() >= members.len() * LONG
    }

    pub(super) fn note_records(&mut self, members: &[Member<'_>]) {
        self.keys.extend(members.iter().map(|member| member.key.id()));
    }

    pub(super) fn takes_tuples(fields: usize, arrays: usize) -> bool {
        fields < MANY_FIELDS || arrays >= LONG
    }
}
