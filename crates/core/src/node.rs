//! One value of a document, and the ways to get from it to others.

use std::borrow::Cow;
use std::fmt;

use crate::scan::lex;
use crate::tape::{Slot, Tag};
use crate::{Document, Key, KeyId, NodeId, Span, escape};

/// JSON's six kinds of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// `null`.
    Null,
    /// `true` or `false`.
    Boolean,
    /// Any number, non-finite ones too.
    Number,
    /// A string.
    String,
    /// An array, or a sequence of top-level values.
    Array,
    /// An object.
    Object,
}

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub struct Node<'d> {
    document: &'d Document<'d>,
    id: u32,
}

impl<'d> Node<'d> {
    #[inline]
    pub(crate) fn new(document: &'d Document<'d>, id: u32) -> Self {
        Node { document, id }
    }

    #[inline]
    pub(crate) fn slot(self) -> &'d Slot {
        &self.document.tape[self.id as usize]
    }

    /// The document that the node is in.
    #[inline]
    pub fn document(self) -> &'d Document<'d> {
        self.document
    }

    /// The node's place on the tape.
    #[inline]
    pub fn id(self) -> NodeId {
        NodeId(self.id)
    }

    /// The kind of value.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.slot().tag() {
            Tag::Null => Kind::Null,
            Tag::False | Tag::True => Kind::Boolean,
            Tag::Integer | Tag::Decimal | Tag::NonFinite => Kind::Number,
            Tag::String | Tag::EscapedString => Kind::String,
            Tag::Array => Kind::Array,
            Tag::Object => Kind::Object,
        }
    }

    /// Whether this is an array or an object.
    #[inline]
    pub fn is_container(self) -> bool {
        self.slot().is_container()
    }

    /// Where the value is spelled, quotes and brackets included.
    #[inline]
    pub fn span(self) -> Span {
        self.slot().span()
    }

    /// The value as the source spells it, quotes and inner layout included.
    #[inline(always)]
    pub fn spelling(self) -> &'d str {
        self.document.text(self.span())
    }

    /// The value of a boolean.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.kind() == Kind::Boolean).then(|| self.slot().tag() == Tag::True)
    }

    /// The double nearest to a number. It is infinite for a number past the largest one.
    #[inline]
    pub fn as_f64(self) -> Option<f64> {
        match self.slot().tag() {
            Tag::Integer if self.span().range().len() < 16 => {
                let spelling = self.spelling().as_bytes();
                let digits = spelling.strip_prefix(b"-").unwrap_or(spelling);
                let size = digits.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
                Some(if digits.len() < spelling.len() { -(size as f64) } else { size as f64 })
            }
            Tag::Integer | Tag::Decimal | Tag::NonFinite => self.spelling().parse().ok(),
            _ => None,
        }
    }

    /// Whether this is a number spelled without a fraction or exponent.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.slot().tag() == Tag::Integer
    }

    /// Whether this is a bare `NaN`, `Infinity` or `-Infinity`.
    #[inline]
    pub fn is_non_finite(self) -> bool {
        self.slot().tag() == Tag::NonFinite
    }

    /// The text of a string, borrowed unless it has escapes. A lone surrogate reads as U+FFFD.
    #[inline]
    pub fn as_str(self) -> Option<Cow<'d, str>> {
        let escaped = self.escaped()?;
        Some(if self.has_escapes() { escape::decode(escaped) } else { Cow::Borrowed(escaped) })
    }

    /// What stands between a string's quotes, escapes as spelled.
    #[inline(always)]
    pub fn escaped(self) -> Option<&'d str> {
        let Span { start, end } = self.span();
        (self.kind() == Kind::String)
            .then(|| self.document.text(Span { start: start + 1, end: end - 1 }))
    }

    /// Whether this is a string spelled with a backslash.
    #[inline]
    pub fn has_escapes(self) -> bool {
        self.slot().tag() == Tag::EscapedString
    }

    /// Whether this is a string with a lone surrogate, so that [`as_str`](Self::as_str) is not exact.
    pub fn has_lone_surrogate(self) -> bool {
        self.has_escapes() && self.escaped().is_some_and(escape::has_lone_surrogate)
    }

    /// The array or object that a string holds as JSON text, read as Python would read it.
    #[inline]
    pub fn held(self) -> Option<Node<'d>> {
        let slot = self.slot();
        (!slot.is_container() && slot.link != 0).then(|| Node::new(self.document, slot.link))
    }

    /// For a node of held JSON, the string that holds it.
    pub fn holder(self) -> Option<Node<'d>> {
        let holdings = &self.document.held.holdings;
        let index = holdings.partition_point(|holding| holding.root <= self.id).checked_sub(1)?;
        Some(Node::new(self.document, holdings[index].string))
    }

    /// The key of an object's member.
    #[inline]
    pub fn key(self) -> Option<Key<'d>> {
        let id = self.slot().key();
        (id != KeyId::NONE).then(|| self.document.key(id))
    }

    /// Whether a later member with the same key overrides this one.
    #[inline]
    pub fn is_shadowed(self) -> bool {
        self.slot().is_shadowed()
    }

    /// The items of an array or the members of an object, without shadowed ones.
    #[inline]
    pub fn children(self) -> Children<'d> {
        Children { document: self.document, next: self.id + 1, end: self.slot().after(self.id) }
    }

    /// As [`children`](Self::children), with the members that later ones override.
    #[inline]
    pub fn children_as_spelled(self) -> impl Iterator<Item = Node<'d>> + Clone {
        let mut rest = self.children();
        std::iter::from_fn(move || rest.step())
    }

    /// Each member of an object as spelled, with the span of its key, quotes included.
    pub fn key_spans(self) -> impl Iterator<Item = (Span, Node<'d>)> {
        let (base, bytes) = (self.span().start, self.spelling().as_bytes());
        let members = self.children_as_spelled().filter(|child| child.key().is_some());
        members.scan(0, move |from, member| {
            let (start, end) = lex::next_key(bytes, *from);
            *from = member.span().end - base;
            Some((Span { start: base + start, end: base + end }, member))
        })
    }

    /// The member `name` of an object.
    pub fn get(self, name: &str) -> Option<Node<'d>> {
        self.member(self.document.find_key(name)?)
    }

    /// The member of an object that has the key `id`.
    #[inline]
    pub fn member(self, id: KeyId) -> Option<Node<'d>> {
        let mut members = (self.kind() == Kind::Object).then(|| self.children_as_spelled())?;
        members.find(|member| member.slot().key() == id && !member.is_shadowed())
    }

    /// This node and all inside it, in source order, without shadowed members or held JSON.
    #[inline]
    pub fn subtree(self) -> impl Iterator<Item = Node<'d>> + Clone {
        let (mut next, end) = (self.id, self.slot().after(self.id));
        std::iter::from_fn(move || {
            while next < end {
                let node = Node::new(self.document, next);
                if node.id == self.id || !node.is_shadowed() {
                    next += 1;
                    return Some(node);
                }
                next = node.slot().after(next);
            }
            None
        })
    }

    /// How many nodes this one spans on the tape, itself included. It takes constant time.
    #[inline]
    pub fn size(self) -> usize {
        (self.slot().after(self.id) - self.id) as usize
    }

    /// Whether `id` is this node's or that of one inside it. Held JSON is not inside its string.
    #[inline]
    pub fn contains(self, id: NodeId) -> bool {
        (self.id..self.slot().after(self.id)).contains(&id.0)
    }
}

/// Shows no text: it may be a secret.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.kind(), self.span().range())
    }
}

/// The iterator of [`Node::children`].
#[derive(Clone, Debug)]
pub struct Children<'d> {
    document: &'d Document<'d>,
    next: u32,
    end: u32,
}

impl<'d> Children<'d> {
    #[inline]
    fn step(&mut self) -> Option<Node<'d>> {
        let node = (self.next < self.end).then(|| Node::new(self.document, self.next))?;
        self.next = node.slot().after(self.next);
        Some(node)
    }
}

impl<'d> Iterator for Children<'d> {
    type Item = Node<'d>;

    #[inline]
    fn next(&mut self) -> Option<Node<'d>> {
        std::iter::from_fn(|| self.step()).find(|node| !node.is_shadowed())
    }
}
