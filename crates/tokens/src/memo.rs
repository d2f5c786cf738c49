//! Remembers the counts of recent short pieces. JSON repeats its keys and punctuation.

use crate::layout::mix;
use crate::merge;
use crate::vocabulary::Vocabulary;

const ENTRIES: usize = 4096;

/// An entry is a piece's bytes, then four bits of its length and four of its count.
const LONGEST: usize = 15;
const LENGTH_SHIFT: usize = 120;
const COUNT_SHIFT: usize = 124;

/// For each length, the bits that hold a piece's bytes.
static MASKS: [u128; LONGEST + 1] = {
    let mut masks = [0; LONGEST + 1];
    let mut length = 0;
    while length <= LONGEST {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// One thread's memory of one vocabulary. A new piece replaces the one with the same hash.
pub(crate) struct Memo {
    vocabulary: &'static Vocabulary,
    entries: Box<[u128]>,
}

impl Memo {
    pub(crate) fn new(vocabulary: &'static Vocabulary) -> Self {
        Self { vocabulary, entries: vec![0; ENTRIES].into() }
    }

    /// The tokens in `text`, whose pieces end where `split` says.
    #[inline(always)]
    pub(crate) fn count(&mut self, text: &str, split: impl Fn(&str, usize) -> usize) -> usize {
        let entries = &mut self.entries[..ENTRIES];
        let (mut at, mut tokens) = (0, 0);
        while at < text.len() {
            let rest = &text.as_bytes()[at..];
            let length = split(text, at) - at;
            at += length;
            if length > LONGEST {
                tokens += merge::count(self.vocabulary, &rest[..length]);
                continue;
            }
            let key = head(rest) & MASKS[length] | (length as u128) << LENGTH_SHIFT;
            let entry = &mut entries[mix(key as u64 ^ (key >> 64) as u64) as usize % ENTRIES];
            if *entry & ((1 << COUNT_SHIFT) - 1) != key {
                let count = merge::count(self.vocabulary, &rest[..length]);
                *entry = key | (count as u128) << COUNT_SHIFT;
            }
            tokens += (*entry >> COUNT_SHIFT) as usize;
        }
        tokens
    }
}

/// The first sixteen bytes, or all of fewer, in reads of a fixed size.
#[inline(always)]
fn head(bytes: &[u8]) -> u128 {
    if let Some(all) = bytes.first_chunk() {
        u128::from_le_bytes(*all)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|half| u128::from(u64::from_le_bytes(*half)));
        first | last << (8 * (bytes.len() - 8))
    } else {
        bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)).into()
    }
}
