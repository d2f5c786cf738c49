//! The one ranker of lines: it gives the lines of a text that stand out, the best first.
//!
//! A *pick* is a line with a worth and a reason. `log`, `table`, `diff` and `matcher` propose
//! picks, each rated as if nothing else were shown. The best pick is taken, again and again, and
//! the others lose worth as far as they repeat what has been taken (`said`). Taking a failure or a
//! match proposes the lines around it that explain it (`context`). No budget enters into it.
//!
//! So in a log with fifty lines `error: timeout on port N` and one `error: disk full`, one timeout
//! and the full disk come before a second timeout.

mod context;
mod diff;
mod duration;
mod log;
mod matcher;
mod said;
mod shape;
mod survey;
mod table;
mod weights;

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use foldhash::HashMap;

pub(crate) use self::{
    context::of_failure,
    diff::{Section, is_redundant},
    log::trouble,
    shape::Shape,
};
use self::{matcher::Matcher, said::Said, survey::Survey};
use crate::About;
use crate::line::{Alarm, Line, family_of};

/// Why a line is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Why {
    /// It is an example of the lines that differ from it only in numbers, times and ids.
    Routine,
    /// It is near a failure.
    Explains,
    /// It is near a match.
    Adjoins,
    /// It is a first or last line, or a verdict.
    Bookend,
    /// It is a table's header, an odd row or a slow step, or names a file of a diff.
    Outline,
    Trouble,
    /// It has the question's terms.
    Match,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pick {
    pub(crate) line: Line,
    pub(crate) worth: f32,
    pub(crate) why: Why,
}

/// By worth, and of equals the earlier line is the greater.
impl Ord for Pick {
    fn cmp(&self, other: &Self) -> Ordering {
        self.worth
            .total_cmp(&other.worth)
            .then(other.line.cmp(&self.line))
            .then(self.why.cmp(&other.why))
    }
}

impl PartialOrd for Pick {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Pick {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Pick {}

/// Gives picks of falling worth. A line may come again for another reason.
pub(crate) struct Ranking<'t> {
    pub(crate) shape: Shape,
    text: &'t str,
    /// It reads all of the text, which the pieces of a document or a diff do not need.
    survey: OnceLock<Survey<'t>>,
    /// The commits and files of a diff, in order.
    pub(crate) sections: Vec<Section>,
    matcher: Option<Matcher<'t>>,
    /// The picks not yet taken, each at its latest worth, beside the bits of its first worth. Worth
    /// only falls, so a pick need not be rated again until it comes to the top.
    waiting: BinaryHeap<(Pick, u32)>,
    said: Said<'t>,
}

impl<'t> Ranking<'t> {
    pub(crate) fn new(text: &'t str, about: Option<&'t About>) -> Self {
        let (shape, survey) = (Shape::of(text), OnceLock::new());
        let surveyed = || survey.get_or_init(|| Survey::new(text));
        let sections = if shape == Shape::Diff { diff::sections(text) } else { Vec::new() };
        let outline = |line| Pick { line, worth: weights::OUTLINE, why: Why::Outline };
        let picks = match shape {
            Shape::Log => {
                [few_of_each_family(text, log::picks(surveyed())), table::extreme_rows(text)]
                    .concat()
            }
            Shape::Document => Vec::new(),
            Shape::Diff => sections.iter().map(|section| outline(section.line)).collect(),
            Shape::Table(header) => {
                [table::picks(text, header), few_of_each_family(text, table::troubles(surveyed()))]
                    .concat()
            }
        };
        let (matcher, matches) = about.map(|about| Matcher::search(about, text)).unzip();
        let picks = picks.into_iter().chain(matches.into_iter().flatten());
        let waiting = picks.map(|pick| (pick, pick.worth.to_bits())).collect();
        Ranking { shape, text, survey, sections, matcher, waiting, said: Said::new(text) }
    }

    /// No line stands out.
    pub(crate) fn none(text: &'t str) -> Self {
        Ranking { text, survey: OnceLock::new(), said: Said::new(text), ..Ranking::new("", None) }
    }

    pub(crate) fn survey(&self) -> &Survey<'t> {
        self.survey.get_or_init(|| Survey::new(self.text))
    }

    /// The lines that `line` must not be shown without, the outermost first.
    pub(crate) fn headings_of(&self, line: Line) -> Vec<Line> {
        let mut headings = match self.shape {
            Shape::Log | Shape::Document => self.survey().headings_of(line),
            Shape::Table(header) => {
                let inner =
                    self.survey().headings_of(line).into_iter().filter(|heading| *heading > header);
                [header].into_iter().chain(inner).collect()
            }
            Shape::Diff => {
                let above = &self.sections[..self.sections.partition_point(|it| it.line <= line)];
                above
                    .last()
                    .into_iter()
                    .flat_map(|it| it.commit.into_iter().chain([it.line]))
                    .collect()
            }
        };
        headings.retain(|&heading| heading < line);
        headings
    }

    /// Where in a pick's line the part is that it was picked for.
    pub(crate) fn focus(&self, why: Why, line: &str) -> Option<usize> {
        // A line that alarms from its start is better served by its end, where the cause often is.
        const NEAR_START: usize = 100;
        let alarm = || {
            Some(Alarm::of(line))
                .filter(|alarm| alarm.level > 1 && alarm.at > NEAR_START)
                .map(|alarm| alarm.at)
        };
        self.matcher
            .as_ref()
            .filter(|_| why == Why::Match)
            .and_then(|it| it.focus(line))
            .or_else(alarm)
    }

    fn take(&mut self, pick: Pick) {
        let text = self.text;
        self.said.note(pick);
        let (near, why) = match (pick.why, self.shape) {
            (Why::Match, _) => (context::of_match(text, pick.line), Why::Adjoins),
            (Why::Trouble, Shape::Log) => (context::of_failure(text, pick.line), Why::Explains),
            _ => return,
        };
        let near =
            near.into_iter().map(|(line, share)| Pick { line, worth: pick.worth * share, why });
        self.waiting.extend(near.map(|pick| (pick, pick.worth.to_bits())));
    }
}

/// Keeps the best picks of each family. Taking one line lowers all of its family, and each of those
/// is then rated again, so a large family would take quadratic time.
fn few_of_each_family(text: &str, mut picks: Vec<Pick>) -> Vec<Pick> {
    const MOST: usize = 200;
    if picks.len() > MOST {
        let mut sizes = HashMap::<(u64, Why), usize>::default();
        picks.sort_unstable_by(|one, other| other.cmp(one));
        picks.retain(|pick| {
            let size = sizes.entry((family_of(&pick.line.visible(text)), pick.why)).or_default();
            *size += 1;
            *size <= MOST
        });
    }
    picks
}

impl Iterator for Ranking<'_> {
    type Item = Pick;

    fn next(&mut self) -> Option<Pick> {
        loop {
            let (mut pick, alone) =
                self.waiting.pop().filter(|(pick, _)| pick.worth >= weights::LEAST)?;
            let freshness = self.said.freshness(pick);
            pick.worth = pick.worth.min(f32::from_bits(alone) * freshness);
            if self.waiting.peek().is_some_and(|(next, _)| *next > pick) {
                self.waiting.push((pick, alone));
            } else {
                self.take(pick);
                return Some(pick);
            }
        }
    }
}
