//! Reads XML into flat lists of elements, and notes what each name is used for.

use std::ops::Range;

use foldhash::HashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::ErrorKind;
use crate::column::Column;
use crate::error::Fault;
use crate::spelling::Style;
use crate::writer::Writer;

/// The most levels of elements. Each is an array and an object in the JSON.
const MAX_DEPTH: usize = 256;

pub(super) struct Element {
    pub(super) name: Range<usize>,
    /// Where the end tag has the name, if there is one.
    pub(super) end_name: Range<usize>,
    pub(super) field: usize,
    pub(super) attributes: Range<usize>,
    pub(super) runs: Range<usize>,
    /// The index after its last descendant.
    pub(super) after: usize,
}

pub(super) struct Attribute {
    pub(super) name: Range<usize>,
    pub(super) value: Range<usize>,
    pub(super) field: usize,
}

/// A stretch of an element's text that no markup interrupts.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) range: Range<usize>,
    pub(super) style: Style,
}

/// What is known of all the elements, or all the attributes, of one name under one other name.
#[derive(Default)]
pub(super) struct Field {
    /// Whether any has attributes or children.
    pub(super) is_record: bool,
    pub(super) is_repeated: bool,
    pub(super) column: Column,
    last_parent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Member {
    Element,
    Attribute,
}

#[derive(Default)]
pub(super) struct Tree<'t> {
    pub(super) text: &'t str,
    /// In the order of their start tags.
    pub(super) elements: Vec<Element>,
    pub(super) attributes: Vec<Attribute>,
    pub(super) runs: Vec<Run>,
    pub(super) fields: Vec<Field>,
    /// By the parent's name and its own.
    field_ids: HashMap<(&'t str, Member, &'t str), usize>,
    pub(super) has_declaration: bool,
    /// The open elements, each with the number of pending runs that are not its own.
    open: Vec<(usize, usize)>,
    pending: Vec<Run>,
}

