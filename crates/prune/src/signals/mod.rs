//! Ranks items, from the statistics that `jsonfit-schema` gathered.
//!
//! The classes are compared in order, never summed: relevance to a question, then failure, then
//! oddity. Position and index, the last two, need no ranking.

mod brief;
mod column;
mod failure;
mod hit;
mod kinds;
mod line;
mod oddity;
mod outlier;
mod question;
mod relevance;
mod stream;
#[cfg(test)]
mod tests;
mod text;
mod turns;

use std::rc::Rc;

pub(crate) use self::brief::Briefs;
pub(crate) use self::column::Column;
pub(crate) use self::failure::{Failure, News};
pub(crate) use self::oddity::{Oddity, Way};
pub(crate) use self::relevance::Relevance;
pub(crate) use self::text::{PIECE, Text};
use jsonfit_schema::internal::Outline;
pub(crate) use jsonfit_schema::internal::Role;
pub(crate) use jsonfit_schema::internal::Severity;
pub(crate) use jsonfit_schema::internal::Structure;

pub(crate) struct Signals<'d> {
    pub(crate) outline: &'d Outline<'d>,
    pub(crate) structure: Rc<Structure<'d>>,
    pub(crate) briefs: Briefs<'d>,
    pub(crate) relevance: Option<Relevance<'d>>,
    pub(crate) failures: Vec<Failure<'d>>,
    pub(crate) oddities: Vec<Oddity<'d>>,
}

impl<'d> Signals<'d> {
    pub(crate) fn gather(outline: &'d Outline<'d>, about: &str) -> Self {
        let structure = Rc::new(Structure::new(outline));
        let briefs = Briefs::new(structure.clone());
        let question = (!about.is_empty()).then(|| question::Question::parse(about)).flatten();
        let relevance = question.map(|question| Relevance::new(&structure, question));
        let failures = failure::failures(&structure, &briefs);
        let oddities = oddity::oddities(&structure);
        Signals { outline, structure, briefs, relevance, failures, oddities }
    }
}
