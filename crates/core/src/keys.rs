//! Interned keys, so that a rule about a name runs once however often the name occurs.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;

use crate::escape;

/// Names one distinct key of a document. Spellings that differ only in escapes share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KeyId(pub(crate) u32);

impl KeyId {
    /// The key of array items and roots.
    pub(crate) const NONE: KeyId = KeyId(0);

    /// A dense index below [`Document::key_ids`](crate::Document::key_ids), for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The key of an object's member.
#[derive(Clone, Copy)]
pub struct Key<'d> {
    pub(crate) keys: &'d Keys,
    pub(crate) id: KeyId,
}

impl<'d> Key<'d> {
    /// The id that all equal keys of the document share.
    #[inline]
    pub fn id(self) -> KeyId {
        self.id
    }

    /// The key as JSON, without quotes, and with only the escapes that JSON needs.
    #[inline]
    pub fn escaped(self) -> &'d str {
        self.keys.escaped(self.id)
    }

    /// The key's text. A lone surrogate reads as U+FFFD.
    #[inline]
    pub fn name(self) -> Cow<'d, str> {
        escape::decode(self.escaped())
    }

    /// Whether the key holds a lone surrogate, so that [`name`](Self::name) is not exact.
    pub fn has_lone_surrogate(self) -> bool {
        escape::has_lone_surrogate(self.escaped())
    }
}

impl std::fmt::Debug for Key<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

#[derive(Clone)]
pub(crate) struct Keys {
    /// Every key's shortest spelling and closing quote, end to end.
    text: String,
    /// Key `i` is `text[edges[i]..edges[i + 1]]`.
    edges: Vec<u32>,
    table: HashTable<KeyId>,
    hasher: foldhash::fast::RandomState,
}

impl Keys {
    pub(crate) fn new() -> Self {
        // No valid JSON holds a NUL, so the text of `KeyId::NONE` matches no key.
        let (text, edges) = ("\0\"".to_owned(), vec![0, 2]);
        Keys { text, edges, table: HashTable::new(), hasher: Default::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.edges.len() - 1
    }

    /// The bytes that follow the opening quote where the key is spelled in the shortest way.
    #[inline]
    pub(crate) fn terminated(&self, id: KeyId) -> &[u8] {
        let edges = &self.edges[id.index()..id.index() + 2];
        &self.text.as_bytes()[edges[0] as usize..edges[1] as usize]
    }

    #[inline]
    pub(crate) fn escaped(&self, id: KeyId) -> &str {
        escaped_in(&self.text, &self.edges, id)
    }

    pub(crate) fn find(&self, escaped: &str) -> Option<KeyId> {
        self.table.find(self.hasher.hash_one(escaped), |&id| self.escaped(id) == escaped).copied()
    }

    pub(crate) fn intern(&mut self, escaped: &str) -> KeyId {
        let fresh = KeyId(self.len() as u32);
        let Keys { text, edges, table, hasher } = self;
        let entry = table.entry(
            hasher.hash_one(escaped),
            |&id| escaped_in(text, edges, id) == escaped,
            |&id| hasher.hash_one(escaped_in(text, edges, id)),
        );
        let id = *entry.or_insert(fresh).get();
        if id == fresh {
            text.push_str(escaped);
            text.push('"');
            edges.push(text.len() as u32);
        }
        id
    }
}

#[inline]
fn escaped_in<'k>(text: &'k str, edges: &[u32], id: KeyId) -> &'k str {
    &text[edges[id.index()] as usize..edges[id.index() + 1] as usize - 1]
}
