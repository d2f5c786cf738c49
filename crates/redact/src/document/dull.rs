//! A cache of the strings in which no rule found anything. Rows repeat their values, and comparing
//! a string is many times quicker than searching it.

/// Direct-mapped: a string takes the place of any other with its hash.
pub(super) struct DullStrings<'d>(Vec<(usize, &'d str)>);

impl<'d> DullStrings<'d> {
    pub(super) fn for_nodes(nodes: usize) -> Self {
        DullStrings(vec![(0, ""); (nodes / 2).clamp(1, 2048).next_power_of_two()])
    }

    /// The one entry that can hold this string under this key.
    #[inline]
    pub(super) fn entry(&mut self, key_index: usize, text: &str) -> &mut (usize, &'d str) {
        let bytes = text.as_bytes();
        let sample = match (bytes[bytes.len() / 2..].first_chunk(), bytes.last_chunk()) {
            (Some(middle), Some(last)) => {
                u64::from_le_bytes(*middle).rotate_left(29) ^ u64::from_le_bytes(*last)
            }
            _ => bytes.get(bytes.len() / 2).map_or(0, |&byte| u64::from(byte) << 8),
        };
        let mixed = (sample ^ sample >> 32).wrapping_add((key_index << 16 ^ bytes.len()) as u64);
        let index = (mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}
