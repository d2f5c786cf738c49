//! The tape: sixteen bytes a node, in the order of the text.

use std::ops::Range;

use crate::keys::KeyId;

/// A node's place on its document's tape.
///
/// Ids follow the order of the text, a container before its contents. The nodes of JSON held in
/// strings come after all others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// A dense index below [`Document::node_ids`](crate::Document::node_ids), for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of a document's text, in bytes.
///
/// Offsets past the end of the source address JSON held in strings, as decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// The span as an index into text.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// What the scanner learned of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    Null,
    False,
    True,
    Integer,
    Decimal,
    NonFinite,
    String,
    EscapedString,
    Array,
    Object,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// For a container, the id after its last descendant. For a string, the root of the JSON
    /// that it holds, or 0.
    pub(crate) link: u32,
    /// The tag in bits 0 to 3, the shadowed flag in bit 4, and the key above them.
    bits: u32,
}

const TAG: u32 = 0xF;
const SHADOWED: u32 = 0x10;
const KEY_SHIFT: u32 = 5;

/// The most nodes that a tape can address. Each may bring a new key, and key ids have 27 bits.
pub(crate) const MAX_NODES: usize = (1 << (32 - KEY_SHIFT)) - 4;
/// The most text that a tape can address.
pub(crate) const MAX_TEXT: usize = u32::MAX as usize - 1;

impl Slot {
    #[inline]
    pub(crate) fn new(tag: Tag, key: KeyId, start: usize, end: usize) -> Self {
        Slot {
            start: start as u32,
            end: end as u32,
            link: 0,
            bits: key.0 << KEY_SHIFT | tag as u32,
        }
    }

    #[inline]
    pub(crate) fn tag(&self) -> Tag {
        match self.bits & TAG {
            0 => Tag::Null,
            1 => Tag::False,
            2 => Tag::True,
            3 => Tag::Integer,
            4 => Tag::Decimal,
            5 => Tag::NonFinite,
            6 => Tag::String,
            7 => Tag::EscapedString,
            8 => Tag::Array,
            _ => Tag::Object,
        }
    }

    #[inline]
    pub(crate) fn key(&self) -> KeyId {
        KeyId(self.bits >> KEY_SHIFT)
    }

    #[inline]
    pub(crate) fn is_container(&self) -> bool {
        self.bits & TAG >= Tag::Array as u32
    }

    #[inline]
    pub(crate) fn is_shadowed(&self) -> bool {
        self.bits & SHADOWED != 0
    }

    pub(crate) fn shadow(&mut self) {
        self.bits |= SHADOWED;
    }

    /// The id after this slot's last descendant, given its own.
    #[inline]
    pub(crate) fn after(&self, id: u32) -> u32 {
        if self.is_container() { self.link } else { id + 1 }
    }

    #[inline]
    pub(crate) fn span(&self) -> Span {
        Span { start: self.start as usize, end: self.end as usize }
    }
}
