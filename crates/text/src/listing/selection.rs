//! Some of the lines of a text, which keep their numbers.

use std::fmt;
use std::ops::Range;

use regex::Regex;

use crate::line::{Line, without_last_controls};

/// Parts of a text, to be listed under the numbers that their lines have in the whole.
pub struct Selection {
    /// The parts, each ending in a line feed.
    pub(super) text: String,
    /// For the first line of each part: its number here, and its number in the whole.
    starts: Vec<(usize, usize)>,
    /// How many lines the whole has.
    pub(super) lines: usize,
    /// What was searched for, if the parts were found so.
    pub(super) pattern: Option<Regex>,
    matches: usize,
}

/// Which lines to find, as `grep` would.
#[derive(Clone, Debug)]
pub struct Search {
    /// What a line must have, without its colours.
    pub pattern: Regex,
    /// The lines that are searched, counted from 1.
    pub within: Range<usize>,
    /// How many lines on each side of a match come with it.
    pub context: usize,
    /// How many of the first matches are kept.
    pub limit: usize,
}

impl Selection {
    /// Selects the bytes in `parts`, which are ascending and disjoint. One that is not, or that
    /// splits a character, is left out.
    pub fn new(whole: &str, parts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let feeds = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let (mut text, mut starts) = (String::new(), Vec::new());
        let (mut here, mut there, mut passed) = (1, 1, 0);
        for range in parts {
            let Some((before, part)) = whole.get(passed..range.start).zip(whole.get(range.clone()))
            else {
                continue;
            };
            there += feeds(before);
            starts.push((here, there));
            text.push_str(part);
            let is_open = !part.is_empty() && !part.ends_with('\n');
            text.extend(is_open.then_some('\n'));
            here += feeds(part) + usize::from(is_open);
            there += feeds(part);
            passed = range.end;
        }
        let whole = without_last_controls(whole);
        let lines = feeds(whole) + usize::from(!whole.is_empty() && !whole.ends_with('\n'));
        Selection { text, starts, lines, pattern: None, matches: 0 }
    }

    /// Selects the lines that `search` finds. They are listed in order, and not ranked.
    pub fn found(whole: &str, search: Search) -> Self {
        let Search { pattern, within, context, limit } = search;
        let (mut parts, mut matches) = (Vec::<Range<usize>>::new(), 0);
        // How many lines are still to follow the last match that was kept.
        let mut owed = 0;
        for line in Line::all(without_last_controls(whole))
            .take_while(|line| line.number < within.end)
            .skip(within.start.saturating_sub(1))
        {
            let is_match = pattern.is_match(&line.visible(whole));
            matches += usize::from(is_match);
            let passed = parts.last().map_or(0, |part| part.end);
            let mut first = line;
            if is_match && matches <= limit {
                let is_new = |above: &Line| above.start >= passed && above.number >= within.start;
                first = line.above(whole).take(context).take_while(is_new).last().unwrap_or(line);
                owed = context;
            } else if owed > 0 {
                owed -= 1;
            } else {
                continue;
            }
            let joined = parts.pop_if(|part| part.end == first.start);
            parts
                .push(joined.map_or(first.start, |part| part.start)..whole.len().min(line.end + 1));
        }
        Selection { pattern: Some(pattern), matches, ..Selection::new(whole, parts) }
    }

    /// How many lines a search matched, those past its limit included.
    pub fn matches(&self) -> usize {
        self.matches
    }

    /// The number in the whole of the line that has `number` here.
    pub(super) fn number(&self, number: usize) -> usize {
        let starts = &self.starts[..self.starts.partition_point(|&(here, _)| here <= number)];
        starts.last().map_or(number, |&(here, there)| there + number - here)
    }
}

/// Shows no line: a text is a user's.
impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Selection({} parts)", self.starts.len())
    }
}
