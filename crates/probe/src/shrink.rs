//! Proposes ever smaller documents, each in the dialect and within the bounds.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use jsonfit_core::{Document, Node, Reader};

/// The most documents proposed for one counterexample. Each may cost a run of a program.
const ATTEMPTS: usize = 400;

/// In a large document only this many nodes at either end, and this many places in each, are tried.
const REACH: usize = 24;

/// Replaces a span with a shorter text.
struct Step {
    span: Range<usize>,
    with: With,
}

enum With {
    Text(&'static str),
    Span(Range<usize>),
    Minified,
}

pub(crate) struct Shrinker {
    reader: Reader,
    best: String,
    /// What has not been tried on `best`, the most promising last.
    steps: Vec<Step>,
    hasher: RandomState,
    proposed: HashSet<u64>,
}

impl Shrinker {
    pub(crate) fn new(reader: Reader, document: String) -> Self {
        let (hasher, proposed) = Default::default();
        let mut shrinker =
            Shrinker { reader, best: String::new(), steps: Vec::new(), hasher, proposed };
        shrinker.accept(document);
        shrinker
    }

    /// The smallest document known to fail.
    pub(crate) fn best(&self) -> &str {
        &self.best
    }

    /// Goes on from a document that fails too.
    pub(crate) fn accept(&mut self, document: String) {
        self.steps = self.reader.read(document.as_bytes()).map_or(Vec::new(), |read| steps(&read));
        self.best = document;
    }

    pub(crate) fn propose(&mut self) -> Option<String> {
        while self.proposed.len() < ATTEMPTS {
            let step = self.steps.pop()?;
            let document = self.apply(step)?;
            if document.len() < self.best.len()
                && self.reader.read(document.as_bytes()).is_ok()
                && self.proposed.insert(self.hasher.hash_one(&document))
            {
                return Some(document);
            }
        }
        None
    }

    fn apply(&self, Step { span, with }: Step) -> Option<String> {
        // Spans do not count a byte-order mark.
        let source = self.best.trim_start_matches('\u{FEFF}');
        let mark = &self.best[..self.best.len() - source.len()];
        let text = match with {
            With::Text(text) => text,
            With::Span(inner) => &source[inner],
            With::Minified => {
                return Some(self.reader.read(source.as_bytes()).ok()?.root().minified());
            }
        };
        Some([mark, &source[..span.start], text, &source[span.end..]].concat())
    }
}

fn steps(document: &Document<'_>) -> Vec<Step> {
    let root = document.root();
    let mut steps = vec![Step { span: root.span().range(), with: With::Minified }];
    let nodes: Vec<_> = document.nodes().take(root.size()).collect();
    // Nodes half-way along, a quarter of the way, and so on: this halves deep nesting.
    steps.extend(halves(nodes.len() - 1).map(|index| replace(root, nodes[index])));
    for &node in ends(&nodes) {
        let children: Vec<_> = node.children_as_spelled().collect();
        steps.extend(ends(&children).map(|&child| replace(node, child)));
        steps.push(Step { span: node.span().range(), with: With::Text("0") });
        remove_children(node, &children, &mut steps);
        let keys: Vec<_> = node.key_spans().map(|(key, _)| key.range()).collect();
        for key in ends(&keys) {
            remove_characters(document.source(), key.clone(), &mut steps);
        }
        if !node.is_container() {
            remove_characters(document.source(), node.span().range(), &mut steps);
        }
    }
    steps.reverse();
    steps
}

fn replace(outer: Node<'_>, inner: Node<'_>) -> Step {
    Step { span: outer.span().range(), with: With::Span(inner.span().range()) }
}

fn remove_children(parent: Node<'_>, children: &[Node<'_>], steps: &mut Vec<Step>) {
    let mut starts: Vec<_> = parent.key_spans().map(|(key, _)| key.start).collect();
    if starts.is_empty() {
        starts.extend(children.iter().map(|child| child.span().start));
    }
    // A run goes with the comma after it, or at the end with the one before it.
    steps.extend(runs(children.len()).map(|run| {
        let end = children[run.end - 1].span().end;
        let span = match (starts.get(run.end), run.start.checked_sub(1)) {
            (Some(&next), _) => starts[run.start]..next,
            (None, Some(before)) => children[before].span().end..end,
            (None, None) => starts[0]..end,
        };
        Step { span, with: With::Text("") }
    }));
}

/// Removes escapes whole, and leaves a string its quotes.
fn remove_characters(source: &str, span: Range<usize>, steps: &mut Vec<Step>) {
    let quote = usize::from(source[span.clone()].starts_with('"'));
    let end = span.end - quote;
    let edges = std::iter::successors(Some(span.start + quote), |&at| {
        let length = match source.as_bytes()[at..end] {
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => source[at..end].chars().next()?.len_utf8(),
        };
        Some(at + length)
    });
    let edges: Vec<_> = edges.collect();
    let spans = runs(edges.len() - 1).map(|run| edges[run.start]..edges[run.end]);
    steps.extend(spans.map(|span| Step { span, with: With::Text("") }));
}

/// Runs of `count` things, from the back: all of them, the halves, the quarters, and so on.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    halves(count).flat_map(move |size| {
        let ends = (size..=count).rev().step_by(size).take(if size == 1 { REACH } else { 2 });
        ends.map(move |end| end - size..end)
    })
}

fn halves(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count), |size| Some(size / 2)).take_while(|&size| size > 0)
}

fn ends<T>(all: &[T]) -> impl Iterator<Item = &T> {
    let (front, rest) = all.split_at(all.len().min(REACH));
    front.iter().chain(&rest[rest.len().saturating_sub(REACH)..])
}
