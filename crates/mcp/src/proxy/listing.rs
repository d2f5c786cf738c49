//! The tool list: what the proxy learns from it, and how it edits a page.

use std::collections::{HashMap, HashSet};

use jsonfit::core::{Kind, Node, quoted};

use crate::line::{Edit, at, items, text_at};
use crate::tools::{self, GET};

/// The name of the proxy's tool where the server has a `json_get` too.
const SECOND_NAME: &str = "jsonfit_get";
/// Put before a tool of the server's that turns up on a later page with the name of the proxy's.
const SERVERS: &str = "server_";

/// Who reads a tool's results, by what it declares for MCP Apps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Readers {
    #[default]
    Model,
    ModelAndPage,
    Page,
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    /// The server's names on the first page, which keep their meaning.
    taken: HashSet<String>,
    /// The server's own name for each tool that the client knows by another.
    renamed: HashMap<String, String>,
    readers: HashMap<String, Readers>,
}

impl Listing {
    /// Takes `outputSchema` from the tools whose results may change, since clients enforce it.
    /// Adds the proxy's tool to the first page, since some clients read no other.
    pub(super) fn edit(
        &mut self,
        page: Node<'_>,
        is_first: bool,
        may_change: impl Fn(&str) -> bool,
    ) -> Vec<Edit> {
        let Some(list) = page.get("tools").filter(|list| list.kind() == Kind::Array) else {
            return Vec::new();
        };
        let mut edits = Vec::new();
        for tool in list.children() {
            let name = text_at(tool, &["name"]).unwrap_or_default();
            if may_change(&name) {
                edits.extend(removals(tool, "outputSchema"));
            }
            if is_first {
                self.taken.insert(name.clone());
            } else if name == self.getter() {
                let alias = [SERVERS, &name].concat();
                edits.extend(tool.get("name").map(|node| (node.span().range(), quoted(&alias))));
                self.renamed.insert(alias, name.clone());
            }
            self.readers.insert(name, readers(tool));
        }
        if is_first {
            let getter = tools::get::definition(&self.getter());
            let getter = serde_json::to_string(&getter).expect("a definition is plain JSON");
            edits.push(match list.children_as_spelled().last() {
                Some(last) => (last.span().end..last.span().end, format!(",{getter}")),
                None => (list.span().range(), format!("[{getter}]")),
            });
        }
        edits
    }

    /// The name of the proxy's own tool: the first that the server does not use.
    pub(super) fn getter(&self) -> String {
        let mut name = if self.taken.contains(GET) { SECOND_NAME } else { GET }.to_owned();
        while self.taken.contains(&name) {
            name.push('_');
        }
        name
    }

    /// The server's name for a tool, if the client was shown another.
    pub(super) fn real_name(&self, shown: &str) -> Option<String> {
        self.renamed.get(shown).cloned()
    }

    pub(super) fn readers(&self, tool: &str) -> Readers {
        self.readers.get(tool).copied().unwrap_or_default()
    }
}

fn readers(tool: Node<'_>) -> Readers {
    let ui = at(tool, &["_meta", "ui"]);
    let callers = ui.map(|ui| items(ui, "visibility")).unwrap_or_default();
    let may_call = |who| callers.iter().any(|caller| caller.escaped() == Some(who));
    // The flat key is the older spelling.
    let page = ui.and_then(|ui| ui.get("resourceUri")).or(at(tool, &["_meta", "ui/resourceUri"]));
    if may_call("app") && !may_call("model") {
        Readers::Page
    } else if page.is_some_and(|page| page.kind() == Kind::String) {
        Readers::ModelAndPage
    } else {
        Readers::Model
    }
}

/// The edits that take the member `name` out of an object, each with one comma.
pub(super) fn removals(object: Node<'_>, name: &str) -> Vec<Edit> {
    let members: Vec<_> = object.key_spans().collect();
    let mut follows_kept = false;
    let mut edits = Vec::new();
    for (index, (key, value)) in members.iter().enumerate() {
        let end = value.span().end;
        if value.key().is_none_or(|key| key.escaped() != name) {
            follows_kept = true;
        } else if follows_kept {
            edits.push((members[index - 1].1.span().end..end, String::new()));
        } else {
            let next = members.get(index + 1).map_or(end, |(next, _)| next.start);
            edits.push((key.start..next, String::new()));
        }
    }
    edits
}