impl<'t> Tree<'t> {
    /// Comments and other text outside the elements go to `out`.
    pub(super) fn read(text: &'t str, out: &mut Writer) -> Result<Self, Fault> {
        let mut tree = Tree { text, ..Tree::default() };
        let mut reader = Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event();
            let event =
                event.map_err(|it| Fault::syntax(cause(&it), reader.error_position() as usize))?;
            match &event {
                Event::Start(tag) => tree.open(tag, start)?,
                Event::Empty(tag) => {
                    tree.open(tag, start)?;
                    tree.close(0..0);
                }
                Event::End(tag) => tree.close(tree.place(tag.name().0)),
                Event::Text(_) | Event::GeneralRef(_) => {
                    tree.add_run(start..reader.buffer_position() as usize, Style::Markup)?;
                }
                Event::CData(data) => tree.add_run(tree.place(data), Style::Verbatim)?,
                Event::Comment(_) | Event::PI(_) | Event::DocType(_) | Event::Decl(_) => {
                    tree.has_declaration |= matches!(event, Event::Decl(_));
                    out.aside(tree.place(&event), Style::Verbatim);
                }
                Event::Eof if !tree.open.is_empty() => {
                    return Err(Fault::syntax("it is cut off", text.len()));
                }
                Event::Eof if tree.elements.is_empty() => {
                    return Err(Fault { kind: ErrorKind::Empty, at: 0 });
                }
                Event::Eof => return Ok(tree),
            }
        }
    }

    pub(super) fn has(&self, parent: &'t str, member: Member, name: &'t str) -> bool {
        self.field_ids.contains_key(&(parent, member, name))
    }

    pub(super) fn name(&self, element: usize) -> &'t str {
        &self.text[self.elements[element].name.clone()]
    }

    /// The elements from `first` on that are not inside another of them, up to `end`.
    pub(super) fn siblings(&self, first: usize, end: usize) -> impl Iterator<Item = usize> {
        let before_end = move |index: usize| Some(index).filter(|&index| index < end);
        std::iter::successors(before_end(first), move |&it| before_end(self.elements[it].after))
    }

    fn open(&mut self, tag: &BytesStart<'_>, at: usize) -> Result<(), Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(Fault { kind: ErrorKind::TooDeep(MAX_DEPTH), at });
        }
        let place = self.place(tag.name().0);
        let name = &self.text[place.clone()];
        if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(Fault::syntax("a tag has no valid name", at));
        }
        let first_attribute = self.attributes.len();
        for attribute in tag.attributes() {
            let attribute = attribute
                .map_err(|_| Fault::syntax("an attribute is malformed or repeated", at))?;
            let (key, value) = (self.place(attribute.key.0), self.place(&attribute.value));
            let field = self.field(name, Member::Attribute, &self.text[key.clone()]);
            self.fields[field].column.add(&attribute.value);
            self.attributes.push(Attribute { name: key, value, field });
        }
        let attributes = first_attribute..self.attributes.len();
        let parent = self.open.last().map(|&(parent, _)| parent);
        let field = self.field(parent.map_or("", |it| self.name(it)), Member::Element, name);
        let known = &mut self.fields[field];
        known.is_record |= !attributes.is_empty();
        known.is_repeated |= parent.is_some() && known.last_parent == parent;
        known.last_parent = parent;
        if let Some(parent) = parent {
            self.fields[self.elements[parent].field].is_record = true;
        }
        self.open.push((self.elements.len(), self.pending.len()));
        let (end_name, runs) = (0..0, 0..0);
        self.elements.push(Element { name: place, end_name, field, attributes, runs, after: 0 });
        Ok(())
    }

    /// The element's text loses the white space at its ends.
    fn close(&mut self, end_name: Range<usize>) {
        let Some((index, others)) = self.open.pop() else { return };
        let (text, first) = (self.text, self.runs.len());
        let own = &mut self.pending[others..];
        let has_text = |run: &Run| !text[run.range.clone()].trim_ascii().is_empty();
        if let Some((start, end)) =
            own.iter().position(has_text).zip(own.iter().rposition(has_text))
        {
            let Range { start: from, end: to } = &mut own[start].range;
            *from = *to - text[*from..*to].trim_ascii_start().len();
            let Range { start: from, end: to } = &mut own[end].range;
            *to = *from + text[*from..*to].trim_ascii_end().len();
            self.runs.extend_from_slice(&own[start..=end]);
        }
        self.pending.truncate(others);
        let after = self.elements.len();
        let element = &mut self.elements[index];
        (element.end_name, element.runs, element.after) = (end_name, first..self.runs.len(), after);
        if let [run] = &self.runs[first..] {
            self.fields[element.field].column.add(&text[run.range.clone()]);
        }
    }

    fn add_run(&mut self, range: Range<usize>, style: Style) -> Result<(), Fault> {
        let spelled = self.text.get(range.clone()).unwrap_or("?");
        let Some(&(_, others)) = self.open.last() else {
            let blanks = spelled.len() - spelled.trim_ascii_start().len();
            let outside =
                || Fault::syntax("text stands outside the root element", range.start + blanks);
            return if blanks == spelled.len() { Ok(()) } else { Err(outside()) };
        };
        match self.pending[others..].last_mut() {
            Some(last) if last.range.end == range.start => last.range.end = range.end,
            // The indentation of children is not worth keeping.
            None if spelled.trim_ascii().is_empty() => {}
            _ => self.pending.push(Run { range, style }),
        }
        Ok(())
    }

    fn field(&mut self, parent: &'t str, member: Member, name: &'t str) -> usize {
        let id = *self.field_ids.entry((parent, member, name)).or_insert(self.fields.len());
        self.fields.resize_with(self.field_ids.len(), Field::default);
        id
    }

    /// Where a part that the reader has borrowed from the text is in it.
    fn place(&self, part: &str) -> Range<usize> {
        let start = part.as_bytes().first().and_then(|it| self.text.as_bytes().element_offset(it));
        start.map_or(0..0, |start| start..start + part.len())
    }
}

/// The reader's own messages quote names from the text.
fn cause(error: &quick_xml::Error) -> &'static str {
    use quick_xml::errors::IllFormedError::{MismatchedEndTag, UnmatchedEndTag};
    match error {
        quick_xml::Error::IllFormed(MismatchedEndTag { .. } | UnmatchedEndTag(_)) => {
            "an end tag does not match its start tag"
        }
        quick_xml::Error::Syntax(_) => "a tag, comment or CDATA section is never closed",
        _ => "the markup is malformed",
    }
}
