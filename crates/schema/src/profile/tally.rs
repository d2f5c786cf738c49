//! Counts a field's distinct scalars, while they are few.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use jsonfit_core::{Node, NodeId};

const MOST_DISTINCT: usize = 64;
const SLOTS: usize = 4 * MOST_DISTINCT;

/// One distinct value of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The first node that has the value.
    pub first: NodeId,
    /// How many nodes have it.
    pub count: usize,
}

/// The distinct scalars of `values`, the commonest first, unless there are more than 64.
pub(crate) fn tally<'d>(values: impl Iterator<Item = Node<'d>>) -> Option<Box<[Count]>> {
    let mut table = Table { slots: [0; SLOTS], seen: Vec::new(), has_escapes: false };
    let mut previous = 0;
    for value in values.filter(|value| !value.is_container()) {
        // A spelling has its quotes, so equal spellings are of one kind.
        let spelling = value.spelling();
        if table.seen.get(previous).is_none_or(|seen| seen.spelling != spelling) {
            previous = table.find_or_add(value, spelling)?;
        }
        table.seen[previous].count += 1;
    }
    let counts = table.seen.iter().map(|seen| Count { first: seen.first.id(), count: seen.count });
    let mut counts: Box<[Count]> = counts.collect();
    counts.sort_unstable_by_key(|count| (Reverse(count.count), count.first));
    Some(counts)
}

struct Seen<'d> {
    spelling: &'d str,
    first: Node<'d>,
    count: usize,
}

/// Open addressing on the stack: a syntax tree has ten thousand fields to tally.
struct Table<'d> {
    /// One more than an index into `seen`, or zero.
    slots: [u8; SLOTS],
    seen: Vec<Seen<'d>>,
    has_escapes: bool,
}

impl<'d> Table<'d> {
    fn find_or_add(&mut self, value: Node<'d>, spelling: &'d str) -> Option<usize> {
        let tail = &spelling.as_bytes()[spelling.len().saturating_sub(32)..];
        let mut slot = FixedState::with_seed(spelling.len() as u64).hash_one(tail) as usize % SLOTS;
        while let Some(index) = usize::from(self.slots[slot]).checked_sub(1) {
            if self.seen[index].spelling == spelling {
                return Some(index);
            }
            slot = (slot + 1) % SLOTS;
        }
        self.has_escapes |= value.has_escapes();
        if self.has_escapes
            && let Some(index) = self.seen.iter().position(|seen| is_respelling(seen.first, value))
        {
            return Some(index);
        }
        if self.seen.len() == MOST_DISTINCT {
            return None;
        }
        self.seen.push(Seen { spelling, first: value, count: 0 });
        self.slots[slot] = self.seen.len() as u8;
        Some(self.seen.len() - 1)
    }
}

/// Whether two strings that are spelled differently have one text.
fn is_respelling(a: Node<'_>, b: Node<'_>) -> bool {
    let (Some(left), Some(right)) = (a.escaped(), b.escaped()) else { return false };
    let agreed = left.bytes().zip(right.bytes()).take_while(|(x, y)| x == y).count();
    // They can be equal only if their first difference is in an escape, as in `\/` and `/`.
    let parts_in_escape = |text: &str| {
        let near = &text.as_bytes()[agreed.saturating_sub(5)..text.len().min(agreed + 2)];
        near.windows(2).any(|pair| pair == b"\\u" || pair == b"\\/")
    };
    (parts_in_escape(left) || parts_in_escape(right))
        && a.as_str() == b.as_str()
        && (!(a.has_lone_surrogate() || b.has_lone_surrogate()) || left.eq_ignore_ascii_case(right))
}
