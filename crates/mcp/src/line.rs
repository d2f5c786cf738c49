//! One line of JSON-RPC, read in place so that what is not edited keeps its bytes.

use std::borrow::Borrow;
use std::ops::Range;

use jsonfit::core::{Bounds, Dialect, Document, Kind, Measure, Node, Reader, quoted};
use serde_json::Value;

/// Text to put in the place of a range of the line.
pub(crate) type Edit = (Range<usize>, String);

/// A request's id. Spellings of one string are one id.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(String);

impl Id {
    pub(crate) fn of(node: Node<'_>) -> Self {
        Id(node.as_str().map_or_else(|| node.minified(), |text| quoted(&text)))
    }

    /// `None` for a notification or a reply.
    pub(crate) fn of_request(message: Node<'_>) -> Option<Self> {
        message.get("method").and(message.get("id")).map(Id::of)
    }
}

/// Reads whatever any peer's parser might take, so that nothing slips by as unreadable.
pub(crate) fn read(line: &[u8]) -> Option<Document<'static>> {
    let bounds = Bounds::default().at_most(Measure::Depth, usize::MAX);
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).bounds(bounds);
    reader.read_owned(String::from_utf8_lossy(line).into_owned().into_bytes()).ok()
}

/// JSON as a tree, or why it cannot be one. The cause quotes no value.
pub(crate) fn value(json: &str) -> Result<Value, String> {
    serde_json::from_str(json).map_err(|error| {
        let is_half = |node: Node<'_>| {
            node.has_lone_surrogate() || node.key().is_some_and(|key| key.has_lone_surrogate())
        };
        if read(json.as_bytes()).is_some_and(|line| line.root().subtree().any(is_half)) {
            format!("a string has a lone surrogate, half a character, near byte {}", error.column())
        } else {
            error.to_string()
        }
    })
}

/// The line's one message, or those of its batch.
pub(crate) fn messages<'d>(line: &'d Document<'d>) -> Vec<Node<'d>> {
    if is_batch(line) { line.root().children().collect() } else { vec![line.root()] }
}

pub(crate) fn is_batch(line: &Document<'_>) -> bool {
    line.root().kind() == Kind::Array
}

pub(crate) fn batch(messages: &[impl Borrow<str>]) -> Vec<u8> {
    format!("[{}]", messages.join(",")).into_bytes()
}

pub(crate) fn is_reply(message: Node<'_>) -> bool {
    message.get("result").is_some() || message.get("error").is_some()
}

/// The node that a path of names leads to.
pub(crate) fn at<'d>(node: Node<'d>, path: &[&str]) -> Option<Node<'d>> {
    path.iter().try_fold(node, |node, name| node.get(name))
}

/// The string that a path of names leads to.
pub(crate) fn text_at(node: Node<'_>, path: &[&str]) -> Option<String> {
    Some(at(node, path)?.as_str()?.into_owned())
}

/// The items of the array `name`.
pub(crate) fn items<'d>(node: Node<'d>, name: &str) -> Vec<Node<'d>> {
    let array = node.get(name).filter(|array| array.kind() == Kind::Array);
    array.into_iter().flat_map(Node::children).collect()
}

pub(crate) fn text_block(text: &str, annotations: Option<&str>) -> String {
    let annotations = annotations.map(|json| format!(r#","annotations":{json}"#));
    format!(r#"{{"type":"text","text":{}{}}}"#, quoted(text), annotations.unwrap_or_default())
}

/// A node's text with edits inside it. Of two that overlap, only the one that starts first counts.
pub(crate) fn splice(node: Node<'_>, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (source, mut spliced, mut from) =
        (node.document().source(), String::new(), node.span().start);
    for (range, text) in edits {
        if range.start < from {
            continue;
        }
        spliced.push_str(&source[from..range.start]);
        spliced.push_str(&text);
        from = range.end;
    }
    spliced + &source[from..node.span().end]
}

/// The edit that adds a last block to a result. Without `content`, it takes the place of `structuredContent`.
pub(crate) fn block_added(result: Node<'_>, block: &str) -> Option<Edit> {
    let Some(content) = result.get("content").filter(|it| it.kind() == Kind::Array) else {
        let structured = result.get("structuredContent")?;
        let (key, _) = result.key_spans().find(|(_, value)| value.id() == structured.id())?;
        return Some((key.start..structured.span().end, format!(r#""content":[{block}]"#)));
    };
    let (end, comma) = (content.span().end - 1, if content.size() > 1 { "," } else { "" });
    Some((end..end, [comma, block].concat()))
}
