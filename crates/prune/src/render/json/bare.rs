//! The bare form: the input's own shape with markers for runs of items, and the way back.

use std::fmt::Write;

use jsonfit_core::{Dialect, Document, Kind, Lineage, Node, Reader};
use sha2::{Digest, Sha256};

use super::{close, mirror};
use crate::error::MAX_DEPTH;
use crate::render::{Body, marker};
use crate::sample::Sample;
use crate::{Content, Cut, Error};

/// `{"$skip":"0:9","ref":"0123456789abcdef"}`
const MARKER_BYTES: usize = 41;
const REF_DIGITS: usize = 16;

pub(in crate::render) fn write(sample: &Sample<'_, '_>, has_refs: bool) -> Body {
    let (mut text, mut cuts) = (String::new(), Vec::new());
    write_node(sample.outline.document.root(), Some(sample), has_refs, &mut text, &mut cuts);
    Body { text, cuts, legend: Vec::new(), on_facts: None }
}

/// With no sample, nothing is cut.
fn write_node<'d>(
    node: Node<'d>,
    sample: Option<&Sample<'_, 'd>>,
    has_refs: bool,
    out: &mut String,
    cuts: &mut Vec<Cut>,
) {
    if !node.is_container() {
        return node.push_minified(out);
    }
    let is_array = node.kind() == Kind::Array;
    let sample = sample.filter(|sample| !sample.is_whole(node.id()));
    let may_cut = is_array && node.children().nth(1).is_some();
    let (children, runs) = mirror::runs(node, sample.filter(|_| may_cut), MARKER_BYTES);
    out.push(if is_array { '[' } else { '{' });
    for (run, is_written) in runs {
        let items = children[run.clone()].iter().map(|&id| node.document().node(id));
        if !is_written {
            let content = has_refs.then(|| content(items));
            let reference = content.as_ref().map_or("null".into(), |it| format!("\"{}\"", it.hash));
            let _ = write!(out, "{{\"$skip\":\"{}:{}\",\"ref\":{reference}}},", run.start, run.end);
            cuts.push(Cut { span: mirror::span(node, &children[run]), content });
            continue;
        }
        for child in items {
            if let Some(key) = child.key() {
                marker::push_key(out, key.escaped());
                out.push(':');
            }
            write_node(child, sample, has_refs, out, cuts);
            out.push(',');
        }
    }
    close(out, if is_array { ']' } else { '}' });
}

fn content<'d>(items: impl Iterator<Item = Node<'d>>) -> Content {
    let mut text = String::from('[');
    for item in items {
        item.push_minified(&mut text);
        text.push(',');
    }
    close(&mut text, ']');
    let hash = Sha256::digest(&text)
        .iter()
        .take(REF_DIGITS / 2)
        .map(|byte| format!("{byte:02x}"))
        .collect();
    Content { text, hash }
}

/// A marker of exactly the bare form's shape.
struct Marker<'d> {
    items: usize,
    /// `None` if its items were not stored.
    reference: Option<&'d str>,
}

/// Each child of a container, and the marker that it is: one stands in an array, where it says.
fn markers(container: Node<'_>) -> impl Iterator<Item = (Node<'_>, Option<Marker<'_>>)> {
    container.children().scan(0usize, |position, child| {
        let marker = as_marker(child, *position);
        *position = position.saturating_add(marker.as_ref().map_or(1, |marker| marker.items));
        Some((child, marker))
    })
}

