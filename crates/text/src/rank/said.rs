//! Remembers what the lines taken so far have said, so that more of the same is worth less.
//!
//! Once `FAILED test_login in 3s` is taken, `FAILED test_login in 5s` is a repeat and keeps about a
//! tenth of its worth. `FAILED test_logout in 3s` has a new word, and keeps most of it.

use foldhash::{HashMap, HashSet};

use super::{Pick, Why, weights};
use crate::line::{
    Line, body, family_of, has_place, hash_of, is_comparison, is_verdict, kind_of, telling_words,
};

/// A longer line is cut, so it costs no more.
const COSTLIEST_BYTES: usize = 300;

/// What is compared of a line. A line is rated again whenever one like it is taken, so this is kept.
struct Traits {
    words: Vec<u64>,
    /// The hash of its very text, and that of its kind.
    identities: [u64; 2],
    family: u64,
    bytes: usize,
    is_taken: bool,
}

pub(super) struct Said<'t> {
    text: &'t str,
    /// By number.
    lines: HashMap<usize, Traits>,
    /// Hashes of words, of kinds and of whole lines.
    hashes: HashSet<u64>,
    families: HashMap<(u64, Why), u16>,
}

impl<'t> Said<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let (lines, hashes, families) = Default::default();
        Said { text, lines, hashes, families }
    }

    pub(super) fn note(&mut self, Pick { line, why, .. }: Pick) {
        let traits = self.lines.entry(line.number).or_insert_with(|| Traits::of(self.text, line));
        if !std::mem::replace(&mut traits.is_taken, true) {
            self.hashes.extend(traits.words.iter().chain(&traits.identities));
            let siblings = self.families.entry((traits.family, why)).or_default();
            *siblings = siblings.saturating_add(1);
        }
    }

    /// The share of its worth that a pick keeps. It is less if the line has no new word, if many
    /// lines of its family are taken, and if it is long.
    pub(super) fn freshness(&mut self, Pick { line, why, .. }: Pick) -> f32 {
        if matches!(why, Why::Match | Why::Adjoins | Why::Outline) {
            return 1.0;
        }
        let traits = self.lines.entry(line.number).or_insert_with(|| Traits::of(self.text, line));
        if traits.is_taken {
            return 1.0;
        }
        let new = traits.words.iter().filter(|word| !self.hashes.contains(word)).count() as f32;
        let [is_copy, is_of_known_kind] = traits.identities.map(|hash| self.hashes.contains(&hash));
        let is_repeat = is_copy || is_of_known_kind && new == 0.0;
        // 0 with no new word, 0.7 with one, and nearer to 1 with more.
        let some = new / (new + 0.4);
        let novelty = match why {
            Why::Routine => weights::REPEAT.max(new / (traits.words.len() + 1) as f32),
            Why::Explains | Why::Bookend
                if !is_copy && (!is_repeat || has_values(&line.visible(self.text))) =>
            {
                (3.0 + some) / 4.0
            }
            _ if is_repeat => weights::REPEAT,
            // One new word, such as a test's name, is enough to make it a different failure.
            _ => weights::NO_NEW_WORD + (1.0 - weights::NO_NEW_WORD) * some,
        };
        let siblings = self.families.get(&(traits.family, why)).copied().unwrap_or(0);
        let per_sibling = match why {
            Why::Routine => weights::PER_CALM_SIBLING,
            // The failure that this line explains was lowered for its family too: don't count that
            // twice.
            Why::Explains => weights::PER_SIBLING / 2.0,
            _ => weights::PER_SIBLING,
        };
        let cost = traits.bytes.clamp(COSTLIEST_BYTES / 4, COSTLIEST_BYTES) - COSTLIEST_BYTES / 4;
        novelty
            / (1.0 + per_sibling * f32::from(siblings))
            / (1.0 + cost as f32 / weights::HALVING_BYTES)
    }
}

impl Traits {
    fn of(text: &str, line: Line) -> Self {
        let seen = line.visible(text);
        let body = body(&seen);
        let own = body.trim_start();
        Traits {
            words: telling_words(&seen).collect(),
            identities: [!hash_of(&own[..own.floor_char_boundary(COSTLIEST_BYTES)]), kind_of(own)],
            family: family_of(&seen),
            bytes: body.len(),
            is_taken: false,
        }
    }
}

/// Whether a line's numbers may be all that it has to say.
fn has_values(line: &str) -> bool {
    is_comparison(line) || has_place(line) || is_verdict(line)
}
