//! A vocabulary as the hash table that `layout` describes.

use tiktoken_rs::CoreBPE;

use crate::layout::{GROUP, NO_RANK, locate};

/// With three slots in eight free, few groups are full and most lookups read one.
const TOKENS_PER_GROUP: usize = 5;

pub(crate) fn files(encoder: &CoreBPE) -> Vec<(&'static str, Vec<u8>)> {
    // Ordinary tokens are numbered from zero, and a gap parts them from the special ones.
    let tokens: Vec<_> = (0..).map_while(|id| encoder.decode_bytes(&[id]).ok()).collect();
    let groups = tokens.len() / TOKENS_PER_GROUP;
    let mut text = Vec::new();
    let mut tags = vec![0; groups * GROUP];
    let mut slots = vec![[0; 4]; groups * GROUP];
    let mut pairs = vec![NO_RANK.to_le_bytes(); 1 << 16];
    for token in &tokens {
        let rank = text.len() as u32;
        assert!(rank < NO_RANK && token.len() < 256, "a slot holds the rank and the length");
        text.extend_from_slice(token);
        match token[..] {
            [_] => {}
            [a, b] => pairs[usize::from(u16::from_be_bytes([a, b]))] = rank.to_le_bytes(),
            _ => {
                let (group, tag) = locate(token, groups);
                let mut slot = group * GROUP;
                while tags[slot] != 0 {
                    slot = (slot + 1) % tags.len();
                }
                tags[slot] = tag;
                slots[slot] = (rank << 8 | token.len() as u32).to_le_bytes();
            }
        }
    }
    vec![
        ("text", text),
        ("tags", tags),
        ("slots", slots.into_flattened()),
        ("pairs", pairs.into_flattened()),
    ]
}
