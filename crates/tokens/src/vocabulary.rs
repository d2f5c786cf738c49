//! Looks bytes up in the tables that the build script wrote.

use crate::layout::{GROUP, NO_RANK, locate, pack};

const ONES: u64 = u64::from_le_bytes([1; GROUP]);
const TOPS: u64 = ONES << 7;

/// The tokens of one encoding, as `layout` describes them.
pub(crate) struct Vocabulary {
    text: &'static [u8],
    tags: &'static [[u8; GROUP]],
    slots: &'static [[u8; 4]],
    pairs: &'static [[u8; 4]],
}

macro_rules! include_vocabulary {
    ($name:literal) => {
        Vocabulary {
            text: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".text")),
            tags: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".tags")).as_chunks().0,
            slots: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".slots")).as_chunks().0,
            pairs: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pairs")).as_chunks().0,
        }
    };
}

pub(crate) static O200K: Vocabulary = include_vocabulary!("o200k");
pub(crate) static CL100K: Vocabulary = include_vocabulary!("cl100k");

impl Vocabulary {
    /// The rank of two or more bytes, or `NO_RANK`. Lower ranks merge first.
    #[inline]
    pub(crate) fn rank(&self, bytes: &[u8]) -> u32 {
        match *bytes {
            [a, b] => u32::from_le_bytes(self.pairs[usize::from(u16::from_be_bytes([a, b]))]),
            _ => self.search(bytes),
        }
    }

    fn search(&self, bytes: &[u8]) -> u32 {
        let (mut group, tag) = locate(bytes, self.tags.len());
        loop {
            let tags = u64::from_le_bytes(self.tags[group]);
            let differences = tags ^ (ONES * u64::from(tag));
            let mut candidates = differences.wrapping_sub(ONES) & !differences & TOPS;
            while candidates != 0 {
                let slot = group * GROUP + candidates.trailing_zeros() as usize / 8;
                let entry = u32::from_le_bytes(self.slots[slot]);
                let (rank, length) = (entry >> 8, usize::from(entry as u8));
                if length == bytes.len() && same(&self.text[rank as usize..][..length], bytes) {
                    return rank;
                }
                candidates &= candidates - 1;
            }
            if tags & TOPS != TOPS {
                return NO_RANK;
            }
            group = (group + 1) % self.tags.len();
        }
    }
}

/// Compares bytes of one length, without a call to `memcmp` for the short ones.
#[inline]
fn same(a: &[u8], b: &[u8]) -> bool {
    if b.len() <= 8 { pack(a) == pack(b) } else { a == b }
}
