//! What recipes and pages need of a query: its steps, and running it on many nodes. No public API.

use std::sync::Arc;

use jsonfit_core::Node;

use crate::cost::Meter;
use crate::parse::parse_filter;
use crate::select::{Memory, Run};
pub use crate::slice::Sliced;
use crate::syntax::{Operand, Path, Segment, Selector, Test};
use crate::{Error, Query};

/// One segment of a path.
pub enum Step<'q> {
    Name(&'q str),
    Index(usize),
    Each,
    Descendant(&'q str),
    /// A filter, a slice, a union or an index from the end.
    Other,
}

pub fn steps(query: &Query) -> impl Iterator<Item = Step<'_>> {
    steps_of(&query.tree.segments, &query.tree.names)
}

fn steps_of<'q>(segments: &'q [Segment], names: &'q [String]) -> impl Iterator<Item = Step<'q>> {
    segments.iter().map(|segment| match (segment.is_descendant, &segment.selectors[..]) {
        (false, &[Selector::Name(name)]) => Step::Name(&names[name]),
        (false, &[Selector::Index(index @ 0..)]) => Step::Index(index as usize),
        (false, [Selector::Wildcard]) => Step::Each,
        (true, &[Selector::Name(name)]) => Step::Descendant(&names[name]),
        _ => Step::Other,
    })
}

/// A path that a filter follows from the node that it tests.
pub struct Input<'q> {
    pub steps: Vec<Step<'q>>,
    /// Whether its value matters, and not only that it has one.
    pub is_compared: bool,
}

/// A test of one node: a filter's expression, or a forgiving path that must have a match.
#[derive(Clone, Debug)]
pub struct Filter {
    query: Arc<Query>,
    is_path: bool,
}

impl Filter {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (query, is_path) = match Query::forgiving(text) {
            Ok(path) if !text.is_empty() => (path, true),
            _ => (Query { text: text.to_owned(), tree: parse_filter(text)? }, false),
        };
        Ok(Filter { query: Arc::new(query), is_path })
    }

    /// Two nodes that are alike in all of these get the same verdict.
    pub fn inputs(&self) -> Vec<Input<'_>> {
        let mut paths = Vec::new();
        match self.test() {
            Some(test) => paths_of(test, &mut paths),
            None => paths.push((&self.query.tree.segments[..], false)),
        }
        let input = |(segments, is_compared)| Input {
            steps: steps_of(segments, &self.query.tree.names).collect(),
            is_compared,
        };
        paths.into_iter().map(input).collect()
    }

    fn test(&self) -> Option<&Test> {
        match self.query.tree.segments.first()?.selectors.first()? {
            Selector::Filter(test) if !self.is_path => Some(test),
            _ => None,
        }
    }

    /// How much it asks: one for each name that it has, and two for each comparison.
    /// Of alternatives, it is the one that asks least.
    pub fn demands(&self) -> usize {
        fn demands(test: &Test) -> usize {
            match test {
                Test::Any(tests) => tests.iter().map(demands).min().unwrap_or(0),
                Test::All(tests) => tests.iter().map(demands).sum(),
                Test::Not(_) => 0,
                Test::Exists(path) => path_demands(&path.segments),
                Test::Compare(..) | Test::Matches(..) => 3,
            }
        }
        fn path_demands(segments: &[Segment]) -> usize {
            let selector = |selector: &Selector| match selector {
                Selector::Name(_) => 1,
                Selector::Filter(test) => demands(test),
                _ => 0,
            };
            segments.iter().filter_map(|it| it.selectors.iter().map(selector).min()).sum()
        }
        path_demands(&self.query.tree.segments)
    }
}

/// A path from `$` is left out: it gives the same for every node.
fn paths_of<'q>(test: &'q Test, paths: &mut Vec<(&'q [Segment], bool)>) {
    let relative = |path: &'q Path, is_compared| {
        path.absolute.is_none().then_some((&path.segments[..], is_compared))
    };
    match test {
        Test::Any(tests) | Test::All(tests) => tests.iter().for_each(|test| paths_of(test, paths)),
        Test::Not(test) => paths_of(test, paths),
        Test::Exists(path) => paths.extend(relative(path, false)),
        Test::Compare(operands, _) | Test::Matches(operands, _) => {
            for mut operand in operands.iter() {
                while let Operand::Length(inner) = operand {
                    operand = inner;
                }
                if let Operand::Value(path) | Operand::Count(path) = operand {
                    paths.extend(relative(path, true));
                }
            }
        }
    }
}

/// One query, run from many nodes of a document within one limit on its cost. Once it is past
/// that limit, it matches nothing.
pub struct Selection<'d> {
    query: Arc<Query>,
    is_path: bool,
    root: Node<'d>,
    meter: Meter,
    /// It is away only while the query runs.
    memory: Option<Memory<'d>>,
}

impl<'d> Selection<'d> {
    /// In a filter, `$` is `root`.
    pub fn new(query: Arc<Query>, root: Node<'d>) -> Self {
        let meter = Meter::new(root.document());
        let memory = Run::new(&query, root, &meter).suspend();
        Selection { query, is_path: true, root, meter, memory: Some(memory) }
    }

    pub fn of(filter: &Filter, root: Node<'d>) -> Self {
        Selection { is_path: filter.is_path, ..Selection::new(filter.query.clone(), root) }
    }

    pub fn select(&mut self, from: Node<'d>) -> Vec<Node<'d>> {
        self.run(|run| run.select(&run.query.tree.segments, from))
    }

    pub fn holds(&mut self, node: Node<'d>) -> bool {
        let is_path = self.is_path;
        self.run(|run| {
            let segments = &run.query.tree.segments;
            match segments.first().and_then(|segment| segment.selectors.first()) {
                Some(Selector::Filter(test)) if !is_path => run.holds(test, node),
                _ => Ok(run.find(segments, node)?.is_some()),
            }
        })
    }

    fn run<T: Default>(&mut self, work: impl FnOnce(&mut Run<'_, 'd>) -> Result<T, Error>) -> T {
        let memory = self.memory.take().unwrap_or_default();
        let mut run = Run::resume(&self.query, self.root, &self.meter, memory);
        let outcome = work(&mut run);
        self.memory = Some(run.suspend());
        outcome.unwrap_or_default()
    }
}
