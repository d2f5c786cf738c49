//! Interned keys, so that a rule about a name runs once however often the name occurs.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;

use crate::escape;
use crate::scan::lex;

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
    pub(crate) fn new(capacity: usize) -> Self {
        // No valid JSON holds a NUL, so the text of `KeyId::NONE` matches no key.
        let (text, edges) = ("\0\"".to_owned(), vec![0, 2]);
        Keys { text, edges, table: HashTable::with_capacity(capacity), hasher: Default::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.edges.len() - 1
    }

    /// If `bytes` has, at `at`, the key's shortest spelling and closing quote: the offset past them.
    #[inline(always)]
    pub(crate) fn end_in(&self, id: KeyId, bytes: &[u8], at: usize) -> Option<usize> {
        let edges = &self.edges[id.index()..id.index() + 2];
        let range = edges[0] as usize..edges[1] as usize;
        let end = at + (range.end - range.start);
        lex::matches(bytes, at, self.text.as_bytes(), range).then_some(end)
    }

    #[inline]
    pub(crate) fn escaped(&self, id: KeyId) -> &str {
        escaped_in(&self.text, &self.edges, id)
    }

    pub(crate) fn find(&self, escaped: &str) -> Option<KeyId> {
        self.table.find(self.hasher.hash_one(escaped), |&id| self.escaped(id) == escaped).copied()
    }

    /// The id of the key that `source` spells, in the shortest way, at `span`.
    #[inline]
    pub(crate) fn intern(&mut self, source: &str, span: Range<usize>) -> KeyId {
        let (at, escaped, source) = (span.start, &source[span], source.as_bytes());
        let fresh = KeyId(self.len() as u32);
        if self.table.len() == self.table.capacity() {
            self.grow();
        }
        let Keys { text, edges, table, hasher } = self;
        let entry = table.entry(
            hasher.hash_one(escaped),
            |&id| {
                let range = range_in(edges, id);
                range.len() == escaped.len() && lex::matches(source, at, text.as_bytes(), range)
            },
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

    /// The table's own growth would hold two tables at once, and read the keys in random order.
    #[cold]
    fn grow(&mut self) {
        let Keys { text, edges, table, hasher } = self;
        let hash = |&id: &KeyId| hasher.hash_one(escaped_in(text, edges, id));
        *table = HashTable::new();
        table.reserve(edges.len() * 3 / 2, hash);
        for id in (1..edges.len() as u32 - 1).map(KeyId) {
            table.insert_unique(hash(&id), id, hash);
        }
    }
}

#[inline]
fn escaped_in<'k>(text: &'k str, edges: &[u32], id: KeyId) -> &'k str {
    &text[range_in(edges, id)]
}

#[inline]
fn range_in(edges: &[u32], id: KeyId) -> Range<usize> {
    edges[id.index()] as usize..edges[id.index() + 1] as usize - 1
}
