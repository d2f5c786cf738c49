//! The parts of a long string, the best first.

use std::collections::BTreeMap;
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

/// Up to `most` disjoint pieces of `text`, the best first, so that any start of the list is a good
/// excerpt. A shorter list is the start of a longer one, and the whole list covers all of the text.
pub fn pieces(text: &str, about: Option<&About>, most: usize) -> Vec<Piece> {
    let mut cover = Cover { text, most, pieces: Vec::new(), ends: BTreeMap::new() };
    if is_blob(text) && about.is_none_or(|about| !about.matches(text)) {
        cover.add(0..BLOB_HEAD, FILLER);
        cover.fill(FILLER / 10.0);
        return cover.pieces;
    }
    let mut ranking = Ranking::new(text, about);
    while let Some(pick) = ranking.next().filter(|_| !cover.is_full()) {
        let (start, line) = (pick.line.start, &text[pick.line.range()]);
        let focus = ranking.focus(pick.why, line);
        let mut parts =
            excerpt(line, focus, if pick.why == Why::Routine { PIECE } else { PIECE * 3 / 2 });
        parts.sort_by_key(|part| !focus.is_some_and(|focus| part.contains(&focus)));
        for (index, part) in parts.into_iter().enumerate() {
            let end = (start + part.end + usize::from(part.end == line.len())).min(text.len());
            // The part that the line was picked for sets its worth, so the next pick may be as good.
            cover.add(
                start + part.start..end,
                if index == 0 { pick.worth } else { pick.worth * 0.99 },
            );
        }
    }
    if ranking.shape != Shape::Log {
        cover.add(0..cover.run_from(0, text.len()), START);
    }
    cover.fill(FILLER);
    cover.pieces
}

/// The pieces so far, and the bytes that they cover.
struct Cover<'t> {
    text: &'t str,
    most: usize,
    pieces: Vec<Piece>,
    /// The end of each piece, by its start.
    ends: BTreeMap<usize, usize>,
}

impl Cover<'_> {
    fn is_full(&self) -> bool {
        self.pieces.len() >= self.most
    }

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

    fn add(&mut self, range: Range<usize>, worth: f32) {
        if let Some(range) = self.gap_in(range).filter(|_| !self.is_full()) {
            let ceiling = self.pieces.last().map_or(1.0, |last| last.worth);
            self.ends.insert(range.start, range.end);
            self.pieces.push(Piece { range, worth: worth.min(ceiling) });
        }
    }

    /// Adds what is left, in order.
    fn fill(&mut self, worth: f32) {
        let mut start = 0;
        while let Some(gap) = self.gap_in(start..self.text.len()).filter(|_| !self.is_full()) {
            start = self.run_from(gap.start, gap.end);
            self.add(gap.start..start, worth);
        }
    }

    /// Where a piece from `start` ends: with a line if one ends in its second half, or at a word.
    fn run_from(&self, start: usize, limit: usize) -> usize {
        let rest = &self.text[start..limit];
        let run = &rest[window(rest, 0, PIECE)];
        let line_end = run.rfind('\n').filter(|&at| at >= PIECE / 2 && run.len() < rest.len());
        start + line_end.map_or(run.len(), |at| at + 1)
    }
}
