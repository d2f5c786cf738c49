//! The one ranker of lines: it gives the lines of a text that stand out, the best first.
//!
//! Each source of picks says what a line is worth alone. Picks are then taken greedily, and a line
//! is worth less once its words, or lines of its family, have been taken. Taking a failure or a
//! match adds the lines that explain it. No budget enters into it.

mod context;
mod diff;
mod duration;
mod log;
mod question;
mod shape;
mod survey;
mod table;
mod weights;

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

pub(crate) use self::{
    context::of_failure,
    diff::{Changed, is_redundant},
    log::trouble,
    shape::Shape,
};
use self::{question::Question, survey::Survey};
use crate::About;
use crate::line::{Alarm, Line, family_of, telling_words};

/// Why a line is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Why {
    /// It stands for its kind.
    Routine,
    /// It is near a failure.
    Explains,
    /// It is near a match.
    Adjoins,
    /// It is a first or last line, or a verdict.
    Frames,
    /// It is a table's header or odd row, or names a file of a diff.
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
    pub(crate) survey: Survey<'t>,
    /// The files of a diff, in order.
    pub(crate) files: Vec<Changed>,
    question: Option<Question<'t>>,
    /// Each pick at what it was last worth, with its worth alone. Worth only falls, so a pick is
    /// rated again only when it comes to the top.
    waiting: BinaryHeap<(Pick, u32)>,
    taken: HashSet<usize>,
    words: HashSet<u64>,
    families: HashMap<(u64, Why), u16>,
}

impl<'t> Ranking<'t> {
    pub(crate) fn new(text: &'t str, about: Option<&'t About>) -> Self {
        let (shape, survey) = (Shape::of(text), Survey::new(text));
        let files = if shape == Shape::Diff { diff::files(text) } else { Vec::new() };
        let outline = |line| Pick { line, worth: weights::OUTLINE, why: Why::Outline };
        let picks = match shape {
            Shape::Log => few_of_each_family(text, log::picks(&survey)),
            Shape::Document => Vec::new(),
            Shape::Diff => files.iter().map(|file| outline(file.line)).collect(),
            Shape::Table(header) => {
                [table::picks(text, header), few_of_each_family(text, log::troubles(&survey))]
                    .concat()
            }
        };
        let (question, matches) = about.map(|about| Question::ask(about, text)).unzip();
        let picks = picks.into_iter().chain(matches.into_iter().flatten());
        Ranking {
            shape,
            survey,
            files,
            question,
            waiting: picks.map(|pick| (pick, pick.worth.to_bits())).collect(),
            taken: HashSet::default(),
            words: HashSet::default(),
            families: HashMap::default(),
        }
    }

    /// Where in a pick's line the part is that it was picked for.
    pub(crate) fn focus(&self, why: Why, line: &str) -> Option<usize> {
        let alarm = || Some(Alarm::of(line)).filter(|alarm| alarm.level > 1).map(|alarm| alarm.at);
        self.question
            .as_ref()
            .filter(|_| why == Why::Match)
            .and_then(|it| it.focus(line))
            .or_else(alarm)
    }

    /// The share of its worth that a pick keeps after all that has been taken.
    fn freshness(&self, pick: Pick) -> f32 {
        if matches!(pick.why, Why::Match | Why::Adjoins | Why::Outline)
            || self.taken.contains(&pick.line.number)
        {
            return 1.0;
        }
        let seen = pick.line.visible(self.survey.text);
        let (new, all) = telling_words(&seen).fold((0.0, 0.0), |(new, all), word| {
            (new + f32::from(!self.words.contains(&word)), all + 1.0)
        });
        // One new name makes a failure another failure, but a calm line needs more than that.
        let novelty = match pick.why {
            Why::Routine => new / (all + 1.0),
            _ if all == 0.0 => 0.5,
            _ => f32::max(new / (new + 0.4), new / all),
        };
        let floor = if matches!(pick.why, Why::Frames | Why::Explains) {
            0.5
        } else {
            weights::NOTHING_NEW
        };
        let siblings = self.families.get(&(family_of(&seen), pick.why)).copied().unwrap_or(0);
        let per_sibling = weights::PER_SIBLING * if pick.why == Why::Routine { 3.0 } else { 1.0 };
        (floor + (1.0 - floor) * novelty) / (1.0 + per_sibling * f32::from(siblings))
    }

    fn take(&mut self, pick: Pick) {
        let text = self.survey.text;
        if self.taken.insert(pick.line.number) {
            let seen = pick.line.visible(text);
            self.words.extend(telling_words(&seen));
            let siblings = self.families.entry((family_of(&seen), pick.why)).or_default();
            *siblings = siblings.saturating_add(1);
        }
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

/// Taking a line has its whole family rated again, so a family's size bounds the work.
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
            pick.worth = pick.worth.min(f32::from_bits(alone) * self.freshness(pick));
            if self.waiting.peek().is_some_and(|(next, _)| *next > pick) {
                self.waiting.push((pick, alone));
            } else {
                self.take(pick);
                return Some(pick);
            }
        }
    }
}
