//! The settings of a probe, and its search for a counterexample.

use std::collections::HashSet;
use std::convert::Infallible;

use jsonfit_core::{Bounds, Dialect, Kind, Measure, Reader};
use proptest::strategy::Strategy;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::shrink::Shrinker;
use crate::strategy::Documents;
use crate::{Claim, Counterexample, Error, Failure, Program, Verdict, edges, random, shape};

/// Tries at a random document before tight bounds are taken to allow none.
const TRIES: usize = 20;

/// Shrinking stops after this many failures that each took the whole time limit.
const SLOW_FAILURES: usize = 3;

/// Makes documents in a dialect and within bounds, and tests claims on them.
///
/// By default it has the python dialect, no bounds, and 100 random documents from seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    dialect: Dialect,
    bounds: Bounds,
    seed: u64,
    cases: usize,
    rejects_outside: bool,
}

impl Default for Probe {
    fn default() -> Self {
        Probe {
            dialect: Dialect::Python,
            bounds: Bounds::default(),
            seed: 0,
            cases: 100,
            rejects_outside: false,
        }
    }
}

impl Probe {
    /// A probe with the default settings.
    pub fn new() -> Self {
        Probe::default()
    }

    /// Sets the dialect of the documents, and of what a program may print.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Sets the bounds. A [`Reader`]'s default limits do not apply.
    #[must_use]
    pub fn bounds(mut self, bounds: Bounds) -> Self {
        self.bounds = bounds;
        self
    }

    /// Sets the seed of the random documents.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets how many random documents follow the hazards and those at the bounds.
    #[must_use]
    pub fn cases(mut self, cases: usize) -> Self {
        self.cases = cases;
        self
    }

    /// Also requires that each document [outside](Self::outside) the bounds is refused: a program
    /// exits with an error, and a predicate is false.
    #[must_use]
    pub fn rejects_outside(mut self, required: bool) -> Self {
        self.rejects_outside = required;
        self
    }

    /// The documents in the order tried: hazards, those at each bound, then random ones.
    pub fn documents(self) -> Result<impl Iterator<Item = String>, Error> {
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed);
        Ok(self.edges()?.chain((0..self.cases).filter_map(move |_| self.random(&mut rng))))
    }

    /// The documents one past each bound, as an array and as an object.
    pub fn outside(self) -> Result<Vec<String>, Error> {
        edges::past_bounds(self.bounds)
    }

    /// The documents as a proptest strategy that shrinks within the bounds. Half of its values are
    /// random, and half are hazards or at a bound. The runner has its own seed and cases.
    pub fn strategy(self) -> Result<impl Strategy<Value = String>, Error> {
        Ok(Documents { probe: self, edges: self.edges()?.collect() })
    }

    /// Tests that `predicate` is true of every document.
    pub fn check(self, mut predicate: impl FnMut(&str) -> bool) -> Result<Verdict, Error> {
        self.try_check(|document| Ok::<_, Infallible>(predicate(document)))
    }

    /// As [`check`](Self::check), but an error from `predicate` ends the probe with
    /// [`Error::Stopped`].
    pub fn try_check<E>(
        self,
        mut predicate: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<Verdict, Error>
    where
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        self.search(|document, _| match predicate(document) {
            Ok(holds) => Ok((!holds).then_some(Failure::Predicate)),
            Err(error) => Err(Error::Stopped(error.into())),
        })
    }

    /// Tests `claim` by running `program` on every document.
    pub fn run(self, claim: Claim, program: &Program) -> Result<Verdict, Error> {
        let any_depth = Bounds::default().at_most(Measure::Depth, usize::MAX);
        let reader = Reader::new().dialect(self.dialect).bounds(any_depth);
        self.search(|document, side| match side {
            Side::Inside => claim.test(program, document, reader),
            Side::Outside => Claim::Accepts.test(program, document, reader),
        })
    }

    fn search(self, mut test: impl FnMut(&str, Side) -> Outcome) -> Result<Verdict, Error> {
        let inside = self.documents()?;
        let outside = if self.rejects_outside { self.outside()? } else { Vec::new() };
        let mut documents = outside.len();
        for document in inside {
            documents += 1;
            if let Some(failure) = test(&document, Side::Inside)? {
                return self
                    .shrink(Counterexample { document, failure }, test)
                    .map(Verdict::Falsified);
            }
        }
        for document in outside {
            let failure = test(&document, Side::Outside)?.unwrap_or(Failure::AcceptedOutside);
            if !failure.is_refusal() {
                return Ok(Verdict::Falsified(Counterexample { document, failure }));
            }
        }
        Ok(Verdict::Holds { documents })
    }

    fn shrink(
        self,
        mut found: Counterexample,
        mut test: impl FnMut(&str, Side) -> Outcome,
    ) -> Result<Counterexample, Error> {
        let mut shrinker = Shrinker::new(self.reader(), found.document.clone());
        let mut slow = usize::from(found.failure.is_slow());
        while slow < SLOW_FAILURES
            && let Some(document) = shrinker.propose()
        {
            if let Some(failure) = test(&document, Side::Inside)? {
                slow += usize::from(failure.is_slow());
                shrinker.accept(document.clone());
                found = Counterexample { document, failure };
            }
        }
        Ok(found)
    }

    /// The hazards and the documents at each bound, each once. There is at least one.
    fn edges(self) -> Result<impl Iterator<Item = String>, Error> {
        shape::smallest(self.bounds, Kind::Array, None).ok_or(Error::NothingInside)?;
        let mut seen = HashSet::new();
        let all = edges::hazards(self.bounds).chain(edges::at_bounds(self.bounds));
        Ok(all.filter(move |document| self.allows(document) && seen.insert(document.clone())))
    }

    pub(crate) fn random(self, rng: &mut TestRng) -> Option<String> {
        let mut tries = (0..TRIES).filter_map(|_| random::document(self.dialect, self.bounds, rng));
        tries.find(|document| self.allows(document))
    }

    fn allows(self, document: &str) -> bool {
        self.reader().read(document.as_bytes()).is_ok()
    }

    /// Accepts exactly the documents that the probe may use.
    pub(crate) fn reader(self) -> Reader {
        Reader::new().dialect(self.dialect).bounds(self.bounds.at_most(Measure::Depth, usize::MAX))
    }
}

/// Which side of the bounds a document is on.
enum Side {
    Inside,
    Outside,
}

/// How the test of one document failed, if it did.
type Outcome = Result<Option<Failure>, Error>;
