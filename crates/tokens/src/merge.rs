//! Byte-pair merging: the neighbours that make the lowest rank join, leftmost first, until none can.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::layout::NO_RANK;
use crate::vocabulary::Vocabulary;

/// The longest piece whose token boundaries fit in the bits of a `u64`.
const SHORT: usize = 63;

/// A long piece is merged this many bytes at a time, which keeps its time linear.
const WINDOW: usize = 1024;

/// The tokens in one piece.
pub(crate) fn count(vocabulary: &Vocabulary, piece: &[u8]) -> usize {
    match piece.len() {
        1 => 1,
        _ if vocabulary.rank(piece) != NO_RANK => 1,
        2 => 2,
        ..=8 => count_short::<8>(vocabulary, piece),
        9..=16 => count_short::<16>(vocabulary, piece),
        17..=SHORT => count_short::<64>(vocabulary, piece),
        _ => count_long(vocabulary, piece),
    }
}

/// Finds each merge by a scan, on the stack. The piece has at most `N` bytes and is not a token.
fn count_short<const N: usize>(vocabulary: &Vocabulary, piece: &[u8]) -> usize {
    const NONE: u32 = NO_RANK << 8;
    let merge = |start: usize, end: usize| vocabulary.rank(&piece[start..end]) << 8 | start as u32;
    let mut merges = [NONE; N];
    for (start, slot) in merges.iter_mut().enumerate().take(piece.len() - 1) {
        *slot = merge(start, start + 2);
    }
    let mut boundaries = u64::MAX >> (SHORT - piece.len());
    let mut tokens = piece.len();
    while tokens > 2 {
        let best = merges.iter().fold(NONE, |best, &merge| best.min(merge));
        if best >= NONE {
            break;
        }
        let start = usize::from(best as u8);
        let joint = boundary_after(boundaries, start);
        let end = boundary_after(boundaries, joint);
        boundaries ^= 1 << joint;
        tokens -= 1;
        merges[joint] = NONE;
        merges[start] =
            if end < piece.len() { merge(start, boundary_after(boundaries, end)) } else { NONE };
        if let Some(before) = (boundaries & ((1 << start) - 1)).checked_ilog2() {
            merges[before as usize] = merge(before as usize, end);
        }
    }
    tokens
}

fn boundary_after(boundaries: u64, at: usize) -> usize {
    at + 1 + (boundaries >> (at + 1)).trailing_zeros() as usize
}

/// Merges window after window.
///
/// Tokens are a text's encoding exactly when each two neighbours are the encoding of their own
/// bytes. So a window that starts at an earlier token and yields that token again continues the
/// encoding; one that does not is merged again from further back.
fn count_long(vocabulary: &Vocabulary, piece: &[u8]) -> usize {
    let mut window = Window::default();
    let mut lengths: Vec<u8> = Vec::new();
    let mut done = 0;
    let mut overlap = 2;
    while done < piece.len() {
        let kept = lengths.len().saturating_sub(overlap);
        let start = done - lengths[kept..].iter().map(|&length| usize::from(length)).sum::<usize>();
        let end = piece.len().min(done + WINDOW);
        window.merge(vocabulary, &piece[start..end]);
        if kept == 0 || window.lengths().next() == Some(lengths[kept]) {
            lengths.truncate(kept);
            lengths.extend(window.lengths());
            (done, overlap) = (end, 2);
        } else {
            overlap *= 2;
        }
    }
    lengths.len()
}

/// Finds each merge with a heap.
#[derive(Default)]
struct Window<'a> {
    bytes: &'a [u8],
    /// One for each byte. Only those where a token starts are current.
    parts: Vec<Part>,
    /// Each is a rank above 32 bits of start. It is stale once that part has another rank.
    merges: BinaryHeap<Reverse<u64>>,
}

#[derive(Clone, Copy)]
struct Part {
    length: u8,
    length_before: u8,
    /// The rank of this token joined to the next.
    rank: u32,
}

impl<'a> Window<'a> {
    fn merge(&mut self, vocabulary: &Vocabulary, bytes: &'a [u8]) {
        // A run of one character gives the same window again and again.
        if bytes == self.bytes {
            return;
        }
        self.bytes = bytes;
        self.parts.clear();
        self.parts.resize(bytes.len(), Part { length: 1, length_before: 1, rank: NO_RANK });
        self.merges.reserve(bytes.len());
        for start in 0..bytes.len() {
            self.offer(vocabulary, start);
        }
        while let Some(Reverse(merge)) = self.merges.pop() {
            let (rank, start) = ((merge >> 32) as u32, merge as u32 as usize);
            if self.parts[start].rank == rank {
                self.join(vocabulary, start);
            }
        }
    }

    fn join(&mut self, vocabulary: &Vocabulary, start: usize) {
        let joint = self.end(start);
        let length = self.parts[start].length + self.parts[joint].length;
        self.parts[joint].rank = NO_RANK;
        self.parts[start].length = length;
        if let Some(next) = self.parts.get_mut(start + usize::from(length)) {
            next.length_before = length;
        }
        self.offer(vocabulary, start);
        if start > 0 {
            self.offer(vocabulary, start - usize::from(self.parts[start].length_before));
        }
    }

    /// Queues the merge of the token at `start` with the next, if they make a token.
    fn offer(&mut self, vocabulary: &Vocabulary, start: usize) {
        let joint = self.end(start);
        let rank = if joint < self.bytes.len() {
            vocabulary.rank(&self.bytes[start..self.end(joint)])
        } else {
            NO_RANK
        };
        self.parts[start].rank = rank;
        if rank != NO_RANK {
            self.merges.push(Reverse(u64::from(rank) << 32 | start as u64));
        }
    }

    fn end(&self, start: usize) -> usize {
        start + usize::from(self.parts[start].length)
    }

    fn lengths(&self) -> impl Iterator<Item = u8> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let length = self.parts.get(start)?.length;
            start += usize::from(length);
            Some(length)
        })
    }
}
