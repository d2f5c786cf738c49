//! The probe's documents as a proptest strategy.

use proptest::prelude::RngExt;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::Probe;
use crate::shrink::Shrinker;

#[derive(Debug)]
pub(crate) struct Documents {
    pub(crate) probe: Probe,
    /// Never empty.
    pub(crate) edges: Vec<String>,
}

impl Strategy for Documents {
    type Tree = Tree;
    type Value = String;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let rng = runner.rng();
        let random = if rng.random() { self.probe.random(rng) } else { None };
        let edge = || self.edges[rng.random_range(0..self.edges.len())].clone();
        let shrinker = Shrinker::new(self.probe.reader(), random.unwrap_or_else(edge));
        Ok(Tree { shrinker, proposal: None })
    }
}

pub(crate) struct Tree {
    shrinker: Shrinker,
    proposal: Option<String>,
}

impl ValueTree for Tree {
    type Value = String;

    fn current(&self) -> String {
        self.proposal.as_deref().unwrap_or(self.shrinker.best()).to_owned()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.proposal.take() {
            self.shrinker.accept(failed);
        }
        self.proposal = self.shrinker.propose();
        self.proposal.is_some()
    }

    fn complicate(&mut self) -> bool {
        let passed = self.proposal.take().is_some();
        if passed {
            self.proposal = self.shrinker.propose();
        }
        passed
    }
}
