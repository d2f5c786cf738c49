//! Some of the lines of a text, which keep their numbers.

use std::fmt;
use std::ops::Range;

/// Parts of a text, to be listed under the numbers that their lines have in the whole.
pub struct Selection {
    /// The parts, each ending in a line feed.
    pub(super) text: String,
    /// For the first line of each part: its number here, and its number in the whole.
    starts: Vec<(usize, usize)>,
    /// How many lines the whole has.
    pub(super) lines: usize,
}

impl Selection {
    /// Selects the bytes in `parts`, which are ascending and disjoint. One that is not, or that
    /// splits a character, is left out.
    pub fn new(whole: &str, parts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let feeds = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let (mut text, mut starts) = (String::new(), Vec::new());
        let (mut here, mut there, mut passed) = (1, 1, 0);
        for range in parts {
            let (Some(before), Some(part)) =
                (whole.get(passed..range.start), whole.get(range.clone()))
            else {
                continue;
            };
            there += feeds(before);
            starts.push((here, there));
            text.push_str(part);
            let is_open = !part.is_empty() && !part.ends_with('\n');
            text.extend(is_open.then_some('\n'));
            (here, there, passed) =
                (here + feeds(part) + usize::from(is_open), there + feeds(part), range.end);
        }
        let lines = feeds(whole) + usize::from(!whole.is_empty() && !whole.ends_with('\n'));
        Selection { text, starts, lines }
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
