//! Remembers the counts of recent short texts. JSON repeats its keys and punctuation.

use crate::layout::mix;

const ENTRIES: usize = 4096;

/// An entry is a text's bytes, then four bits of its length and four of its count.
pub(crate) const LONGEST: usize = 15;
const LENGTH_SHIFT: usize = 120;
const COUNT_SHIFT: usize = 124;

/// The widest indentation whose count is remembered.
const WIDEST_INDENT: usize = 1 << 13;

/// For each length, the bits that hold a text's bytes.
static MASKS: [u128; LONGEST + 1] = {
    let mut masks = [0; LONGEST + 1];
    let mut length = 0;
    while length <= LONGEST {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// One thread's memory of one encoding. A new text replaces the one with the same hash.
pub(crate) struct Memo {
    short: Box<[u128]>,
    /// By length, the tokens in a run of spaces, or 0. Indented text has the same on many lines.
    indents: Vec<usize>,
}

impl Memo {
    pub(crate) fn new() -> Self {
        Memo { short: vec![0; ENTRIES].into(), indents: Vec::new() }
    }

    /// The tokens in a piece of any length, from `count` unless it is a known run of spaces.
    pub(crate) fn recall_long(&mut self, piece: &[u8], count: impl FnOnce() -> usize) -> usize {
        if piece.len() > WIDEST_INDENT || piece.iter().any(|&byte| byte != b' ') {
            return count();
        }
        self.indents.resize(self.indents.len().max(piece.len() + 1), 0);
        let known = &mut self.indents[piece.len()];
        if *known == 0 {
            *known = count();
        }
        *known
    }

    /// The tokens in the first `length` of `bytes`, from `count` unless they are remembered.
    /// The bytes after those only make reading them cheaper.
    #[inline(always)]
    pub(crate) fn recall(
        &mut self,
        bytes: &[u8],
        length: usize,
        count: impl FnOnce() -> usize,
    ) -> usize {
        let key = head(bytes) & MASKS[length] | (length as u128) << LENGTH_SHIFT;
        let entry = &mut self.short[mix(key as u64 ^ (key >> 64) as u64) as usize % ENTRIES];
        if *entry & ((1 << COUNT_SHIFT) - 1) != key {
            *entry = key | (count() as u128) << COUNT_SHIFT;
        }
        (*entry >> COUNT_SHIFT) as usize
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
