//! Plain text as numbered lines within a budget.

mod selection;
mod steps;
mod write;

use std::fmt;
use std::ops::RangeInclusive;

pub use self::selection::{Search, Selection};
use self::steps::Steps;
use crate::About;
use crate::line::without_last_controls;
use crate::rank::Ranking;

/// A text that has been read once, and can be listed within any budget.
///
/// A log gives its root cause and the lines that explain it, its verdict, and then each kind of
/// line once. Source code and prose are paged in order. A diff lists its files and then pages its
/// hunks, and a table keeps its header. A larger budget shows every line that a smaller one did.
pub struct Listing<'t> {
    steps: Steps<'t>,
    selection: Option<&'t Selection>,
}

/// What a listing shows, for its title. It displays as `5 of 12040 lines`, and then explains the
/// notation in use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many lines are shown.
    pub shown: usize,
    /// How many lines the text has.
    pub lines: usize,
    /// The lines that are most worth fetching next, counted from 1.
    pub next: Option<RangeInclusive<usize>>,
    /// Whether all that a search found is shown in full.
    pub is_complete: bool,
    has_counts: bool,
}

impl<'t> Listing<'t> {
    /// Reads `text`. Lines that match the question come first.
    pub fn new(text: &'t str, about: Option<&'t About>) -> Self {
        let text = without_last_controls(text);
        Listing { steps: Steps::new(text, Ranking::new(text, about)), selection: None }
    }

    /// As [`new`](Self::new), for some parts of a text.
    pub fn of(selection: &'t Selection, about: Option<&'t About>) -> Self {
        let text = &selection.text;
        let ranking = if selection.pattern.is_some() {
            Ranking::none(text)
        } else {
            Ranking::new(text, about)
        };
        Listing { steps: Steps::new(text, ranking), selection: Some(selection) }
    }

    /// The `title`, unless it is empty, and as many lines as `fits` allows, each with a line
    /// feed. `fits` has been true of the very text that is returned.
    ///
    /// # Errors
    ///
    /// If not even the title fits, the error is the listing with no lines.
    pub fn fit(
        &mut self,
        title: impl Fn(&Summary) -> String,
        fits: impl Fn(&str) -> bool,
    ) -> Result<String, String> {
        let mut best = write::listing(self, 0, &title);
        if !fits(&best) {
            return Err(best);
        }
        // Doubling first keeps the work in proportion to the budget, and not to the text.
        let (mut fitting, mut too_many) = (0, None);
        loop {
            let wanted =
                too_many.map_or(fitting * 2 + 16, |too_many| usize::midpoint(fitting, too_many));
            let count = self.steps.reach(wanted);
            if count == fitting {
                return Ok(best);
            }
            let text = write::listing(self, count, &title);
            if fits(&text) {
                (best, fitting) = (text, count);
            } else {
                too_many = Some(count);
            }
        }
    }
}

/// Shows no line: a text is a user's.
impl fmt::Debug for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Listing({} lines)", self.steps.ranking.survey().lines())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of {} line{}",
            self.shown,
            self.lines,
            if self.lines == 1 { "" } else { "s" }
        )?;
        f.write_str(if self.has_counts { "; ×N stands for N lines of that kind" } else { "" })
    }
}
