//! Builds each YAML document from the parser's events, with aliases and merges resolved.
//!
//! An alias shares its anchor's node, and is charged that node's full size. So a bomb is refused
//! before any of it is expanded.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use granit_parser::{Event, Parser, ScalarStyle, Span, StrInput, StructureStyle};

use super::{MAX_DEPTH, parser, range_of};
use crate::ErrorKind;
use crate::error::Fault;
use crate::spelling::Style;
use crate::writer::Writer;

/// Aliases may add this many bytes to any text,
const FREE_EXPANSION: usize = 4 << 20;
/// and this many for each of its own. Pipelines that share whole jobs grow by less than that.
const EXPANSION_PER_BYTE: usize = 8;
/// What a node is charged beside its text: about its punctuation and its origin.
const NODE_BYTES: usize = 8;
/// What redaction leaves in plain text. As YAML it would be a list.
const MASK: &str = "[REDACTED]";
/// Tags that say nothing which the JSON does not.
#[rustfmt::skip]
const SILENT_TAGS: &[&str] = &[
    "!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!set", "!!omap",
    "!!binary", "!!timestamp", "!!merge",
];

pub(super) struct Scalar<'t> {
    pub(super) value: Cow<'t, str>,
    /// Without quotes.
    pub(super) range: Range<usize>,
    pub(super) style: Style,
    /// Whether it is a string whatever it spells.
    pub(super) is_string: bool,
}

impl Scalar<'_> {
    /// Whether nothing at all is written, as after `key:`.
    pub(super) fn is_absent(&self) -> bool {
        self.value.is_empty() && !self.is_string
    }
}

pub(super) enum Node<'t> {
    Scalar(Scalar<'t>),
    Sequence(Vec<usize>),
    /// Each key is a scalar.
    Mapping(Vec<(usize, usize)>),
    /// `!Ref bucket`, which becomes `{"!Ref":"bucket"}`. The tag is without its first `!`.
    Tagged(Box<Scalar<'t>>, usize),
}

#[derive(Default)]
pub(super) struct Tree<'t> {
    pub(super) nodes: Vec<Node<'t>>,
    /// The keys and values that merges have left out.
    pub(super) overridden: Vec<usize>,
}

/// A finished node, and its measures with aliases expanded.
#[derive(Clone, Copy)]
struct Built {
    id: usize,
    bytes: usize,
    depth: usize,
}

/// What may stand before a node.
struct Properties {
    anchor: usize,
    tag: Option<Range<usize>>,
}

/// A sequence or mapping that is open.
struct Container {
    children: Vec<usize>,
    bytes: usize,
    depth: usize,
    start: usize,
    is_mapping: bool,
    is_flow: bool,
    properties: Properties,
}

/// The documents of a text, one at a time.
pub(super) struct Documents<'t> {
    text: &'t str,
    events: Parser<'t, StrInput<'t>>,
    /// The bytes that aliases have added so far.
    expansion: usize,
    last_end: usize,
}

/// One document being built.
#[derive(Default)]
struct Builder<'t> {
    text: &'t str,
    tree: Tree<'t>,
    open: Vec<Container>,
    root: Option<usize>,
    anchors: HashMap<usize, Built>,
    /// Each anchor's name, and how it is spelled as far as is known.
    names: HashMap<usize, (Range<usize>, Style)>,
    is_last_absent: bool,
}

impl<'t> Documents<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Documents { text, events: parser(text), expansion: 0, last_end: 0 }
    }

    /// The next document and its root. Comments and other text outside its nodes go to `out`.
    pub(super) fn next(&mut self, out: &mut Writer) -> Result<Option<(Tree<'t>, usize)>, Fault> {
        let mut builder = Builder { text: self.text, ..Builder::default() };
        while let Some(next) = self.events.next() {
            let (event, span) = next.map_err(fault)?;
            let range = range_of(&span);
            match event {
                Event::DocumentStart { .. } => self.note_directives(range.start, out),
                Event::DocumentEnd { .. } => {
                    self.last_end = range.end;
                    let mut names: Vec<_> = builder.names.into_values().collect();
                    names.sort_by_key(|(name, _)| name.start);
                    names.into_iter().for_each(|(name, style)| out.aside(name, style));
                    return Ok(builder.root.map(|root| (builder.tree, root)));
                }
                Event::Comment { .. } => out.aside(range.start + 1..range.end, Style::Verbatim),
                Event::Alias { anchor_id, .. } => {
                    out.aside(range.start + 1..range.end, Style::Label);
                    let built = builder.alias(anchor_id, range.start)?;
                    self.charge(built.bytes, range.start)?;
                    builder.add(built, range.start)?;
                }
                other => builder.take(other, &span)?,
            }
        }
        Ok(None)
    }

    fn charge(&mut self, bytes: usize, at: usize) -> Result<(), Fault> {
        let most =
            FREE_EXPANSION.saturating_add(self.text.len().saturating_mul(EXPANSION_PER_BYTE));
        self.expansion += bytes;
        if self.expansion > most {
            Err(Fault { kind: ErrorKind::TooLarge(most), at })
        } else {
            Ok(())
        }
    }

    /// The parser has no event for a line such as `%TAG …`.
    fn note_directives(&self, document_start: usize, out: &mut Writer) {
        let mut at = self.last_end;
        for line in self.text.get(at..document_start).unwrap_or_default().split_inclusive('\n') {
            if line.starts_with('%') {
                let comment =
                    line.match_indices('#').find(|it| line[..it.0].ends_with([' ', '\t']));
                out.aside(at + 1..at + comment.map_or(line.len(), |it| it.0), Style::Verbatim);
            }
            at += line.len();
        }
    }
}

