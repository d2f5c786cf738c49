//! What the build script, which writes the tables, and the library, which reads them, agree on.
//!
//! A vocabulary is four files. Numbers in them are little-endian.
//!
//! | File | Holds |
//! |---|---|
//! | `text` | Every token's bytes, in the order of merging. A token's offset here is its rank. |
//! | `tags` | One byte of each token's hash, in groups of eight; zero is a free slot. |
//! | `slots` | For each tag, a `u32`: the token's rank, above eight bits of its length. |
//! | `pairs` | For every two bytes, a `u32`: their rank, or `NO_RANK`. |
//!
//! Most lookups fail, and those read only `tags`, which is small enough to stay in cache.

/// Slots in a group. A token whose group is full goes to the next one.
pub(crate) const GROUP: usize = 8;

/// The rank of bytes that are not a token. It is above every real rank.
pub(crate) const NO_RANK: u32 = (1 << 24) - 1;

/// Code points in a block of the class table. Blocks that are alike are stored once.
pub(crate) const BLOCK: usize = 256;

/// The character classes of the splitting patterns, one bit each.
pub(crate) mod classes {
    pub(crate) const UPPER: u8 = 1;
    pub(crate) const LOWER: u8 = 1 << 1;
    pub(crate) const LETTER: u8 = 1 << 2;
    pub(crate) const NUMBER: u8 = 1 << 3;
    pub(crate) const SPACE: u8 = 1 << 4;
    pub(crate) const NEWLINE: u8 = 1 << 5;
    pub(crate) const SYMBOL: u8 = 1 << 6;
    /// May lead a word.
    pub(crate) const PREFIX: u8 = 1 << 7;
}

/// The first group to search for `bytes`, of `groups`, and their tag, whose top bit is set.
#[inline]
pub(crate) fn locate(bytes: &[u8], groups: usize) -> (usize, u8) {
    let mut hash = bytes.len() as u64;
    let mut rest = bytes;
    while let Some((word, tail @ [_, ..])) = rest.split_first_chunk() {
        hash = mix(hash ^ u64::from_le_bytes(*word));
        rest = tail;
    }
    hash = mix(hash.rotate_right(8) ^ pack(rest));
    ((((hash >> 32) * groups as u64) >> 32) as usize, hash as u8 | 0x80)
}

/// Up to eight bytes as one number, which differs for different bytes of the same length.
#[inline]
pub(crate) fn pack(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.last_chunk(), bytes) {
        (Some(head), Some(tail), _) => {
            u64::from(u32::from_le_bytes(*head)) | u64::from(u32::from_le_bytes(*tail)) << 32
        }
        (_, _, &[first, .., last]) => u64::from_le_bytes([first, bytes[1], last, 0, 0, 0, 0, 0]),
        (_, _, &[only]) => u64::from(only),
        _ => 0,
    }
}

/// Spreads every bit of `word` over the result.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
