//! Reads keys, and finds the ones that an object has twice.

use super::{Fault, lex};
use crate::escape;
use crate::keys::{KeyId, Keys};
use crate::tape::{Slot, Tag};

/// Past this many keys, several share their guesses.
const GUESSED_KEYS: usize = 1 << 14;

/// What a key comes after.
#[derive(Clone, Copy)]
pub(super) enum After {
    Sibling,
    Parent,
}

pub(crate) struct Members {
    pub(crate) keys: Keys,
    /// By key, the key that last came after it, and the one that last came first under it.
    /// Objects repeat their shape, so most keys are matched by one comparison and never hashed.
    guesses: Vec<[KeyId; 2]>,
    /// By key, the last object checked that has it.
    owners: Vec<u32>,
    /// The keys of the objects that are open, outermost first.
    pub(super) open: Vec<KeyId>,
    objects_checked: u32,
}

impl Members {
    pub(super) fn new(capacity: usize) -> Self {
        Members {
            keys: Keys::new(capacity),
            guesses: vec![[KeyId::NONE; 2]],
            owners: vec![0],
            open: Vec::new(),
            objects_checked: 0,
        }
    }

    /// Reads the key whose opening quote is at `at`, and gives the offset past it.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        text: &str,
        at: usize,
        (after, neighbour): (After, KeyId),
    ) -> Result<(KeyId, usize), Fault> {
        let guess = self.guesses[neighbour.index() % GUESSED_KEYS][after as usize];
        let (key, end) = if guess != KeyId::NONE
            && let Some(end) = self.keys.end_in(guess, text.as_bytes(), at + 1)
        {
            (guess, end)
        } else {
            let (key, end) = self.intern(text, at)?;
            self.guesses[neighbour.index() % GUESSED_KEYS][after as usize] = key;
            (key, end)
        };
        self.open.push(key);
        Ok((key, end))
    }

    #[inline(never)]
    fn intern(&mut self, text: &str, at: usize) -> Result<(KeyId, usize), Fault> {
        let (tag, end) = lex::string(text.as_bytes(), at)?;
        let spelled = at + 1..end - 1;
        let key = if tag == Tag::String {
            self.keys.intern(text, spelled)
        } else {
            let mut shortest = String::new();
            escape::push_shortest(&mut shortest, &text[spelled]);
            self.keys.intern(&shortest, 0..shortest.len())
        };
        if key.index() == self.owners.len() {
            self.owners.push(0);
            self.guesses.resize(self.owners.len().min(GUESSED_KEYS), [KeyId::NONE; 2]);
        }
        Ok((key, end))
    }

    /// Forgets the last `count` keys, which are one object's, and says whether two are equal.
    #[inline(always)]
    pub(super) fn close(&mut self, count: usize) -> bool {
        self.objects_checked += 1;
        let (object, owners) = (self.objects_checked, &mut self.owners[..]);
        let first = self.open.len() - count;
        let mut duplicate = false;
        for key in &self.open[first..] {
            duplicate |= std::mem::replace(&mut owners[key.index()], object) == object;
        }
        self.open.truncate(first);
        duplicate
    }
}

/// Marks the members of a closed object that a later one with the same key overrides. Gives the
/// offsets from which to look for the keys of the first such pair.
#[cold]
pub(super) fn shadow_duplicates(tape: &mut [Slot], object: u32) -> Option<(usize, usize)> {
    let mut seen = foldhash::HashMap::default();
    let mut first_pair = None;
    let (mut id, mut from) = (object + 1, tape[object as usize].span().start);
    while id < tape[object as usize].link {
        let slot = tape[id as usize];
        if let Some((earlier, earlier_from)) = seen.insert(slot.key(), (id, from)) {
            tape[earlier as usize].shadow();
            first_pair = first_pair.or(Some((earlier_from, from)));
        }
        (id, from) = (slot.after(id), slot.span().end);
    }
    first_pair
}
