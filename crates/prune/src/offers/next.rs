//! Chooses what the hint tells the reader to fetch.

use jsonfit_core::{Key, Kind, Node, Path};
use jsonfit_schema::{Count, Step};

use super::page;
use crate::Form;
use crate::plan::Next;
use crate::signals::{Failure, Severity, Signals};
use jsonfit_schema::internal::Outline;

/// A longer path stops at an ancestor, to keep the hint short.
const PATH_BYTES: usize = 64;

/// The best match for a question, else all that failed like the worst item, else the rest of the
/// largest collection, else the longest text.
pub(crate) fn next(signals: &Signals<'_>, form: Form, budget: usize) -> Next {
    let most = (budget / 20).clamp(24, PATH_BYTES);
    let path = |outline, node| path(outline, node, most);
    let (outline, root) = (signals.outline, signals.outline.document.root());
    if form == Form::Page && page::is_pageable(root) {
        return if root.kind() == Kind::Array {
            Next::Rest(root.id(), "$".to_owned())
        } else {
            Next::Characters
        };
    }
    let is_inner = |item: &Node<'_>| item.id() != root.id();
    if let Some(best) =
        signals.relevance.iter().flat_map(|relevance| relevance.within(0.0)).find(is_inner)
    {
        return Next::Path(path(outline, best).0);
    }
    if let Some(worst) = signals
        .failures
        .iter()
        .find(|failure| failure.severity >= Severity::Error && is_inner(&failure.item))
    {
        return Next::Path(
            filter(outline, worst)
                .filter(|filter| filter.len() <= most + 16)
                .unwrap_or_else(|| path(outline, worst.item).0),
        );
    }
    let largest = signals
        .structure
        .main_collections()
        .first()
        .and_then(|&items| outline.parent(outline.values(items).next()?));
    let longest = root
        .subtree()
        .take(256)
        .filter(|node| node.kind() == Kind::String)
        .max_by_key(|node| node.span().range().len());
    match longest
        .filter(|text| text.span().range().len() > 20 * root.size())
        .or(largest)
        .map(|node| (node, path(outline, node)))
    {
        Some((node, (path, true))) if node.kind() == Kind::Array => Next::Rest(node.id(), path),
        Some((_, (path, _))) => Next::Path(path),
        None => Next::Path("$".to_owned()),
    }
}

/// The path to `node` or to an ancestor, and whether it got all the way.
fn path<'d>(outline: &Outline<'d>, node: Node<'d>, most: usize) -> (String, bool) {
    let lineage: Vec<_> = outline.lineage(node).collect();
    let mut path = "$".to_owned();
    for pair in lineage.windows(2).rev() {
        let (child, parent) = (pair[0], pair[1]);
        let step = match child.key() {
            Some(key) => name(key),
            None if parent.is_container() => Some(format!("[{}]", outline.position(parent, child))),
            None => continue,
        };
        let is_empty = child.is_container() && child.size() == 1;
        match step.filter(|step| path.len() + step.len() <= most && !is_empty) {
            Some(step) => path.push_str(&step),
            None => return (path, false),
        }
    }
    (path, true)
}

/// A filter for the items that have the same signal, if there are several and it is easy to type.
fn filter<'d>(outline: &Outline<'d>, failure: &Failure<'d>) -> Option<String> {
    let (item, signal) = (failure.item, failure.signals[0]);
    let step = |node: Node<'d>| outline.field(node).step();
    let is_equal =
        |value: &Count| outline.document.node(value.first).spelling() == signal.spelling();
    let recurs =
        outline.field(signal).tally()?.iter().any(|value| is_equal(value) && value.count > 1);
    let is_plain = signal
        .spelling()
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"\" _-.".contains(&byte));
    let is_element = matches!(step(item), Step::Items | Step::Entries);
    if !(recurs && is_plain && is_element) || signal.is_non_finite() || signal.holder().is_some() {
        return None;
    }

    let member = |node: Node<'d>| name(node.key().filter(|_| step(node) != Step::Entries)?);
    let any = |node: Node<'d>| {
        if matches!(step(node), Step::Key(_)) { member(node) } else { Some("[*]".to_owned()) }
    };
    let inner = outline.lineage(signal).take_while(|node| node.id() != item.id()).map(member);
    let outer = outline.lineage(item).skip(1).take_while(|&node| step(node) != Step::Root).map(any);
    let joined = |steps: Option<Vec<String>>| Some(steps?.into_iter().rev().collect::<String>());
    Some(format!(
        "${}[?@{}=={}]",
        joined(outer.collect())?,
        joined(inner.collect())?,
        signal.spelling()
    ))
}

/// The step to a member, with no single quote in it, so that a shell takes it between two.
fn name(key: Key<'_>) -> Option<String> {
    let short = Path::root().name(&key.name()).as_str()[1..].to_owned();
    let step = if short.starts_with('.') {
        short
    } else {
        format!("[\"{}\"]", key.escaped().replace('\'', "\\u0027"))
    };
    (!key.has_lone_surrogate()).then_some(step)
}
