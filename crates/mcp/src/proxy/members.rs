//! Redacts a message of the server's, member by member. All goes through the rules but what the
//! protocol itself needs: `requestState`, for one, looks like a secret and must come back whole.

use std::collections::HashSet;

use jsonfit::core::{Kind, Node, NodeId, quoted};

use super::reply::{Treatment, is_page};
use crate::line::{self, Edit, text_at};

/// The error whose data is a list of URLs that the user must open as they are.
const URL_ELICITATION: &str = "-32042";

/// What a member holds.
#[derive(Clone, Copy)]
enum Holds {
    /// What a program reads or sends back, and bytes in Base64. It is never changed.
    Protocol,
    /// Further members, or a list of such objects.
    Members,
    /// The same under keys that the server chose, which say nothing of their values.
    Requests,
    /// A resource's address, which the client may ask for.
    Address,
    /// Words for a person or a model.
    Text,
    /// Anything else, including what this table has never heard of.
    Data,
}

/// `member` is one of `object`, which stands under the key `owner`.
fn holds(owner: &str, object: Node<'_>, member: &str) -> Holds {
    let is = |name, value: &str| object.get(name).is_some_and(|found| found.spelling() == value);
    match member {
        "jsonrpc" | "id" | "method" | "_meta" | "requestState" | "nextCursor" | "requestId"
        | "progressToken" | "taskId" | "taskIds" | "elicitationId" | "toolUseId" => Holds::Protocol,
        "type" | "resultType" | "role" | "status" | "level" | "mode" | "mimeType" | "version"
        | "protocolVersion" | "supportedVersions" | "cacheScope" | "createdAt"
        | "lastUpdatedAt" => Holds::Protocol,
        "capabilities" | "annotations" | "execution" | "icons" | "inputSchema" | "outputSchema"
        | "requestedSchema" | "modelPreferences" | "includeContext" | "toolChoice" | "blob" => {
            Holds::Protocol
        }
        "name" if matches!(owner, "tools" | "prompts" | "arguments") => Holds::Protocol,
        "data" if object.get("mimeType").is_some() => Holds::Protocol,
        "url" if is("mode", r#""url""#) => Holds::Protocol,
        "data" if is("code", URL_ELICITATION) => Holds::Protocol,

        "params" | "result" | "error" | "content" | "contents" | "messages" | "resource"
        | "resources" | "resourceTemplates" | "prompts" | "tools" | "task" | "tasks"
        | "serverInfo" | "notifications" => Holds::Members,
        "arguments" if owner == "prompts" => Holds::Members,
        "inputRequests" => Holds::Requests,
        "uri" | "uriTemplate" | "resourceSubscriptions" => Holds::Address,
        "text" | "message" | "statusMessage" | "systemPrompt" | "instructions" | "description" => {
            Holds::Text
        }
        _ => Holds::Data,
    }
}

impl Treatment<'_> {
    /// The edits for all of `message` but the nodes that are `done`.
    pub(super) fn members(&self, message: Node<'_>, done: &HashSet<NodeId>) -> Vec<Edit> {
        let is_message = line::is_reply(message) || message.get("method").is_some();
        let mut pending =
            vec![(message, if is_message { Holds::Members } else { Holds::Data }, None)];
        let mut edits = Vec::new();
        // Depth first and in the source's order, which is the order that numbers like addresses.
        while let Some((node, held, list)) = pending.pop() {
            let key = node.key().or(list);
            let (inner, first) = (node.children_as_spelled(), pending.len());
            match (held, node.kind()) {
                _ if done.contains(&node.id()) => {}
                (Holds::Protocol, _) => {}
                (Holds::Members | Holds::Address, Kind::Array) => {
                    pending.extend(inner.map(|item| (item, held, key)));
                }
                (Holds::Requests, Kind::Object) => {
                    pending.extend(inner.map(|request| (request, Holds::Members, None)));
                }
                (Holds::Members, Kind::Object) => {
                    let owner = key.map_or("", |key| key.escaped());
                    // Masks would break a page's scripts, and the host shows it to no model.
                    let uri = text_at(node, &["uri"]).unwrap_or_default();
                    if !(self.shows_pages && owner == "contents" && is_page(&uri)) {
                        pending.extend(inner.filter_map(|member| {
                            Some((member, holds(owner, node, member.key()?.escaped()), None))
                        }));
                    }
                }
                (_, Kind::Array | Kind::Object) => edits.extend(self.value(node).edit()),
                (Holds::Address, Kind::String) => edits.extend(self.address_edit(node)),
                (Holds::Data, _) if node.key().is_some() => edits.extend(self.named(node)),
                _ => edits.extend(self.text(node).and_then(|text| text.edit())),
            }
            pending[first..].reverse();
        }
        edits
    }

    fn address_edit(&self, node: Node<'_>) -> Option<Edit> {
        let real = node.as_str()?;
        let shown = self.address(&real);
        (shown != real).then(|| (node.span().range(), quoted(&shown)))
    }

    /// A scalar is redacted together with its key, which may be all that marks it as a secret.
    fn named(&self, node: Node<'_>) -> Option<Edit> {
        let alone = format!(r#"{{"{}":{}}}"#, node.key()?.escaped(), node.spelling());
        let redacted = self.masker.document(line::read(alone.as_bytes())?)?;
        let value = redacted.root().children().next()?.spelling();
        (value != node.spelling()).then(|| {
            self.note_masks(redacted.source());
            (node.span().range(), value.to_owned())
        })
    }
}
