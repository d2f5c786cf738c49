//! A text made from another by replacing stretches, with the way back to the other's offsets.
//!
//! The rules find nothing in `token%3Dabc`. They find `abc` in its layer `token=abc`, at 6, and the
//! layer says that this is 8 in the original, where the mask must go.

use std::ops::Range;

use super::Part;
use crate::REDACTED;

pub(super) struct Layer<'t> {
    original: &'t str,
    pub(super) text: String,
    /// After each replacement, the offset in this text and the one in the original.
    seams: Vec<(usize, usize)>,
    /// Whether it only drops bytes, or swaps one for one.
    is_subtractive: bool,
}

impl<'t> Layer<'t> {
    /// An empty layer, to be filled from `start` on, front to back.
    pub(super) fn new(original: &'t str, start: usize) -> Self {
        Layer { original, text: String::new(), seams: vec![(0, start)], is_subtractive: true }
    }

    /// A stretch of `original` with the marker in the place of each part.
    pub(super) fn replaced(original: &'t str, stretch: Range<usize>, parts: &[Part]) -> Self {
        let mut layer = Layer::new(original, stretch.start);
        layer.text.reserve(stretch.len());
        parts.iter().for_each(|part| layer.replace(part.range.clone(), REDACTED));
        layer.ending_at(stretch.end)
    }

    /// Copies the original up to `range`, and puts `new` in the place of that.
    pub(super) fn replace(&mut self, range: Range<usize>, new: &str) {
        self.text.push_str(&self.original[self.copied()..range.start]);
        self.text.push_str(new);
        self.is_subtractive &= new.is_empty() || new.len() == 1 && range.len() == 1;
        self.seams.pop_if(|(here, _)| *here == self.text.len());
        self.seams.push((self.text.len(), range.end));
    }

    /// Copies the rest of the original, up to `end`.
    pub(super) fn ending_at(mut self, end: usize) -> Self {
        self.text.push_str(&self.original[self.copied()..end]);
        self
    }

    /// As [`ending_at`](Self::ending_at), unless nothing was replaced.
    pub(super) fn if_changed(self, stretch: Range<usize>) -> Option<Self> {
        (self.copied() > stretch.start).then(|| self.ending_at(stretch.end))
    }

    /// How far the original has been used.
    pub(super) fn copied(&self) -> usize {
        self.seams.last().map_or(0, |seam| seam.1)
    }

    /// The same part, in the original. What was dropped at its ends stays outside it.
    pub(super) fn lift(&self, part: Part) -> Part {
        let Range { start, end } = part.range;
        let last = usize::from(self.is_subtractive && start < end);
        Part { range: self.offset(start)..self.offset(end - last) + last, ..part }
    }

    /// An offset inside a replacement stays inside what was replaced.
    fn offset(&self, at: usize) -> usize {
        let next = self.seams.partition_point(|&(here, _)| here <= at);
        let (here, there) = self.seams[next - 1];
        (there + at - here).min(self.seams.get(next).map_or(self.original.len(), |seam| seam.1))
    }
}

/// Runs of whole lines that need a second search, ascending and apart. The rest of a long text is
/// spared it.
#[derive(Default)]
pub(super) struct Stretches(Vec<Range<usize>>);

impl Stretches {
    pub(super) fn whole(text: &str) -> Self {
        Stretches(std::iter::once(0..text.len()).collect())
    }

    /// Adds the lines within `reach` bytes of `at`, if they are new and `is_needed`.
    pub(super) fn add(
        &mut self,
        text: &str,
        at: usize,
        reach: usize,
        is_needed: impl Fn() -> bool,
    ) {
        if self.0.last().is_none_or(|last| last.end < text.len().min(at + reach)) && is_needed() {
            self.cover(text, at..at, reach);
        }
    }

    /// Adds the lines within `reach` bytes of `place`. No line is read twice, however long.
    pub(super) fn cover(&mut self, text: &str, place: Range<usize>, reach: usize) {
        let bytes = text.as_bytes();
        let mut new = place.start.saturating_sub(reach)..text.len().min(place.end + reach);
        let covered = self.0.last().map_or(0, |last| last.end);
        new.end = match new.end > covered {
            true => memchr::memchr(b'\n', &bytes[new.end..]).map_or(text.len(), |at| new.end + at),
            false => covered,
        };
        while let Some(last) = self.0.pop_if(|last| new.start <= last.end) {
            new.start = new.start.min(last.start);
        }
        new.start = memchr::memrchr(b'\n', &bytes[..new.start]).map_or(0, |at| at + 1);
        self.0.push(new);
    }

    pub(super) fn into_ranges(self) -> impl Iterator<Item = Range<usize>> {
        self.0.into_iter()
    }
}
