//! Finds, without branching, places where a piece is sure to end.
//!
//! The tokens of a text are those before such a joint plus those after it, each side counted alone.
//! In JSON nearly every piece ends at one, so the splitter, whose branches are hard to predict,
//! runs only on text that has not been seen before.

const LOWER: usize = 0;
const UPPER: usize = 1;
const DIGIT: usize = 2;
const SYMBOL: usize = 3;
/// May start a contraction.
const APOSTROPHE: usize = 4;
const SPACE: usize = 5;
/// A slash or a control character, some of which may trail a run of symbols.
const TRAILER: usize = 6;
const NOT_ASCII: usize = 7;
const KINDS: usize = 8;

/// The most bytes that `Joints::find` takes.
pub(crate) const CHUNK: usize = 64;

static KIND: [u8; 256] = {
    let mut kinds = [0; 256];
    let mut byte = 0;
    while byte < kinds.len() {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => DIGIT,
            b'\'' => APOSTROPHE,
            b' ' => SPACE,
            b'/' | ..b' ' => TRAILER,
            0x80.. => NOT_ASCII,
            _ => SYMBOL,
        } as u8;
        byte += 1;
    }
    kinds
};

/// The kinds of the bytes just read, as the digits of one number.
pub(crate) struct Row(usize);

impl Row {
    /// No joint comes before a text's first byte, as none follows a space.
    pub(crate) const START: Row = Row(SPACE);
}

/// For the kinds of three bytes in a row, whether there is a joint before the last.
pub(crate) struct Joints([bool; KINDS.pow(3)]);

impl Joints {
    /// `at_capitals` says that a capital after a small letter starts a new word.
    pub(crate) const fn new(at_capitals: bool) -> Self {
        let mut joints = [false; KINDS.pow(3)];
        let mut row = 0;
        while row < joints.len() {
            joints[row] = match (row / KINDS / KINDS, row / KINDS % KINDS, row % KINDS) {
                (_, LOWER | UPPER, DIGIT | SYMBOL | SPACE | TRAILER) => true,
                (_, DIGIT, next) => next != DIGIT && next != NOT_ASCII,
                (_, SYMBOL, DIGIT | SPACE) | (SYMBOL, SYMBOL, LOWER | UPPER) => true,
                (before, LOWER, UPPER) => at_capitals && before != APOSTROPHE,
                _ => false,
            };
            row += 1;
        }
        Self(joints)
    }

    /// A bit for each byte of `chunk` that has a joint before it. `row` carries the kinds of the
    /// last bytes from one chunk to the next.
    #[inline(always)]
    pub(crate) fn find(&self, chunk: &[u8], row: &mut Row) -> u64 {
        let mut found = 0_u64;
        for &byte in chunk {
            row.0 = row.0.wrapping_mul(KINDS) + usize::from(KIND[usize::from(byte)]);
            found = 2 * found + u64::from(self.0[row.0 % self.0.len()]);
        }
        found.reverse_bits() >> (CHUNK - chunk.len())
    }
}
