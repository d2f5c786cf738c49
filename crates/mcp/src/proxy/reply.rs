//! Gives the edits for a message of the server's: a tool's result is redacted and fitted, and all
//! else is redacted.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jsonfit::core::{Kind, Node, NodeId, quoted};

use super::Proxy;
use super::call::Call;
use super::listing::Readers;
use super::masker::Masker;
use super::passage::Passage;
use super::share::Budget;
use crate::line::{Edit, at, block_added, items, text_at, text_block};

pub(super) struct Treatment<'a> {
    pub(super) proxy: &'a Proxy,
    pub(super) masker: Masker<'a>,
    pub(super) shows_pages: bool,
    /// The call whose outcome the message may hold.
    pub(super) call: Option<&'a Call>,
}

/// A text block or an embedded text resource.
pub(super) struct Block<'d> {
    pub(super) node: Node<'d>,
    pub(super) text: Node<'d>,
    /// Where the block before it ends.
    pub(super) after: usize,
    pub(super) passage: Passage,
}

/// A result within its budget.
struct Fit<'d> {
    passages: Vec<Passage>,
    /// The blocks that went into arrays.
    gathered: Vec<Node<'d>>,
    /// The edits that drop all but the first block of each array.
    removals: Vec<Edit>,
}

/// The tool's result in a message, which a task holds one level further down.
pub(super) fn tool_result(message: Node<'_>) -> Option<Node<'_>> {
    let body = message.get("result").or_else(|| message.get("params"))?;
    let result = body.get("taskId").and(body.get("result")).unwrap_or(body);
    result.get("content").or(result.get("structuredContent")).and(Some(result))
}

/// Whether an address is that of an app's page.
pub(super) fn is_page(uri: &str) -> bool {
    uri.starts_with("ui://")
}

impl Treatment<'_> {
    pub(super) fn message(&self, message: Node<'_>) -> Vec<Edit> {
        let mut done = HashSet::new();
        let outcome = self.call.zip(tool_result(message));
        let fitted = outcome.map(|(call, result)| self.result(result, call, &mut done));
        fitted.into_iter().flatten().chain(self.members(message, &done)).collect()
    }

    /// Treats the parts of a result that the model reads, and notes them as `done`.
    fn result(&self, result: Node<'_>, call: &Call, done: &mut HashSet<NodeId>) -> Vec<Edit> {
        // An app's page draws from `structuredContent`, or where there is none from the text.
        let structured = match (call.readers, result.get("structuredContent")) {
            (Readers::Page, _) | (Readers::ModelAndPage, None) => return Vec::new(),
            (Readers::ModelAndPage, Some(_)) => None,
            (Readers::Model, structured) => structured,
        };
        let budget = self.proxy.budget(call);
        if let Some(budget) = budget.as_ref().filter(|budget| budget.fitter.options().is_view())
            && let Some(edits) = self.viewed(result, structured, budget, done)
        {
            return edits;
        }
        let blocks = self.blocks(result, |text| self.text(text));
        done.extend(blocks.iter().map(|block| block.text).chain(structured).map(Node::id));
        let structured = structured.map(|node| {
            let mut passage = self.value(node);
            if mirrors_prose(node, &blocks) {
                passage.leave_whole();
            }
            passage
        });
        let passages: Vec<_> =
            blocks.iter().map(|block| &block.passage).chain(&structured).collect();
        let budget = budget.filter(|budget| budget.applies_to(&passages));
        let has_content = result.get("content").is_some_and(|it| it.kind() == Kind::Array);
        let noted = passages.iter().filter(|_| budget.is_some() && has_content);
        let note =
            noted.filter(|passage| passage.has_json()).find_map(|passage| passage.duplicates());
        let note = note.map(|note| format!("jsonfit: {note}"));
        let budget =
            budget.map(|it| Budget { most: it.most.after(note.as_deref().unwrap_or("")), ..it });
        let Some(fit) = budget.and_then(|budget| self.fit(&budget, &blocks, structured.as_ref()))
        else {
            return passages.into_iter().filter_map(Passage::edit).collect();
        };
        if let Some(guard) = self.proxy.guard() {
            let pieces = fit.passages.iter().flat_map(|passage| &passage.pieces);
            pieces.filter(|piece| piece.is_fitted).for_each(|piece| guard.note_output(&piece.text));
        }
        done.extend(fit.gathered.into_iter().map(Node::id));
        let note = note.and_then(|note| block_added(result, &text_block(&note, None)));
        fit.passages.iter().filter_map(Passage::edit).chain(fit.removals).chain(note).collect()
    }

    pub(super) fn blocks<'d>(
        &self,
        result: Node<'d>,
        redacted: impl Fn(Node<'d>) -> Option<Passage>,
    ) -> Vec<Block<'d>> {
        let mut end = 0;
        let block = |node: Node<'d>| {
            let after = std::mem::replace(&mut end, node.span().end);
            let is_page = text_at(node, &["resource", "uri"]).is_some_and(|uri| is_page(&uri));
            let text = node.get("text").or_else(|| at(node, &["resource", "text"]));
            let text = text.filter(|_| !is_page)?;
            Some(Block { node, text, after, passage: redacted(text)? })
        };
        items(result, "content").into_iter().filter_map(block).collect()
    }

    /// Blocks keep their places unless they are too many to share the budget, as when an SDK gives
    /// each item of a list its own. Then those of each audience become one array.
    fn fit<'d>(
        &self,
        budget: &Budget,
        blocks: &[Block<'d>],
        structured: Option<&Passage>,
    ) -> Option<Fit<'d>> {
        let mut fit = Fit { passages: Vec::new(), gathered: Vec::new(), removals: Vec::new() };
        let documents: Vec<_> = blocks.iter().filter(|block| block.passage.is_document()).collect();
        if documents.len() <= budget.most_documents() {
            let passages = blocks.iter().map(|block| &block.passage).chain(structured);
            let passages = budget.fit(&passages.cloned().collect::<Vec<_>>())?;
            if documents.len() < 2 || budget.holds(&passages) {
                return Some(Fit { passages, ..fit });
            }
        }
        let others =
            blocks.iter().map(|block| &block.passage).filter(|passage| !passage.is_document());
        fit.passages.extend(others.chain(structured).cloned());
        let mut by_audience = BTreeMap::<_, Vec<_>>::new();
        for block in documents {
            by_audience.entry(audience(block.node)).or_default().push(block);
        }
        for alike in by_audience.into_values() {
            if let [only] = alike[..] {
                fit.passages.push(only.passage.clone());
                continue;
            }
            let items = alike.iter().map(|block| self.item(block)).collect::<Option<Vec<_>>>()?;
            let array = format!("[{}]", items.join(","));
            fit.passages.push(Passage::block(alike[0].node, array, shared_annotations(&alike)));
            fit.gathered.extend(alike.iter().map(|block| block.node));
            let later = alike[1..].iter().map(|block| block.after..block.node.span().end);
            fit.removals.extend(later.map(|range| (range, String::new())));
        }
        Some(Fit { passages: budget.fit(&fit.passages)?, ..fit })
    }

    /// A block as an item of a gathered array. A resource keeps its address.
    pub(super) fn item(&self, block: &Block<'_>) -> Option<String> {
        let json = block.passage.minified()?;
        Some(match text_at(block.node, &["resource", "uri"]) {
            Some(uri) => format!(r#"{{"uri":{},"json":{json}}}"#, quoted(&self.address(&uri))),
            None => json,
        })
    }

    pub(super) fn text(&self, node: Node<'_>) -> Option<Passage> {
        Passage::text(node, self.masker).map(|passage| self.noted(passage))
    }

    pub(super) fn value(&self, node: Node<'_>) -> Passage {
        self.noted(Passage::value(node, self.masker))
    }

    /// What the client is shown of a resource's address.
    pub(super) fn address(&self, real: &str) -> String {
        let masked = self.masker.text(real);
        if masked == real {
            return masked.into_owned();
        }
        self.note_masks(&masked);
        self.proxy.session().addresses.show(real, &masked)
    }

    pub(super) fn note_masks(&self, redacted: &str) {
        if let Some(guard) = self.proxy.guard() {
            guard.note_masks(redacted, self.call.map_or("", |call| &call.tool));
        }
    }

    fn noted(&self, passage: Passage) -> Passage {
        if passage.is_changed {
            self.note_masks(&passage.joined());
        }
        passage
    }
}

