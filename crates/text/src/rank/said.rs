//! Remembers what the lines taken so far have said, so that more of the same is worth less.
//!
//! Once `FAILED test_login in 3s` is taken, `FAILED test_login in 5s` is a repeat and keeps about a
//! tenth of its worth. `FAILED test_logout in 3s` has a new word, and keeps most of it.

use foldhash::{HashMap, HashSet};

use super::{Pick, Why, weights};
use crate::line::{
    body, family_of, has_place, hash_of, is_comparison, is_verdict, kind_of, telling_words,
};

/// A longer line is cut, so it costs no more.
const COSTLIEST_BYTES: usize = 300;

#[derive(Default)]
pub(super) struct Said {
    /// By number.
    lines: HashSet<usize>,
    /// Hashes of words, of kinds and of whole lines.
    hashes: HashSet<u64>,
    families: HashMap<(u64, Why), u16>,
}

impl Said {
    pub(super) fn note(&mut self, pick: Pick, seen: &str) {
        if self.lines.insert(pick.line.number) {
            self.hashes.extend(telling_words(seen).chain(identities(seen)));
            let siblings = self.families.entry((family_of(seen), pick.why)).or_default();
            *siblings = siblings.saturating_add(1);
        }
    }

    /// The share of its worth that a pick keeps. It is less if the line has no new word, if many
    /// lines of its family are taken, and if it is long.
    pub(super) fn freshness(&self, pick: Pick, seen: &str) -> f32 {
        if matches!(pick.why, Why::Match | Why::Adjoins | Why::Outline)
            || self.lines.contains(&pick.line.number)
        {
            return 1.0;
        }
        let (new, all) = telling_words(seen).fold((0.0, 0.0), |(new, all), word| {
            (new + f32::from(!self.hashes.contains(&word)), all + 1.0)
        });
        let [is_copy, is_of_known_kind] = identities(seen).map(|hash| self.hashes.contains(&hash));
        let is_repeat = is_copy || is_of_known_kind && new == 0.0;
        // 0 with no new word, 0.7 with one, and nearer to 1 with more.
        let some = new / (new + 0.4);
        let novelty = match pick.why {
            Why::Routine => weights::REPEAT.max(new / (all + 1.0)),
            Why::Explains | Why::Bookend if !is_copy && (!is_repeat || has_values(seen)) => {
                (3.0 + some) / 4.0
            }
            _ if is_repeat => weights::REPEAT,
            // One new word, such as a test's name, is enough to make it a different failure.
            _ => weights::NO_NEW_WORD + (1.0 - weights::NO_NEW_WORD) * some,
        };
        let siblings = self.families.get(&(family_of(seen), pick.why)).copied().unwrap_or(0);
        let per_sibling = match pick.why {
            Why::Routine => weights::PER_CALM_SIBLING,
            // The failure that this line explains was lowered for its family too: don't count that
            // twice.
            Why::Explains => weights::PER_SIBLING / 2.0,
            _ => weights::PER_SIBLING,
        };
        let cost =
            body(seen).len().clamp(COSTLIEST_BYTES / 4, COSTLIEST_BYTES) - COSTLIEST_BYTES / 4;
        novelty
            / (1.0 + per_sibling * f32::from(siblings))
            / (1.0 + cost as f32 / weights::HALVING_BYTES)
    }
}

/// Whether a line's numbers may be all that it has to say.
fn has_values(line: &str) -> bool {
    is_comparison(line) || has_place(line) || is_verdict(line)
}

/// The hash of a line's very text, and that of its kind.
fn identities(line: &str) -> [u64; 2] {
    let line = body(line).trim_start();
    [!hash_of(&line[..line.floor_char_boundary(COSTLIEST_BYTES)]), kind_of(line)]
}