impl<'t> Builder<'t> {
    fn take(&mut self, event: Event<'t>, span: &Span) -> Result<(), Fault> {
        let range = range_of(span);
        let tag = span.tag_start().and_then(|start| start.byte_offset()).map(|at| self.tag_at(at));
        let is_mapping = matches!(event, Event::MappingStart { .. });
        match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let mut scalar = self.scalar(value, style, range.clone());
                scalar.is_string |=
                    tag.clone().is_some_and(|it| matches!(&self.text[it], "!" | "!!str"));
                self.is_last_absent = scalar.is_absent();
                let bytes = scalar.value.len();
                let properties = Properties { anchor: anchor_id, tag };
                self.finish(Node::Scalar(scalar), (bytes, 0), properties, range.start)
            }
            Event::SequenceStart { style, anchor_id, .. }
            | Event::MappingStart { style, anchor_id, .. } => {
                if self.open.len() == MAX_DEPTH {
                    return Err(too_deep(range.start));
                }
                self.is_last_absent = false;
                self.open.push(Container {
                    children: Vec::new(),
                    bytes: 0,
                    depth: 0,
                    start: range.start,
                    is_mapping,
                    is_flow: style == StructureStyle::Flow || self.is_in_flow(),
                    properties: Properties { anchor: anchor_id, tag },
                });
                Ok(())
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(),
            Event::Anchor { anchor_id, .. } => {
                let name = range.start + 1..range.end;
                self.names.insert(anchor_id, (name.clone(), self.style_of_name(name)));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn scalar(&self, value: Cow<'t, str>, style: ScalarStyle, range: Range<usize>) -> Scalar<'t> {
        let inside = range.start + 1..range.end.saturating_sub(1);
        let plain = Style::Plain { is_in_flow: self.is_in_flow() };
        let (value, range, style) = match style {
            ScalarStyle::Plain { implicit: true, .. } => ("".into(), 0..0, plain),
            ScalarStyle::Plain { .. } => (value, range, plain),
            ScalarStyle::SingleQuoted { .. } => (value, inside, Style::Doubled(b'\'')),
            ScalarStyle::DoubleQuoted { .. } => (value, inside, Style::Backslashed),
            // The span of an empty block is its header.
            _ if value.trim_ascii().is_empty() => (value, 0..0, Style::Verbatim),
            _ => (value, range, Style::Verbatim),
        };
        Scalar { value, range, style, is_string: style != plain }
    }

    fn close(&mut self) -> Result<(), Fault> {
        let Some(container) = self.open.pop() else { return Ok(()) };
        let node = if container.is_mapping {
            self.mapping(&container.children, container.start)?
        } else if container.is_flow && self.text[container.start..].starts_with(MASK) {
            let range = container.start..container.start + MASK.len();
            let style = Style::Plain { is_in_flow: true };
            Node::Scalar(Scalar { value: MASK.into(), range, style, is_string: true })
        } else {
            Node::Sequence(container.children)
        };
        self.is_last_absent = false;
        self.finish(
            node,
            (container.bytes, container.depth + 1),
            container.properties,
            container.start,
        )
    }

    /// `<<: *defaults` brings in the members whose keys the mapping does not have itself.
    fn mapping(&mut self, children: &[usize], at: usize) -> Result<Node<'t>, Fault> {
        let Tree { nodes, overridden } = &mut self.tree;
        let key_of = |key: usize| match &nodes[key] {
            Node::Scalar(scalar) => Some(scalar),
            _ => None,
        };
        let own: Vec<_> = children.as_chunks().0.iter().map(|&[key, value]| (key, value)).collect();
        if own.iter().any(|&(key, _)| key_of(key).is_none()) {
            return Err(Fault::syntax("a key is not a plain value, so JSON cannot have it", at));
        }
        let is_merge = |key| key_of(key).is_some_and(|key| key.value == "<<" && !key.is_string);
        if !own.iter().any(|&(key, _)| is_merge(key)) {
            return Ok(Node::Mapping(own));
        }
        let name_of = |key| key_of(key).map(|key| &key.value);
        let mut taken: HashSet<_> = own.iter().map(|&(key, _)| name_of(key)).collect();
        let mut members = Vec::new();
        for (key, value) in own {
            match merged(nodes, value).filter(|_| is_merge(key)) {
                None => members.push((key, value)),
                Some(merged) => {
                    for (key, value) in merged {
                        if taken.insert(name_of(key)) {
                            members.push((key, value));
                        } else {
                            overridden.extend([key, value]);
                        }
                    }
                }
            }
        }
        Ok(Node::Mapping(members))
    }

    fn finish(
        &mut self,
        node: Node<'t>,
        (bytes, depth): (usize, usize),
        Properties { anchor, tag }: Properties,
        at: usize,
    ) -> Result<(), Fault> {
        let mut built = Built { id: self.tree.nodes.len(), bytes: bytes + NODE_BYTES, depth };
        self.tree.nodes.push(node);
        if let Some(tag) = tag.filter(|tag| !SILENT_TAGS.contains(&&self.text[tag.clone()])) {
            let range = tag.start + 1..tag.end;
            let (value, style) =
                (self.text[range.clone()].into(), self.style_of_name(range.clone()));
            let name = Scalar { value, range, style, is_string: true };
            self.tree.nodes.push(Node::Tagged(name.into(), built.id));
            built = Built { id: built.id + 1, bytes: built.bytes + tag.len(), depth: depth + 1 };
        }
        if anchor != 0 {
            self.anchors.insert(anchor, built);
        }
        self.add(built, at)
    }

    fn add(&mut self, built: Built, at: usize) -> Result<(), Fault> {
        if self.open.len() + built.depth > MAX_DEPTH {
            return Err(too_deep(at));
        }
        match self.open.last_mut() {
            Some(container) => {
                container.children.push(built.id);
                container.bytes += built.bytes;
                container.depth = container.depth.max(built.depth);
            }
            None => self.root = Some(built.id),
        }
        Ok(())
    }

    fn alias(&mut self, anchor: usize, at: usize) -> Result<Built, Fault> {
        self.names.entry(anchor).and_modify(|(_, style)| *style = Style::Label);
        let built = self.anchors.get(&anchor).copied();
        built.ok_or_else(|| Fault::syntax("an alias stands inside its own anchor", at))
    }

    /// A password that starts with `!` or `&` reads as a tag or an anchor. A real one is a word,
    /// and has a value after it.
    fn style_of_name(&self, name: Range<usize>) -> Style {
        let is_word = self.text[name].chars().all(|c| c.is_alphabetic() || "!_-.:/".contains(c));
        if is_word && !self.is_last_absent { Style::Label } else { Style::Name }
    }

    fn tag_at(&self, start: usize) -> Range<usize> {
        let rest = &self.text[start..];
        let length = match rest.starts_with("!<") {
            true => rest.find('>').map(|end| end + 1),
            false => rest.find([' ', '\t', '\r', '\n', ',', '[', ']', '{', '}']),
        };
        start..start + length.unwrap_or(rest.len())
    }

    fn is_in_flow(&self) -> bool {
        self.open.last().is_some_and(|container| container.is_flow)
    }
}

/// The members of a mapping, or of each in a sequence of mappings.
fn merged(nodes: &[Node<'_>], value: usize) -> Option<Vec<(usize, usize)>> {
    let members = |id: &usize| match &nodes[*id] {
        Node::Mapping(members) => Some(members.as_slice()),
        _ => None,
    };
    match &nodes[value] {
        Node::Sequence(items) => {
            Some(items.iter().map(members).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => members(&value).map(<[_]>::to_vec),
    }
}

fn too_deep(at: usize) -> Fault {
    Fault { kind: ErrorKind::TooDeep(MAX_DEPTH), at }
}

fn fault(error: granit_parser::ScanError) -> Fault {
    let at = error.marker().byte_offset().unwrap_or(0);
    match error.kind() {
        granit_parser::ErrorKind::RecursionLimitExceeded => too_deep(at),
        _ => Fault::syntax(error.info(), at),
    }
}
