//! One line of JSON-RPC, read in place so that what is not edited keeps its bytes.

use std::ops::Range;

use jsonfit::core::{Bounds, Dialect, Document, Kind, Measure, Node, Reader};

/// Text to put in the place of a range of the line.
pub(super) type Edit = (Range<usize>, String);

/// Reads whatever any peer's parser might take, so that nothing slips by as unreadable.
pub(super) fn read(line: &[u8]) -> Option<Document<'static>> {
    let bounds = Bounds::default().at_most(Measure::Depth, usize::MAX);
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).bounds(bounds);
    reader.read_owned(String::from_utf8_lossy(line).into_owned().into_bytes()).ok()
}

/// The line's one message, or those of its batch.
pub(super) fn messages<'d>(line: &'d Document<'d>) -> Vec<Node<'d>> {
    if is_batch(line) { line.root().children().collect() } else { vec![line.root()] }
}

pub(super) fn is_batch(line: &Document<'_>) -> bool {
    line.root().kind() == Kind::Array
}

/// The node that a path of names leads to.
pub(super) fn at<'d>(node: Node<'d>, path: &[&str]) -> Option<Node<'d>> {
    path.iter().try_fold(node, |node, name| node.get(name))
}

/// The string that a path of names leads to.
pub(super) fn text_at(node: Node<'_>, path: &[&str]) -> Option<String> {
    Some(at(node, path)?.as_str()?.into_owned())
}

/// The items of the array `name`.
pub(super) fn items<'d>(node: Node<'d>, name: &str) -> Vec<Node<'d>> {
    let array = node.get(name).filter(|array| array.kind() == Kind::Array);
    array.into_iter().flat_map(Node::children).collect()
}

pub(super) fn quoted(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len() + 2);
    jsonfit::core::push_quoted(&mut spelled, text);
    spelled
}

pub(super) fn text_block(text: &str) -> String {
    format!(r#"{{"type":"text","text":{}}}"#, quoted(text))
}

/// Applies disjoint edits.
pub(super) fn splice(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut spliced, mut from) = (String::new(), 0);
    for (range, text) in edits {
        spliced.push_str(&source[from..range.start]);
        spliced.push_str(&text);
        from = range.end;
    }
    spliced + &source[from..]
}
