//! Reads and compares the texts that must be JSON.

use jsonfit_core::{Bounds, Dialect, Document, Kind, Measure, Node, Reader};

/// Panics unless `text` is JSON in some dialect. An output may be deeper than its source.
#[track_caller]
pub fn read(text: &str) -> Document<'_> {
    let bounds = Bounds::default().at_most(Measure::Depth, 4096);
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).bounds(bounds);
    reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}: {text}"))
}

/// The minified value with each object's members sorted, since a table may reorder them.
pub fn unordered(node: Node<'_>) -> String {
    let mut children: Vec<_> = node
        .children()
        .map(|child| match child.key() {
            Some(key) => format!("\"{}\":{}", key.escaped(), unordered(child)),
            None => unordered(child),
        })
        .collect();
    match node.kind() {
        Kind::Array => format!("[{}]", children.join(",")),
        Kind::Object => {
            children.sort();
            format!("{{{}}}", children.join(","))
        }
        _ => node.minified(),
    }
}
