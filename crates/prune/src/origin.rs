//! Where the items of an answer stand in the document that was asked.

use std::sync::Arc;

use jsonfit_core::{Document, KeyId, Lineage, Node, NodeId};
use jsonfit_recipe::internal::Segment;

/// Lets a view of an answer, which is an array, keep the source's paths and indexes. Its ref is
/// then the source's.
#[derive(Clone)]
pub struct Origin {
    /// The path, with wildcards, of the answer's items in the source.
    pub(crate) pattern: Vec<Segment>,
    /// For each item in turn, what fills each wildcard.
    fills: Arc<[Segment]>,
    /// Whether the pattern has matches that the answer lacks.
    pub(crate) is_partial: bool,
    /// The arguments that ask the question again, as the hint's front end spells them.
    pub(crate) question: String,
}

/// One step from a container to a child.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Key(KeyId),
    Index(usize),
}

impl Origin {
    /// For an answer with these items of `source`, unless they are at different depths.
    pub fn of(source: &Document<'_>, items: &[NodeId], question: String) -> Option<Self> {
        let first = source.node(*items.first()?);
        let lineage = Lineage::of(source);
        let model = steps_to(&lineage, first);
        let mut varies = vec![false; model.len()];
        for &item in items {
            let steps = steps_to(&lineage, source.node(item));
            if steps.len() != model.len() {
                return None;
            }
            (0..model.len()).for_each(|at| varies[at] |= steps[at] != model[at]);
        }
        if !varies.contains(&true) {
            *varies.last_mut()? = true;
        }
        let segment = |step| match step {
            Step::Key(key) => Segment::Name(source.key(key).name().into_owned()),
            Step::Index(index) => Segment::Index(index),
        };
        let fills = items.iter().flat_map(|&item| {
            let steps = steps_to(&lineage, source.node(item)).into_iter().zip(&varies);
            steps.filter(|&(_, &varies)| varies).map(|(step, _)| segment(step))
        });
        let general = |(&step, &varies)| if varies { Segment::Each } else { segment(step) };
        let pattern: Vec<_> = model.iter().zip(&varies).map(general).collect();
        let is_partial = matches(source.root(), &pattern) != items.len();
        Some(Origin { pattern, fills: fills.collect(), is_partial, question })
    }

    /// A path or a pattern in the answer, as one in the source.
    pub(crate) fn place(&self, path: Vec<Segment>) -> Vec<Segment> {
        let (start, rest) = match path.first() {
            None | Some(Segment::Name(_)) => return path,
            Some(Segment::Index(index)) => (self.path_of(*index), &path[1..]),
            Some(Segment::Each) => (self.pattern.clone(), &path[1..]),
            Some(Segment::Descendant(_)) => (self.pattern.clone(), &path[..]),
        };
        [&start, rest].concat()
    }

    fn path_of(&self, item: usize) -> Vec<Segment> {
        let wildcards = self.pattern.iter().filter(|&it| *it == Segment::Each).count();
        let mut fills = self.fills.iter().skip(item * wildcards);
        let filled = |segment| if segment == &Segment::Each { fills.next() } else { Some(segment) };
        self.pattern.iter().filter_map(filled).cloned().collect()
    }
}

fn steps_to<'d>(lineage: &Lineage<'d>, node: Node<'d>) -> Vec<Step> {
    let chain = std::iter::successors(Some(node), |&inner| lineage.parent(inner));
    let step = |node: Node<'d>| match node.key() {
        Some(key) => Some(Step::Key(key.id())),
        None => lineage.position(node).map(Step::Index),
    };
    let mut steps: Vec<_> = chain.filter_map(step).collect();
    steps.reverse();
    steps
}

fn matches(from: Node<'_>, pattern: &[Segment]) -> usize {
    match pattern {
        [] => 1,
        [Segment::Each, rest @ ..] => {
            from.held().unwrap_or(from).children().map(|child| matches(child, rest)).sum()
        }
        [_, rest @ ..] => {
            crate::path::follow(from, &pattern[..1]).map_or(0, |child| matches(child, rest))
        }
    }
}
