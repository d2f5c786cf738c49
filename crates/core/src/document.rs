//! A checked text and its tape.

use std::borrow::Cow;
use std::fmt;

use crate::held::Held;
use crate::keys::Keys;
use crate::tape::Slot;
use crate::{Error, Key, KeyId, Node, NodeId, Reader, Span, escape};

/// JSON that has been checked: its text, and a flat tape of nodes with spans into that text.
#[derive(Clone)]
pub struct Document<'s> {
    pub(crate) source: Cow<'s, str>,
    pub(crate) tape: Vec<Slot>,
    pub(crate) keys: Keys,
    pub(crate) comments: Vec<Span>,
    pub(crate) held: Held,
    pub(crate) is_sequence: bool,
    pub(crate) depth: usize,
    pub(crate) width: usize,
    pub(crate) reader: Reader,
}

impl<'s> Document<'s> {
    /// Reads strict JSON within the default limits. [`Reader`] has the choices.
    pub fn parse(text: &'s str) -> Result<Self, Error> {
        Reader::new().read(text.as_bytes())
    }

    /// The UTF-8 text that was read, layout and comments included.
    #[inline]
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The source, without copying it if the document owns it.
    pub fn into_source(self) -> Cow<'s, str> {
        self.source
    }

    /// The text of a span that this document gave.
    #[inline(always)]
    pub fn text(&self, span: Span) -> &str {
        self.held.slice(&self.source, span)
    }

    /// The top-level value. JSON Lines and concatenated values are one array.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        self.node(NodeId(u32::from(!self.is_sequence)))
    }

    /// The node with an id that this document gave.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id.0)
    }

    /// The node whose id has the given [`NodeId::index`].
    #[inline]
    pub fn node_by_index(&self, index: usize) -> Option<Node<'_>> {
        (index < self.tape.len()).then(|| Node::new(self, index as u32))
    }

    /// Every node in the order of its id: shadowed ones too, and held ones last.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        (self.root().id().0..self.tape.len() as u32).map(|id| Node::new(self, id))
    }

    /// The last node that starts at or before `offset`, found by binary search.
    pub fn node_at(&self, offset: usize) -> Node<'_> {
        let after = self.tape.partition_point(|slot| slot.start as usize <= offset);
        self.node(NodeId(after as u32 - 1).max(self.root().id()))
    }

    /// One more than the largest [`NodeId::index`].
    #[inline]
    pub fn node_ids(&self) -> usize {
        self.tape.len()
    }

    /// The key with an id that this document gave.
    #[inline]
    pub fn key(&self, id: KeyId) -> Key<'_> {
        Key { keys: &self.keys, id }
    }

    /// Every distinct key, in the order of first appearance.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = Key<'_>> {
        (1..self.keys.len() as u32).map(|id| self.key(KeyId(id)))
    }

    /// The id of the key `name`, if the document has it anywhere.
    pub fn find_key(&self, name: &str) -> Option<KeyId> {
        if !name.contains(|c| matches!(c, ..' ' | '"' | '\\')) {
            return self.keys.find(name);
        }
        let mut escaped = String::new();
        escape::push_escaped(&mut escaped, name);
        self.keys.find(&escaped)
    }

    /// One more than the largest [`KeyId::index`].
    #[inline]
    pub fn key_ids(&self) -> usize {
        self.keys.len()
    }

    /// The comments of a lenient source, delimiters included.
    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    /// Whether the source is JSON Lines or concatenated values, so that its root has no brackets.
    pub fn is_sequence(&self) -> bool {
        self.is_sequence
    }

    /// Containers along the deepest path, not counting JSON held in strings.
    pub fn depth(&self) -> usize {
        self.depth
    }
}

/// Shows sizes only: the text may hold secrets.
impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("bytes", &self.source.len())
            .field("nodes", &self.root().size())
            .finish_non_exhaustive()
    }
}
