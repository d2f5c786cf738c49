//! Finds the *signals*: this document's failures, its oddities, and what matches a question. A
//! recipe cannot know these, since it is written for all documents of its producer.

mod failure;
mod hit;
mod kinds;
mod oddity;
mod outlier;
mod reason;
mod relevance;
mod stream;
mod turns;

use jsonfit_schema::internal::Structure;
use jsonfit_text::About;

pub(crate) use self::failure::Failure;
pub(crate) use self::oddity::{Oddity, Way};
use self::reason::Labels;
pub(crate) use self::relevance::Relevance;

/// Each list has the best first.
pub(crate) struct Signals<'d> {
    structure: &'d Structure<'d>,
    labels: Labels<'d>,
    pub(crate) relevance: Option<Relevance<'d>>,
    pub(crate) failures: Vec<Failure<'d>>,
    pub(crate) oddities: Vec<Oddity<'d>>,
}

impl<'d> Signals<'d> {
    pub(crate) fn gather(structure: &'d Structure<'d>, about: &str) -> Self {
        let mut signals = Signals {
            structure,
            labels: Labels::default(),
            relevance: About::parse(about).map(|about| Relevance::new(structure, about)),
            failures: Vec::new(),
            oddities: oddity::oddities(structure),
        };
        signals.failures = failure::failures(&signals);
        signals
    }
}
