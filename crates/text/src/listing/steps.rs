//! The order in which a listing grows, which no budget changes.
//!
//! First come the ranked lines, each after the headings that it stands under. Then all lines come
//! in order, and at last the rest of those that were cut short.

use foldhash::HashMap;

use crate::blob::is_blob;
use crate::line::{Line, is_wordless};
use crate::rank::{Pick, Ranking, Shape, Why, is_redundant};

// About how many bytes of a line are shown.
const MATCH_WIDTH: usize = 400;
const TROUBLE_WIDTH: usize = 300;
const WIDTH: usize = 180;
const ROUTINE_WIDTH: usize = 130;
const BLOB_WIDTH: usize = 40;

/// Shows one more line, or more of a line.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) line: Line,
    pub(super) width: usize,
    /// `None` for a heading, and for a line that is just the next one.
    pub(super) why: Option<Why>,
}

pub(super) struct Steps<'t> {
    pub(super) text: &'t str,
    pub(super) ranking: Ranking<'t>,
    pub(super) taken: Vec<Step>,
    /// How much is shown of each line, by its number.
    widths: HashMap<usize, usize>,
    /// The next line to come in order, and the next to be made whole.
    paging: Option<Line>,
    widening: Option<Line>,
}

impl<'t> Steps<'t> {
    pub(super) fn new(text: &'t str, ranking: Ranking<'t>) -> Self {
        let first = Line::all(text).next();
        Steps {
            text,
            ranking,
            taken: Vec::new(),
            widths: HashMap::default(),
            paging: first,
            widening: first,
        }
    }

    /// Works out the first `wanted` steps, and says how many of them there are.
    pub(super) fn reach(&mut self, wanted: usize) -> usize {
        while self.taken.len() < wanted {
            if let Some(pick) = self.ranking.next() {
                self.show(pick);
            } else if let Some(line) = self.paging {
                let is_read_whole = matches!(self.ranking.shape, Shape::Document | Shape::Diff);
                if self.is_left_out(line) || !self.widen(line, is_read_whole) {
                    self.paging = line.next(self.text);
                }
            } else if let Some(line) = self.widening {
                if self.is_left_out(line) || !self.grow(line) {
                    self.widening = line.next(self.text);
                }
            } else {
                break;
            }
        }
        wanted.min(self.taken.len())
    }

    fn show(&mut self, pick: Pick) {
        if !self.widths.contains_key(&pick.line.number) {
            for heading in self.ranking.headings_of(pick.line) {
                self.push(Step { line: heading, width: ROUTINE_WIDTH, why: None });
            }
        }
        let width = match pick.why {
            Why::Match => MATCH_WIDTH,
            Why::Trouble => TROUBLE_WIDTH,
            _ if is_blob(&self.text[pick.line.range()]) => BLOB_WIDTH,
            Why::Routine => ROUTINE_WIDTH,
            Why::Explains | Why::Adjoins | Why::Bookend | Why::Outline => WIDTH,
        };
        self.push(Step { line: pick.line, width, why: Some(pick.why) });
    }

    fn is_left_out(&self, line: Line) -> bool {
        let line = &self.text[line.range()];
        match self.ranking.shape {
            Shape::Diff => is_redundant(line),
            // A rule between rows costs as much as a row.
            Shape::Table(_) => !line.trim().is_empty() && is_wordless(line),
            Shape::Log | Shape::Document => false,
        }
    }

    /// Shows a line as the next in order, and says whether more of it should follow at once.
    fn widen(&mut self, line: Line, is_read_whole: bool) -> bool {
        let is_blob = is_blob(&self.text[line.range()]);
        self.push(Step { line, width: if is_blob { BLOB_WIDTH } else { WIDTH }, why: None });
        is_read_whole && !is_blob && self.grow(line)
    }

    /// Shows more of a line, if there is more.
    fn grow(&mut self, line: Line) -> bool {
        let width = self.widths.get(&line.number).copied().unwrap_or(0);
        let has_more = width < line.range().len();
        if has_more {
            self.push(Step { line, width: width + WIDTH.max(width / 16), why: None });
        }
        has_more
    }

    fn push(&mut self, step: Step) {
        let width = self.widths.entry(step.line.number).or_default();
        if step.width > *width || step.why == Some(Why::Routine) {
            *width = step.width.max(*width);
            self.taken.push(Step { width: *width, ..step });
        }
    }
}
