//! Finds the places in a text where a secret could be, so that the rules read only those.
//!
//! An *anchor* is a short literal, such as `ghp_` or `pass`, and its *cue* names the rule to run
//! there. Every three bytes of the text are hashed and looked up in a table that has the rarest
//! three bytes of each anchor. Only on a hit is the whole anchor compared.
//!
//! The compiler builds the table, so a process that redacts one small document pays nothing to
//! start.

use super::cues::{CUES, Cue};
use super::formats::FORMATS;

const CHAINS: usize = 1 << 12;
const CAPACITY: usize = 640;
/// Setting this bit makes a letter lower case.
const CASE: u8 = 0x20;

#[derive(Clone, Copy)]
struct Anchor {
    text: &'static str,
    cue: Cue,
    /// Where its hashed bytes start.
    offset: u8,
    /// The next anchor of its chain, or 0.
    next: u16,
}

struct Table {
    /// By hash, whether any anchor has it. This alone is read for every byte of text.
    filter: [bool; 1 << u16::BITS],
    /// By the low bits of the hash, the first anchor of a chain.
    chains: [u16; CHAINS],
    anchors: [Anchor; CAPACITY],
    count: u16,
}

static TABLE: Table = Table::build();

impl Table {
    const fn build() -> Table {
        let mut table = Table {
            filter: [false; 1 << u16::BITS],
            chains: [0; CHAINS],
            anchors: [Anchor { text: "", cue: Cue::Escape, offset: 0, next: 0 }; CAPACITY],
            count: 0,
        };
        let mut row = 0;
        while row < FORMATS.len() {
            table.add(FORMATS[row].prefixes, Cue::Format(row as u8));
            row += 1;
        }
        row = 0;
        while row < CUES.len() {
            table.add(CUES[row].1, CUES[row].0);
            row += 1;
        }
        table
    }

