//! YAML as JSON. Several documents are one array.

mod evidence;
mod tree;

use std::ops::Range;

use granit_parser::{Parser, StrInput};

use jsonfit_core::is_number;

use self::tree::{Documents, Node, Scalar, Tree};
use crate::ErrorKind;
use crate::conversion::Converted;
use crate::error::Fault;
use crate::read::head;
use crate::writer::Writer;

/// The most levels of a document, with its aliases expanded.
const MAX_DEPTH: usize = 256;

pub(crate) fn convert(text: &str, out: Writer) -> Result<Converted, Fault> {
    convert_if(text, out, |_| true)
}

/// A document that is one scalar is prose, such as the Markdown after its front matter.
pub(crate) fn guess(text: &str, out: Writer) -> Option<Converted> {
    evidence::is_convincing(head(text)).then_some(())?;
    convert_if(text, out, |root| !matches!(root, Node::Scalar(_))).ok()
}

fn convert_if(
    text: &str,
    mut out: Writer,
    is_root: fn(&Node<'_>) -> bool,
) -> Result<Converted, Fault> {
    // The blank becomes a bracket if a second document follows.
    out.syntax(" ");
    let (mut documents, mut count) = (Documents::new(text), 0);
    while let Some((mut tree, root)) = documents.next(&mut out)? {
        if !matches!(&tree.nodes[root], Node::Scalar(it) if it.is_absent()) {
            if !is_root(&tree.nodes[root]) {
                return Err(Fault::syntax("a document is only text", 0));
            }
            out.syntax(if count > 0 { "," } else { "" });
            write(&tree, root, &mut out);
            count += 1;
        }
        for scalar in tree.overridden.drain(..) {
            write_aside(&tree.nodes, scalar, &mut out);
        }
    }
    match count {
        0 => return Err(Fault { kind: ErrorKind::Empty, at: 0 }),
        1 => {}
        _ => {
            out.json.replace_range(..1, "[");
            out.syntax("]");
        }
    }
    Ok(Converted::of(out, "YAML", 0..text.len()))
}

fn parser(text: &str) -> Parser<'_, StrInput<'_>> {
    let options = granit_parser::options! {
        emit_anchor_events: true,
        max_buffered_comment_events: usize::MAX,
        flow_nesting_limit: MAX_DEPTH + 1,
        block_nesting_limit: MAX_DEPTH + 1,
    };
    Parser::new_from_str_with_options(text, options)
}

fn range_of(span: &granit_parser::Span) -> Range<usize> {
    span.byte_range().unwrap_or_default()
}

fn write(tree: &Tree<'_>, id: usize, out: &mut Writer) {
    match &tree.nodes[id] {
        Node::Scalar(scalar) => write_scalar(scalar, out),
        Node::Sequence(items) => {
            out.syntax("[");
            for &item in items {
                out.separate();
                write(tree, item, out);
            }
            out.syntax("]");
        }
        Node::Mapping(members) => {
            out.syntax("{");
            for &(key, value) in members {
                let Node::Scalar(key) = &tree.nodes[key] else { continue };
                out.separate();
                out.string(&key.value, key.range.clone(), key.style);
                out.syntax(":");
                write(tree, value, out);
            }
            out.syntax("}");
        }
        Node::Tagged(tag, value) => {
            out.syntax("{\"!");
            out.piece(&tag.value, tag.range.clone(), tag.style);
            out.syntax("\":");
            write(tree, *value, out);
            out.syntax("}");
        }
    }
}

/// By YAML 1.2, so `no` and `on` are strings. So is a number that JSON would spell in another way,
/// such as `0644`.
fn write_scalar(Scalar { value, range, style, is_string }: &Scalar<'_>, out: &mut Writer) {
    let literal = match &**value {
        _ if *is_string => None,
        "" | "~" | "null" | "Null" | "NULL" => Some("null"),
        "true" | "True" | "TRUE" => Some("true"),
        "false" | "False" | "FALSE" => Some("false"),
        other => Some(other).filter(|other| is_number(other)),
    };
    match literal {
        Some(json) => out.literal(json, range.clone(), *style),
        None => out.string(value, range.clone(), *style),
    }
}

/// Records the scalars of a node that a merge has overridden, and that may be written nowhere.
fn write_aside(nodes: &[Node<'_>], id: usize, out: &mut Writer) {
    match &nodes[id] {
        Node::Scalar(scalar) => out.aside(scalar.range.clone(), scalar.style),
        Node::Sequence(items) => items.iter().for_each(|&item| write_aside(nodes, item, out)),
        Node::Mapping(members) => {
            let children = members.iter().flat_map(|&(key, value)| [key, value]);
            children.for_each(|child| write_aside(nodes, child, out));
        }
        Node::Tagged(tag, value) => {
            out.aside(tag.range.clone(), tag.style);
            write_aside(nodes, *value, out);
        }
    }
}
