//! A tool's result under the option `view`: all its text within the budget, whatever its format.

use std::collections::{BTreeMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use jsonfit::core::{Kind, Node, NodeId, quoted};
use jsonfit::redact::REDACTED;
use jsonfit::{Error, Fitter, Format, Options, Part};
use serde_json::Value;

use super::listing::removals;
use super::passage::{self, Passage};
use super::reply::{Block, Treatment, audience, shared_annotations};
use super::share::Budget;
use crate::line::{self, Edit, text_at};

const STRUCTURED: &str = "structuredContent";

/// The blocks for one audience, which become one view.
#[derive(Default)]
struct Group<'b, 'd> {
    blocks: Vec<&'b Block<'d>>,
    /// Each part's name and text.
    parts: Vec<(String, String)>,
}

impl Treatment<'_> {
    /// The edits that redact `result`, and put a view in the place of its text if that is over the
    /// budget. `structuredContent` then goes into the view, and a host falls back on that.
    ///
    /// `None` if the options refuse the text.
    pub(super) fn viewed(
        &self,
        result: Node<'_>,
        structured: Option<Node<'_>>,
        budget: &Budget,
        done: &mut HashSet<NodeId>,
    ) -> Option<Vec<Edit>> {
        let blocks = self.blocks(result, |text| self.in_any_format(text, &budget.fitter));
        let structured = structured.map(|node| (node, self.value(node)));
        done.extend(blocks.iter().map(|block| block.text.id()));
        done.extend(structured.iter().map(|(node, _)| node.id()));
        let passages = blocks.iter().map(|block| &block.passage);
        let passages =
            Vec::from_iter(passages.chain(structured.iter().map(|(_, passage)| passage)));
        if !budget.fitter.options().reshapes() && budget.holds(passages.iter().copied()) {
            return Some(passages.into_iter().filter_map(Passage::edit).collect());
        }

        let mut by_audience = BTreeMap::<_, Group<'_, '_>>::new();
        for block in &blocks {
            by_audience.entry(audience(block.node)).or_default().blocks.push(block);
        }
        for group in by_audience.values_mut() {
            group.parts = self.parts(&group.blocks, budget.most_documents());
        }
        let for_model = by_audience.iter().filter(|(audience, _)| {
            audience.as_ref().is_none_or(|audience| audience.contains("\"assistant\""))
        });
        let read = Vec::from_iter(for_model.flat_map(|(_, group)| group.blocks.iter().copied()));
        if let Some(rest) = structured.as_ref().and_then(|(node, it)| beyond(&read, *node, it)) {
            by_audience.entry(None).or_default().parts.push((STRUCTURED.to_owned(), rest));
        }
        let groups = Vec::from_iter(by_audience.into_values());
        let views = views(&groups, budget)?;

        let mut edits = Vec::new();
        let has_content = result.get("content").is_some_and(|it| it.kind() == Kind::Array);
        if structured.is_some() && (has_content || groups.is_empty()) {
            edits.extend(removals(result, STRUCTURED));
        }
        for (group, view) in groups.iter().zip(views) {
            if let Some(guard) = self.proxy.guard() {
                guard.note_output(&view);
            }
            edits.extend(group.edits(result, view.trim_end()));
            if group.blocks.len() > 1 {
                done.extend(group.blocks.iter().map(|block| block.node.id()));
            }
        }
        Some(edits)
    }

    /// A text, redacted by the structure of its format too. That would mask a tool's handles, so a
    /// tool with any gets only the rules for JSON and text.
    fn in_any_format(&self, node: Node<'_>, fitter: &Fitter) -> Option<Passage> {
        let original = node.as_str()?;
        let any = fitter.with(&Options::new().input(Format::Auto)).ok();
        let redacted = any.filter(|_| self.masker.handles.is_empty());
        let redacted = redacted.and_then(|any| any.redact(&*original).ok());
        let redacted = redacted.unwrap_or_else(|| passage::redact(&original, self.masker));
        if redacted != original && redacted.contains(REDACTED) {
            self.note_masks(&redacted);
        }
        Some(Passage::whole(node, &original, redacted))
    }

    /// A part for each block. More documents than could be told apart are one array, as when an
    /// SDK gives each item of a list its own block.
    fn parts(&self, blocks: &[&Block<'_>], most_documents: usize) -> Vec<(String, String)> {
        let mut items = vec![None; blocks.len()];
        if blocks.len() > most_documents {
            let item =
                |it: &&Block<'_>| self.item(it).filter(|_| it.passage.duplicates().is_none());
            items = blocks.iter().map(item).collect();
        }
        let others = blocks.iter().zip(&items).enumerate().filter(|(_, (_, item))| item.is_none());
        let part = |(index, (block, _)): (usize, (&&Block<'_>, _))| {
            let uri = text_at(block.node, &["resource", "uri"]).map(|uri| self.address(&uri));
            (uri.unwrap_or_else(|| format!("block {}", index + 1)), block.passage.joined())
        };
        let mut parts = Vec::from_iter(others.map(part));
        let items = Vec::from_iter(items.into_iter().flatten());
        if !items.is_empty() {
            parts.push((format!("{} blocks", items.len()), format!("[{}]", items.join(","))));
        }
        parts
    }
}

fn views(groups: &[Group<'_, '_>], budget: &Budget) -> Option<Vec<String>> {
    let whole = |group: &Group<'_, '_>| String::from_iter(group.parts.iter().map(|it| &*it.1));
    let view = |index: usize, share| {
        // The parts have been redacted.
        let fitter = budget.fitter_for(share, Options::new().no_redact(true))?;
        let parts = groups[index].parts.iter().map(|(name, text)| Part::new(name, text));
        Ok::<_, Error>(fitter.view_parts(parts)?.text)
    };
    let wholes = Vec::from_iter(groups.iter().map(whole));
    // Even a bug in fitting must not leave the call unanswered.
    let views = catch_unwind(AssertUnwindSafe(|| budget.most.share(&wholes, view))).ok()?;
    views.inspect_err(|error| tracing::warn!(%error, "not viewed")).ok()
}

impl Group<'_, '_> {
    /// The edits that put `view` where the first block is, and drop the others.
    fn edits(&self, result: Node<'_>, view: &str) -> Vec<Edit> {
        let [first, later @ ..] = &self.blocks[..] else {
            return Vec::from_iter(line::block_added(result, &line::text_block(view, None)));
        };
        if later.is_empty() {
            return vec![(first.text.span().range(), quoted(view))];
        }
        let block = line::text_block(view, shared_annotations(&self.blocks).as_deref());
        let dropped = later.iter().map(|block| (block.after..block.node.span().end, String::new()));
        [(first.node.span().range(), block)].into_iter().chain(dropped).collect()
    }
}

/// What `structuredContent` says that the blocks do not. SDKs repeat a block in it, whole or as a
/// member: a file's text, a document, or a list with a block for each item.
fn beyond(blocks: &[&Block<'_>], structured: Node<'_>, redacted: &Passage) -> Option<String> {
    let texts = Vec::from_iter(blocks.iter().filter_map(|block| block.text.as_str()));
    let values = Vec::from_iter(texts.iter().map(|text| line::value(text).ok()));
    let is_block = |index: usize, value: &Value| {
        value.as_str() == Some(&texts[index]) || values[index].as_ref() == Some(value)
    };
    let is_copy = |node: Node<'_>| {
        line::value(node.spelling()).is_ok_and(|value| {
            let items = value.as_array().filter(|it| it.len() == texts.len() && !it.is_empty());
            (0..texts.len()).any(|index| is_block(index, &value))
                || items.is_some_and(|it| it.iter().enumerate().all(|(at, it)| is_block(at, it)))
        })
    };
    if is_copy(structured) {
        return None;
    }
    // The two copies may have been masked differently, so the originals are compared.
    let is_object = structured.kind() == Kind::Object;
    let copies = Vec::from_iter(structured.children().map(|it| is_object && is_copy(it)));
    let json = redacted.joined();
    let Some(read) = line::read(json.as_bytes()).filter(|_| copies.contains(&true)) else {
        return Some(json);
    };
    let others = read.root().children().zip(copies).filter(|(_, is_copy)| !is_copy);
    let member =
        |(it, _): (Node<'_>, _)| Some(format!("\"{}\":{}", it.key()?.escaped(), it.spelling()));
    let others = Vec::from_iter(others.filter_map(member));
    (!others.is_empty()).then(|| format!("{{{}}}", others.join(",")))
}