fn as_marker(item: Node<'_>, position: usize) -> Option<Marker<'_>> {
    let mut members = item.children().map(|member| Some((member.key()?.escaped(), member)));
    let (("$skip", run), ("ref", reference), None) =
        (members.next()??, members.next()??, members.next())
    else {
        return None;
    };
    let run = run.escaped()?;
    let end: usize = run.split_once(':')?.1.parse().ok()?;
    let is_hex = |text: &str| text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
    let is_ref = reference.kind() == Kind::Null
        || reference.escaped().is_some_and(|text| text.len() == REF_DIGITS && is_hex(text));
    let is_exact =
        item.key().is_none() && is_ref && end > position && run == format!("{position}:{end}");
    is_exact.then(|| Marker { items: end - position, reference: reference.escaped() })
}

/// The refs of an output's markers, in order. A marker whose items were not stored is an error.
pub(super) fn references<'d>(output: &'d Document<'_>) -> Result<Vec<&'d str>, Error> {
    let arrays = output.root().subtree().filter(|node| node.kind() == Kind::Array);
    let unstored = |node| Error::Incomplete(Lineage::of(output).path(node));
    let markers = arrays.flat_map(markers).filter_map(|(node, marker)| Some((node, marker?)));
    markers.map(|(node, marker)| marker.reference.ok_or_else(|| unstored(node))).collect()
}

/// Puts cuts back into a bare output: those for whose ref `content` gives the text. The result is
/// minified.
///
/// This is how a caller with a store of its own fails closed: it reverts each cut that it could
/// not store. With all cuts back, the result is the source's value.
pub fn revert<'c>(
    output: &Document<'_>,
    content: impl Fn(&str) -> Option<&'c str>,
) -> Result<String, Error> {
    if output.depth() > MAX_DEPTH + 1 {
        return Err(Error::TooDeep);
    }
    let references = references(output)?;
    if references.is_empty() {
        return Ok(output.root().minified());
    }
    let markers_stay = references.iter().any(|reference| content(reference).is_none());
    let mut reverter = Reverter { content: &content, markers_stay, out: String::new() };
    reverter.output(output.root())?;
    Ok(reverter.out)
}

struct Reverter<'a, 'c> {
    content: &'a dyn Fn(&str) -> Option<&'c str>,
    /// While any marker stays, so does the extra `$` on keys.
    markers_stay: bool,
    out: String,
}

impl Reverter<'_, '_> {
    fn output(&mut self, node: Node<'_>) -> Result<(), Error> {
        if !node.is_container() {
            node.push_minified(&mut self.out);
            return Ok(());
        }
        self.out.push(if node.kind() == Kind::Array { '[' } else { '{' });
        for (child, marker) in markers(node) {
            match marker {
                Some(marker) => self.put_back(child, &marker)?,
                None => {
                    self.key(child.key().map(|key| marker::source_key(key.escaped())));
                    self.output(child)?;
                    self.out.push(',');
                }
            }
        }
        close(&mut self.out, if node.kind() == Kind::Array { ']' } else { '}' });
        Ok(())
    }

    fn put_back(&mut self, node: Node<'_>, marker: &Marker<'_>) -> Result<(), Error> {
        let Some(text) = marker.reference.and_then(self.content) else {
            node.push_minified(&mut self.out);
            self.out.push(',');
            return Ok(());
        };
        let read = Reader::new().dialect(Dialect::Python).read(text.as_bytes()).ok();
        let items = read
            .as_ref()
            .map(Document::root)
            .filter(|root| root.kind() == Kind::Array && root.children().count() == marker.items);
        let items =
            items.ok_or_else(|| Error::Malformed(Lineage::of(node.document()).path(node)))?;
        items.children().for_each(|item| self.source(item));
        Ok(())
    }

    /// Writes a value of the source, and a comma.
    fn source(&mut self, node: Node<'_>) {
        self.key(node.key().map(|key| key.escaped()));
        if node.is_container() && self.markers_stay {
            self.out.push(if node.kind() == Kind::Array { '[' } else { '{' });
            for child in node.children() {
                self.source(child);
            }
            close(&mut self.out, if node.kind() == Kind::Array { ']' } else { '}' });
        } else {
            node.push_minified(&mut self.out);
        }
        self.out.push(',');
    }

    fn key(&mut self, source_key: Option<&str>) {
        match source_key {
            Some(key) if self.markers_stay => marker::push_key(&mut self.out, key),
            Some(key) => drop(write!(self.out, "\"{key}\"")),
            None => return,
        }
        self.out.push(':');
    }
}
