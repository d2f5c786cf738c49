//! The parts of a long string, the best first.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use crate::About;
use crate::blob::is_blob;
use crate::line::{excerpt, window};
use crate::rank::{Ranking, Shape, Why};

/// About the most bytes of one piece.
const PIECE: usize = 200;
/// What is shown of a blob at first.
const BLOB_HEAD: usize = 20;
/// The worth of the start of a text that is read in order, and of what follows the ranked lines.
const START: f32 = 0.5;
const FILLER: f32 = 0.1;

/// A line of a text with its line feed, or a part of a long line.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// In bytes.
    pub range: Range<usize>,
    /// From 0 to 1: about 1 for a root cause or a match, 0.5 for the first line and the verdict,
    /// and 0.1 or less for filler. It never rises along the list.
    pub worth: f32,
}

/// Disjoint pieces of a text, the best first, so that any start of them is a good excerpt. All of
/// them cover all of the text. Each is worked out only when it is asked for.
pub struct Pieces<'t> {
    /// `None` once no more lines stand out.
    ranking: Option<Ranking<'t>>,
    /// What comes next, as far as no piece has covered it by then.
    planned: VecDeque<(Range<usize>, f32)>,
    cover: Cover<'t>,
    /// Up to where the text has been filled in order, and what such a piece is worth.
    filled: usize,
    filler: f32,
}

impl<'t> Pieces<'t> {
    /// Those that have the words of `about` come first.
    pub fn of(text: &'t str, about: Option<&'t About>) -> Self {
        let cover = Cover { text, ceiling: 1.0, ends: BTreeMap::new() };
        let in_order =
            Pieces { ranking: None, planned: VecDeque::new(), cover, filled: 0, filler: FILLER };
        if is_blob(text) && about.is_none_or(|about| !about.matches(text)) {
            Pieces { planned: [(0..BLOB_HEAD, FILLER)].into(), filler: FILLER / 10.0, ..in_order }
        } else {
            Pieces { ranking: Some(Ranking::new(text, about)), ..in_order }
        }
    }

    /// Plans the parts of the next line that stands out or, when none does, of what is left.
    fn plan(&mut self) -> Option<()> {
        let text = self.cover.text;
        let Some(ranking) = &mut self.ranking else {
            let gap = self.cover.gap_in(self.filled..text.len())?;
            self.filled = self.cover.run_from(gap.start, gap.end);
            self.planned.push_back((gap.start..self.filled, self.filler));
            return Some(());
        };
        let Some(pick) = ranking.next() else {
            let start = (0..self.cover.run_from(0, text.len()), START);
            self.planned.extend((ranking.shape != Shape::Log).then_some(start));
            self.ranking = None;
            return Some(());
        };
        let (start, line) = (pick.line.start, &text[pick.line.range()]);
        let focus = ranking.focus(pick.why, line);
        let mut parts =
            excerpt(line, focus, if pick.why == Why::Routine { PIECE } else { PIECE * 3 / 2 });
        parts.sort_by_key(|part| !focus.is_some_and(|focus| part.contains(&focus)));
        for (index, part) in parts.into_iter().enumerate() {
            let end = (start + part.end + usize::from(part.end == line.len())).min(text.len());
            // The part that the line was picked for sets its worth, so the next pick may be as good.
            let worth = if index == 0 { pick.worth } else { pick.worth * 0.99 };
            self.planned.push_back((start + part.start..end, worth));
        }
        Some(())
    }
}

impl Iterator for Pieces<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        loop {
            while let Some((range, worth)) = self.planned.pop_front() {
                if let Some(piece) = self.cover.add(range, worth) {
                    return Some(piece);
                }
            }
            self.plan()?;
        }
    }
}

/// The bytes that the pieces so far cover.
struct Cover<'t> {
    text: &'t str,
    /// The worth of the last piece.
    ceiling: f32,
    /// The end of each piece, by its start.
    ends: BTreeMap<usize, usize>,
}

impl Cover<'_> {
    /// The first stretch within `range` that no piece covers.
    fn gap_in(&self, range: Range<usize>) -> Option<Range<usize>> {
        let mut start = range.start;
        while let Some((_, &end)) =
            self.ends.range(..=start).next_back().filter(|(_, end)| **end > start)
        {
            start = end;
        }
        let next = self.ends.range(start..).next().map_or(usize::MAX, |(&next, _)| next);
        Some(start..next.min(range.end)).filter(|gap| !gap.is_empty())
    }

    fn add(&mut self, range: Range<usize>, worth: f32) -> Option<Piece> {
        let range = self.gap_in(range)?;
        self.ceiling = worth.min(self.ceiling);
        self.ends.insert(range.start, range.end);
        Some(Piece { range, worth: self.ceiling })
    }

    /// Where a piece from `start` ends: with a line if one ends in its second half, or at a word.
    fn run_from(&self, start: usize, limit: usize) -> usize {
        let rest = &self.text[start..limit];
        let run = &rest[window(rest, 0, PIECE)];
        let line_end = run.rfind('\n').filter(|&at| at >= PIECE / 2 && run.len() < rest.len());
        start + line_end.map_or(run.len(), |at| at + 1)
    }
}
