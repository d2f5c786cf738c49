//! Plain text as numbered lines.

use std::ops::Range;

use super::title;
use crate::Fitter;
use crate::budget::Budget;
use crate::source::Source;

impl Fitter {
    /// The first lines of the source's `stretches` that fit in `room`, under a title.
    pub(super) fn list(
        &self,
        source: &Source<'_>,
        stretches: &[Range<usize>],
        room: Budget,
        reference: Option<String>,
    ) -> String {
        let text = source.text();
        let mut listing = title::line(reference, "the first lines");
        let mut left = room.after(&listing);
        for stretch in stretches {
            let first = 1 + text[..stretch.start].matches('\n').count();
            for (number, line) in (first..).zip(text[stretch.clone()].lines()) {
                let line = format!("{number}: {}\n", line.trim_end());
                if !left.holds(&line) {
                    return listing;
                }
                left = left.after(&line);
                listing += &line;
            }
        }
        listing
    }
}
