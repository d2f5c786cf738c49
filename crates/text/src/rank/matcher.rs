//! Finds the lines that answer a question: those with its rarest terms, in them or just above.

use foldhash::HashMap;

use super::{Pick, Why, weights};
use crate::About;
use crate::about::{Sort, Terms, each_term};
use crate::line::{Line, alarm, indent, is_heading};

/// The most different sets of terms that are told apart.
const MOST_SETS: usize = 1 << 14;
/// How many of the first lines with one set of terms are kept, besides the last.
const MOST_ALIKE: usize = 40;
/// A line with less than this share of the best line's score is no match.
const LEAST_SHARE: f32 = 0.3;
const MOST_MATCHES: usize = 300;
const LONG_LINE: usize = 1000;

/// A question, with what each of its terms is worth in one text.
pub(crate) struct Matcher<'q> {
    about: &'q About,
    weights: Vec<f32>,
}

impl<'q> Matcher<'q> {
    /// The matcher for `about` in `text`, and the lines that match.
    pub(super) fn search(about: &'q About, text: &str) -> (Self, Vec<Pick>) {
        let own_words = about.of_sort(|sort| sort != Sort::Implied);
        let mut frequencies = vec![0usize; about.sorts().len()];
        let mut sets = HashMap::<(Terms, Terms), Vec<Line>>::default();
        let (mut above, mut lines) = (Above::default(), 0);
        for line in Line::all(text) {
            let seen = line.visible(text);
            let terms = about.terms_in(&seen);
            let nearby = above.pass(&seen, terms) & own_words & !terms;
            lines += 1;
            each_term(terms).for_each(|term| frequencies[term] += 1);
            if terms & own_words != 0
                && (sets.len() < MOST_SETS || sets.contains_key(&(terms, nearby)))
            {
                let alike = sets.entry((terms, nearby)).or_default();
                alike.truncate(MOST_ALIKE);
                alike.push(line);
            }
        }
        let weigh = |(&sort, &frequency): (&Sort, &usize)| {
            weight_of(sort) * (1.0 + lines as f32 / frequency.max(1) as f32).ln()
        };
        let matcher =
            Matcher { about, weights: about.sorts().iter().zip(&frequencies).map(weigh).collect() };
        let picks = matcher.best(text, sets);
        (matcher, picks)
    }

    /// Where in `line` the weightiest terms stand close together.
    pub(crate) fn focus(&self, line: &str) -> Option<usize> {
        const CLOSE: usize = 120;
        const MOST_PLACES: usize = 1 << 16;
        let found: Vec<_> = self.about.find(line).take(MOST_PLACES).collect();
        let scored = found.iter().enumerate().map(|(index, (term, place))| {
            let close =
                found[index..].iter().take(16).take_while(|(_, next)| next.end < place.end + CLOSE);
            (
                self.score(close.fold(0, |all, (term, _)| all | term)) + self.score(*term),
                place.start,
            )
        });
        scored.rev().max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, at)| at)
    }

    fn score(&self, terms: Terms) -> f32 {
        each_term(terms).map(|term| self.weights[term]).sum()
    }

    /// The matches, the best first. Each one that is taken lowers the weight of its terms for the
    /// rest. For "why did deploy hang", if `hang` is the rarer word, its lines come first but do
    /// not all come before those with `deploy`.
    fn best(&self, text: &str, sets: HashMap<(Terms, Terms), Vec<Line>>) -> Vec<Pick> {
        let mut matches = Vec::new();
        for ((terms, nearby), mut alike) in sets {
            let score = self.score(terms) + weights::NEARBY_TERM * self.score(nearby);
            // Of lines with the same terms, the last often has the outcome, so it comes second.
            if alike.len() > 2 {
                alike[1..].rotate_right(1);
            }
            let alike = alike.into_iter().zip(weights::fading(score, weights::ALIKE_MATCH));
            matches.extend(alike.map(|(line, score)| {
                (Pick { line, worth: score * fitness(text, line), why: Why::Match }, terms)
            }));
        }
        matches.sort_unstable_by(|one, other| other.cmp(one));
        let best = matches.first().map_or(1.0, |(pick, _)| pick.worth);
        matches.retain(|(pick, _)| pick.worth >= best * LEAST_SHARE);
        matches.truncate(MOST_MATCHES);

        let mut left = Matcher { about: self.about, weights: self.weights.clone() };
        let mut picks = Vec::new();
        loop {
            let rated = matches.iter().map(|&(pick, terms)| Pick {
                worth: pick.worth / best * left.score(terms) / self.score(terms),
                ..pick
            });
            let Some((pick, at)) = rated.zip(0..).max() else { return picks };
            for term in each_term(matches.swap_remove(at).1) {
                left.weights[term] =
                    1.0 / (1.0 / left.weights[term] + weights::PER_MATCH / self.weights[term]);
            }
            picks.push(Pick { worth: pick.worth.sqrt(), ..pick });
        }
    }
}

/// A factor for a match's score. It is less for a long line, which has some terms by chance, and
/// more for a failure, which is likelier to be asked about.
fn fitness(text: &str, line: Line) -> f32 {
    let length = line.range().len().min(LONG_LINE);
    let is_trouble = length < LONG_LINE && alarm(&line.visible(text)) > 1;
    let fitness = 1.0 / (1.0 + length as f32 / LONG_LINE as f32 / 2.0);
    if is_trouble { fitness * weights::TROUBLED_MATCH } else { fitness }
}

fn weight_of(sort: Sort) -> f32 {
    match sort {
        Sort::Compound => 1.5,
        Sort::Word => 1.0,
        Sort::Phrase => 0.6,
        Sort::Part(_) | Sort::Gram => 0.5,
        Sort::Verbatim | Sort::Implied => 0.25,
    }
}

/// The terms of the lines that a line stands under or just after.
#[derive(Default)]
struct Above {
    heading: Terms,
    /// The less indented lines, each with the terms of those above it too.
    outer: Vec<(usize, Terms)>,
    recent: [Terms; 2],
}

impl Above {
    /// Moves on to `line`, and gives the terms above it.
    fn pass(&mut self, line: &str, terms: Terms) -> Terms {
        let Some(depth) = indent(line) else { return 0 };
        if is_heading(line) {
            *self = Above { heading: terms, ..Above::default() };
        }
        while self.outer.pop_if(|(outer, _)| *outer >= depth).is_some() {}
        let outer = self.outer.last().map_or(0, |(_, terms)| *terms);
        let above = self.heading | outer | self.recent[0] | self.recent[1];
        self.outer.push((depth, outer | terms));
        self.recent = [self.recent[1], terms];
        above
    }
}
