//! A tool call: one that the server answers, or one that the proxy does.

use std::borrow::Cow;
use std::fmt;

use jsonfit::core::{Kind, Node};

use super::listing::Readers;
use crate::line::{text_at, text_block};

/// The most bytes of arguments that serve as the question.
const MAX_QUESTION: usize = 1000;
/// The first revision in which results say their type. Revisions are dates, so they sort as text.
const TYPED_RESULTS: &str = "2026-07-28";

/// What the treatment of a result needs to know of its call.
#[derive(Clone, Default)]
pub(super) struct Call {
    pub(super) tool: String,
    pub(super) readers: Readers,
    pub(super) question: String,
}

impl Call {
    /// The question is the arguments' strings. One too long for it is a payload, not a query.
    pub(super) fn new(tool: String, readers: Readers, arguments: Option<Node<'_>>) -> Self {
        let nodes = arguments.into_iter().flat_map(Node::subtree);
        let mut question = String::new();
        for word in nodes.filter_map(term) {
            if question.len() + word.len() < MAX_QUESTION {
                question.extend([&*word, " "]);
            }
        }
        Call { tool, readers, question: question.trim_end().to_owned() }
    }
}

/// Shows no question: arguments may hold secrets.
impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("tool", &self.tool).finish_non_exhaustive()
    }
}

fn term(node: Node<'_>) -> Option<Cow<'_, str>> {
    if node.kind() == Kind::Number { Some(node.spelling().into()) } else { node.as_str() }
}

/// A call that never reaches the server.
pub(super) struct Local {
    id: String,
    has_typed_results: bool,
    pub(super) action: Action,
}

pub(super) enum Action {
    Get { arguments: String },
    Refuse { advice: String },
}

impl Local {
    pub(super) fn get(request: Node<'_>, id: Node<'_>, arguments: String) -> Self {
        Local::new(request, id, Action::Get { arguments })
    }

    pub(super) fn refusal(request: Node<'_>, id: Node<'_>, advice: String) -> Self {
        Local::new(request, id, Action::Refuse { advice })
    }

    fn new(request: Node<'_>, id: Node<'_>, action: Action) -> Self {
        let version =
            text_at(request, &["params", "_meta", "io.modelcontextprotocol/protocolVersion"]);
        let has_typed_results = version.is_some_and(|version| version.as_str() >= TYPED_RESULTS);
        Local { id: id.minified(), has_typed_results, action }
    }

    /// The reply that carries text blocks, or a tool error.
    pub(super) fn reply(&self, outcome: Result<Vec<String>, String>) -> String {
        let (id, is_error) = (&self.id, outcome.is_err());
        let texts = outcome.unwrap_or_else(|why| vec![why]);
        let kind = if self.has_typed_results { r#""resultType":"complete","# } else { "" };
        let content = texts.iter().map(|text| text_block(text, None)).collect::<Vec<_>>().join(",");
        let result = format!(r#"{{{kind}"content":[{content}],"isError":{is_error}}}"#);
        format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#)
    }
}