/// Whether `structuredContent` only wraps a block of prose, as SDKs do with a returned
/// string. Some hosts send the model nothing else, so it stays whole like the block.
fn mirrors_prose(structured: Node<'_>, blocks: &[Block<'_>]) -> bool {
    let is_wrapper = structured.kind() == Kind::Object && structured.size() == 2;
    let inner = if is_wrapper { structured.children().next() } else { Some(structured) };
    let Some(text) = inner.and_then(Node::as_str) else { return false };
    let mut prose = blocks.iter().filter(|block| block.passage.is_mostly_prose());
    prose.any(|block| block.text.as_str().is_some_and(|own| own == text))
}

/// Whom a block is for, if it says.
pub(super) fn audience(block: Node<'_>) -> Option<BTreeSet<&str>> {
    Some(at(block, &["annotations", "audience"])?.children().map(Node::spelling).collect())
}

/// The annotations that all of these blocks have, or at least their common audience.
pub(super) fn shared_annotations(blocks: &[&Block<'_>]) -> Option<String> {
    let of = |block: &Block<'_>| block.node.get("annotations").map(Node::minified);
    let first = of(blocks[0]);
    if blocks.iter().all(|block| of(block) == first) {
        return first;
    }
    let audience = at(blocks[0].node, &["annotations", "audience"])?;
    Some(format!(r#"{{"audience":{}}}"#, audience.minified()))
}
