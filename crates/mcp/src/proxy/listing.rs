//! Edits a page of the tool list.

use jsonfit::core::{Kind, Node};

use super::line::{Edit, text_at};
use super::session::Session;
use crate::tools;

/// Takes `outputSchema` from the tools whose results may change, since clients enforce it. Adds
/// the proxy's tool to the last page, where every name that it could clash with is known.
pub(super) fn edit(
    page: Node<'_>,
    session: &mut Session,
    may_change: impl Fn(&str) -> bool,
) -> Vec<Edit> {
    let Some(list) = page.get("tools").filter(|list| list.kind() == Kind::Array) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for tool in list.children() {
        let name = text_at(tool, &["name"]).unwrap_or_default();
        session.note_tool(&name);
        if tool.get("outputSchema").is_some() && may_change(&name) {
            edits.push((tool.span().range(), without(tool, "outputSchema")));
        }
    }
    // An empty cursor is a cursor.
    if page.get("nextCursor").is_none_or(|cursor| cursor.kind() == Kind::Null) {
        let getter = tools::get::definition(&session.getter());
        let getter = serde_json::to_string(&getter).expect("a definition is plain JSON");
        edits.push(match list.children_as_spelled().last() {
            Some(last) => (last.span().end..last.span().end, format!(",{getter}")),
            None => (list.span().range(), format!("[{getter}]")),
        });
    }
    edits
}

/// An object less one member, with the others as they are spelled.
fn without(object: Node<'_>, name: &str) -> String {
    let source = object.document().source();
    let unwanted = object.document().find_key(name);
    let kept = object.key_spans().filter(|(_, value)| value.key().map(|key| key.id()) != unwanted);
    let members: Vec<_> = kept.map(|(key, value)| &source[key.start..value.span().end]).collect();
    format!("{{{}}}", members.join(","))
}
