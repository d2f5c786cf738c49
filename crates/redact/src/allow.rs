//! Paths that a user exempts from redaction.

use std::collections::BTreeSet;
use std::str::FromStr;

use jsonfit_core::{Document, Kind, Node, NodeId};

use crate::error::Error;

/// A JSONPath of names, indexes, wildcards and descents.
#[derive(Clone, Debug)]
pub(crate) struct AllowedPath(Vec<Step>);

#[derive(Clone, Debug)]
struct Step {
    at_any_depth: bool,
    selector: Selector,
}

#[derive(Clone, Debug)]
enum Selector {
    Name(String),
    Index(usize),
    Wildcard,
}

impl AllowedPath {
    /// The matches. A child step goes on into JSON held in a string; `..` does not.
    pub(crate) fn select(&self, document: &Document<'_>) -> BTreeSet<NodeId> {
        let root = BTreeSet::from([document.root().id()]);
        self.0.iter().fold(root, |nodes, step| step.take(nodes.iter().map(|&id| document.node(id))))
    }
}

impl Step {
    fn take<'d>(&self, nodes: impl Iterator<Item = Node<'d>>) -> BTreeSet<NodeId> {
        let mut matches = BTreeSet::new();
        let mut searched: Option<Node<'d>> = None;
        for node in nodes {
            if !self.at_any_depth {
                matches.extend(self.selector.children(node.held().unwrap_or(node)));
            } else if !searched.is_some_and(|outer| outer.contains(node.id())) {
                matches.extend(node.subtree().flat_map(|inner| self.selector.children(inner)));
                searched = Some(node);
            }
        }
        matches
    }
}

impl Selector {
    fn children(&self, parent: Node<'_>) -> impl Iterator<Item = NodeId> {
        let selects = move |(position, child): &(usize, Node<'_>)| match self {
            Selector::Name(name) => child.key().is_some_and(|key| key.name() == **name),
            Selector::Index(index) => parent.kind() == Kind::Array && index == position,
            Selector::Wildcard => true,
        };
        parent.children().enumerate().filter(selects).map(|(_, child)| child.id())
    }
}

impl FromStr for AllowedPath {
    type Err = Error;

    fn from_str(path: &str) -> Result<Self, Error> {
        let refuse =
            |rest: &str| Error::Path { path: path.to_owned(), offset: path.len() - rest.len() };
        let mut rest = path.strip_prefix('$').ok_or_else(|| refuse(path))?;
        let mut steps = Vec::new();
        while !rest.is_empty() {
            let (step, after) = step(rest).ok_or_else(|| refuse(rest))?;
            steps.push(step);
            rest = after;
        }
        Ok(AllowedPath(steps))
    }
}

fn step(text: &str) -> Option<(Step, &str)> {
    let descent = text.strip_prefix("..");
    let (selector, rest) = match descent.unwrap_or(text).strip_prefix('[') {
        Some(inside) => bracketed(inside)?,
        None => dotted(descent.or(text.strip_prefix('.'))?)?,
    };
    Some((Step { at_any_depth: descent.is_some(), selector }, rest))
}

fn dotted(text: &str) -> Option<(Selector, &str)> {
    match text.split_at(text.find(['.', '[', ']']).unwrap_or(text.len())) {
        ("", _) => None,
        ("*", rest) => Some((Selector::Wildcard, rest)),
        (name, rest) => Some((Selector::Name(name.to_owned()), rest)),
    }
}

fn bracketed(text: &str) -> Option<(Selector, &str)> {
    if let Some(quote) = text.chars().next().filter(|c| matches!(c, '\'' | '"')) {
        let (name, rest) = quoted(&text[1..], quote)?;
        return Some((Selector::Name(name), rest.strip_prefix(']')?));
    }
    match text.split_once(']')? {
        ("*", rest) => Some((Selector::Wildcard, rest)),
        (index, rest) => Some((Selector::Index(index.parse().ok()?), rest)),
    }
}

/// Respells the name as a JSON string, so that the reader decodes its escapes.
fn quoted(text: &str, quote: char) -> Option<(String, &str)> {
    let mut json = String::from('"');
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            c if c == quote => break,
            '"' => json.push_str("\\\""),
            '\\' => match chars.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            c => json.push(c),
        }
    }
    json.push('"');
    let name = Document::parse(&json).ok()?.root().as_str()?.into_owned();
    Some((name, chars.as_str()))
}