    const fn add(&mut self, mut texts: &[&'static str], cue: Cue) {
        while let [text, rest @ ..] = texts {
            if let [first, second] = *text.as_bytes() {
                // A prefix of two bytes is entered once for each letter or digit that may follow.
                let mut thirds = b"abcdefghijklmnopqrstuvwxyz0123456789".as_slice();
                while let [third, others @ ..] = thirds {
                    self.link(text, cue, 0, hash(&[first, second, *third], 0));
                    thirds = others;
                }
            } else {
                let at = rarest(text.as_bytes());
                self.link(text, cue, at, hash(text.as_bytes(), at));
            }
            texts = rest;
        }
    }

    const fn link(&mut self, text: &'static str, cue: Cue, offset: usize, hash: u16) {
        let head = &mut self.chains[hash as usize % CHAINS];
        self.filter[hash as usize] = true;
        self.count += 1;
        self.anchors[self.count as usize] = Anchor { text, cue, offset: offset as u8, next: *head };
        *head = self.count;
    }
}

/// Hashes the three bytes at `at`, ignoring case. Sixteen bits wide, so that it vectorizes.
#[inline]
const fn hash(text: &[u8], at: usize) -> u16 {
    let pair = ((text[at] | CASE) as u16) << 8 | (text[at + 1] | CASE) as u16;
    pair.wrapping_mul(0x9E3B).wrapping_add((text[at + 2] | CASE) as u16)
}

/// Where the three bytes start that ordinary text is least likely to have.
const fn rarest(text: &[u8]) -> usize {
    let (mut best, mut best_score, mut at) = (0, 0, 0);
    while at + 3 <= text.len() {
        let score = rarity(text[at]) + rarity(text[at + 1]) + rarity(text[at + 2]);
        let score = if IS_EVERYDAY[hash(text, at) as usize] { 1 } else { score };
        if score > best_score {
            (best, best_score) = (at, score);
        }
        at += 1;
    }
    best
}

/// By hash: whether three bytes are common in JSON though their letters are rare, as `key` and
/// `kub` are. An anchor is looked up by other bytes than these if it can be.
static IS_EVERYDAY: [bool; 1 << u16::BITS] = {
    const WORDS: &[u8] = b"id= log url key config kube workflow security current required monitor \
        long product active access develop looking get_ v1. 01. web by status_count design \
        name type user kubernetes docker create entry login curl _set value path under \
        windows add 512 1.0 as s t s \\u0 ku- er= verb string service its e s t c lo valid test http path_";
    let (mut table, mut at) = ([false; _], 0);
    while at + 3 <= WORDS.len() {
        table[hash(WORDS, at) as usize] = true;
        at += 1;
    }
    table
};

const fn rarity(byte: u8) -> usize {
    static RANKS: [usize; 256] = {
        const COMMONEST_FIRST: &[u8] = b"etaoisrnc /.l0pdmu-hgbf_:yvwkxjqz";
        let (mut ranks, mut rank) = ([COMMONEST_FIRST.len(); _], 0);
        while rank < COMMONEST_FIRST.len() {
            ranks[COMMONEST_FIRST[rank] as usize] = rank;
            rank += 1;
        }
        ranks
    };
    RANKS[byte.to_ascii_lowercase() as usize] + 1
}

/// How many places are filtered between two branches.
const BLOCK: usize = 64;

/// Inlined, this would be mixed with the look-ups and lose its vector instructions.
#[inline(never)]
fn hash_block(block: &[u8; BLOCK + 2], hashes: &mut [u16; BLOCK]) {
    for (at, slot) in hashes.iter_mut().enumerate() {
        *slot = hash(block, at);
    }
}

/// Which of the first places of `text` pass the filter. The first place is the lowest bit.
#[inline]
fn candidates(text: &[u8]) -> u64 {
    let push = |bits: u64, hash: u16| bits * 2 + u64::from(TABLE.filter[usize::from(hash)]);
    let Some(block) = text.first_chunk() else {
        return text.array_windows::<3>().rev().map(|three| hash(three, 0)).fold(0, push);
    };
    let mut hashes = [0; BLOCK];
    hash_block(block, &mut hashes);
    hashes.iter().rev().copied().fold(0, push)
}

/// Shows `visit` the start and cue of each anchor in `text`, until it returns true.
#[inline]
pub(super) fn find(text: &[u8], mut visit: impl FnMut(usize, Cue) -> bool) -> bool {
    for block in (0..text.len()).step_by(BLOCK) {
        let mut places = candidates(&text[block..]);
        while places != 0 {
            let at = block + places.trailing_zeros() as usize;
            places &= places - 1;
            let mut link = TABLE.chains[usize::from(hash(text, at)) % CHAINS];
            while link != 0 {
                let anchor = &TABLE.anchors[usize::from(link)];
                if anchor.start_in(text, at).is_some_and(|start| visit(start, anchor.cue)) {
                    return true;
                }
                link = anchor.next;
            }
        }
    }
    false
}

/// Whether `text` has an anchor that could lead to a secret. A URL cannot without an `@`.
#[inline]
pub(super) fn any_in(text: &[u8], has_at_sign: bool) -> bool {
    find(text, |_, cue| cue != Cue::Url || has_at_sign)
}

impl Anchor {
    #[inline]
    fn start_in(&self, text: &[u8], hashed_at: usize) -> Option<usize> {
        let start = hashed_at.checked_sub(self.offset.into())?;
        let found = text.get(start..start + self.text.len())?;
        let mut pairs = found.iter().zip(self.text.as_bytes());
        let matches = match self.cue {
            // So short a prefix ends many words, and starts few.
            Cue::Format(_) if found.len() == 2 && ends_word(&text[..start]) => false,
            Cue::Format(_) => pairs.all(|(found, wanted)| found == wanted),
            _ => pairs.all(|(found, wanted)| found.to_ascii_lowercase() == *wanted),
        };
        matches.then_some(start)
    }
}

/// The letter of an escape such as `\n` is no part of a word.
fn ends_word(text: &[u8]) -> bool {
    !matches!(text, [.., b'\\', _]) && text.last().is_some_and(u8::is_ascii_alphanumeric)
}
