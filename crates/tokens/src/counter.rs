//! Counting, top to bottom: cut at joints, recall, split into pieces, merge.

use std::ops::Range;

use crate::joint::{CHUNK, Joints, Row};
use crate::memo::{LONGEST, Memo};
use crate::vocabulary::{self, Vocabulary};
use crate::{merge, split};

/// All that tells one encoding from another.
pub(crate) struct Counter {
    joints: Joints,
    split: fn(&str, usize) -> usize,
    vocabulary: &'static Vocabulary,
}

pub(crate) static O200K: Counter =
    Counter { joints: Joints::new(true), split: split::o200k, vocabulary: &vocabulary::O200K };

pub(crate) static CL100K: Counter =
    Counter { joints: Joints::new(false), split: split::cl100k, vocabulary: &vocabulary::CL100K };

impl Counter {
    pub(crate) fn count(&self, text: &str, memo: &mut Memo) -> usize {
        let mut row = Row::START;
        let (mut start, mut tokens) = (0, 0);
        for (number, chunk) in text.as_bytes().chunks(CHUNK).enumerate() {
            let mut joints = self.joints.find(chunk, &mut row);
            while joints != 0 {
                let joint = number * CHUNK + joints.trailing_zeros() as usize;
                joints &= joints - 1;
                tokens += self.count_between(text, start..joint, memo);
                start = joint;
            }
        }
        tokens + self.count_between(text, start..text.len(), memo)
    }

    #[inline(always)]
    fn count_between(&self, text: &str, span: Range<usize>, memo: &mut Memo) -> usize {
        match span.end - span.start {
            length @ ..=LONGEST => {
                memo.recall(&text.as_bytes()[span.start..], length, || self.count_new(&text[span]))
            }
            _ => self.count_long(&text[span], memo),
        }
    }

    #[cold]
    fn count_new(&self, text: &str) -> usize {
        self.pieces(text).map(|piece| merge::count(self.vocabulary, &text.as_bytes()[piece])).sum()
    }

    /// Too long to be remembered whole, but its pieces may be.
    #[cold]
    fn count_long(&self, text: &str, memo: &mut Memo) -> usize {
        let count_piece = |piece: Range<usize>| {
            let (rest, length) = (&text.as_bytes()[piece.start..], piece.len());
            let merge = || merge::count(self.vocabulary, &rest[..length]);
            if length <= LONGEST {
                memo.recall(rest, length, merge)
            } else {
                memo.recall_long(&rest[..length], merge)
            }
        };
        self.pieces(text).map(count_piece).sum()
    }

    fn pieces(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            (start < text.len()).then(|| {
                end = (self.split)(text, start);
                start..end
            })
        })
    }
}
