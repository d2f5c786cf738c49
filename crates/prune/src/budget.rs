//! The fit check. A text with no more bytes than the budget has tokens surely fits. Any other is
//! counted exactly.

use std::cell::Cell;

use jsonfit_core::Node;
use jsonfit_tokens::{LONGEST_TOKEN, Tokenizer, Tokens};

use crate::{Checks, Needs, Report};

/// Bytes to a token in typical output, by which a budget in bytes is estimated in tokens.
const BYTES_PER_TOKEN: usize = 3;

pub(crate) struct Budget<'o> {
    tokens: Option<usize>,
    bytes: Option<usize>,
    tokenizer: &'o dyn Tokenizer,
    checks: Cell<Checks>,
}

/// How one text stands against the budget.
#[derive(Clone, Copy)]
pub(crate) struct Load {
    pub(crate) fits: bool,
    /// In the units of [`Budget::size`], by whichever limit is nearer.
    pub(crate) size: f64,
    tokens: Option<Tokens>,
}

impl<'o> Budget<'o> {
    pub(crate) fn new(
        tokens: Option<Tokens>,
        bytes: Option<usize>,
        tokenizer: &'o dyn Tokenizer,
    ) -> Self {
        Budget { tokens: tokens.map(|most| most.0), bytes, tokenizer, checks: Cell::default() }
    }

    /// The budget as one number of tokens.
    pub(crate) fn size(&self) -> usize {
        let by_bytes = self.bytes.map(|bytes| bytes / BYTES_PER_TOKEN);
        self.tokens.into_iter().chain(by_bytes).min().unwrap_or(usize::MAX).min(u32::MAX as usize)
    }

    pub(crate) fn count(&self, text: &str) -> usize {
        self.tokenizer.count(text).0
    }

    /// The size of a part of the output, in the units of [`size`](Self::size).
    pub(crate) fn part(&self, text: &str) -> usize {
        self.scaled(self.tokens.map(|_| self.tokenizer.count(text)), text.len()).ceil() as usize
    }

    /// Counts `text`, if the budget is in tokens.
    pub(crate) fn load(&self, text: &str) -> Load {
        self.measured(self.tokens.map(|_| self.tokenizer.count(text)), text.len())
    }

    /// As [`load`](Self::load), but counts nothing where the bytes prove that `text` fits.
    pub(crate) fn check(&self, text: &str) -> Load {
        match self.tokens {
            Some(most) if text.len() <= most => self.measured(None, text.len()),
            _ => self.load(text),
        }
    }

    /// As [`check`](Self::check), for a text that may be far too long: `None` if a start of it
    /// is already over, so that the work is in proportion to the budget.
    pub(crate) fn check_long(&self, text: &str) -> Option<Load> {
        if let Some(most) = self.tokens {
            // Cutting a text can add a few tokens at the cut, hence the margin.
            let mut start = most.saturating_mul(5).saturating_add(LONGEST_TOKEN);
            while start < text.len() / 2 {
                self.note(|checks| checks.estimate += 1);
                if self.count(&text[..text.floor_char_boundary(start)]) > most + LONGEST_TOKEN {
                    return None;
                }
                start *= 2;
            }
        }
        Some(self.check(text)).filter(|load| load.fits)
    }

    /// Whether `root` could fit as it is. It stops looking once the answer is no.
    pub(crate) fn may_hold(&self, root: Node<'_>) -> bool {
        let is_unlimited = self.tokens.is_none() && self.bytes.is_none();
        let keys_and_values = root.subtree().flat_map(|node| {
            [
                node.key().map_or("", |key| key.escaped()),
                if node.is_container() { "[" } else { node.spelling() },
            ]
        });
        is_unlimited || self.may_hold_texts(keys_and_values)
    }

    /// Whether `root` could fit were no key written and every value said only once.
    pub(crate) fn may_hold_once(&self, root: Node<'_>) -> bool {
        let mut said = foldhash::HashSet::default();
        let values = root.subtree().filter(|node| !node.is_container()).map(Node::spelling);
        self.may_hold_texts(values.filter(|&value| said.insert(value)))
    }

    /// A lower bound: no token spans two words that punctuation or a space divides.
    fn may_hold_texts<'t>(&self, mut texts: impl Iterator<Item = &'t str>) -> bool {
        self.note(|checks| checks.bound += 1);
        let most_words = self.tokens.unwrap_or(usize::MAX);
        let most_bytes =
            self.bytes.unwrap_or(usize::MAX).min(most_words.saturating_mul(LONGEST_TOKEN));
        let (mut words, mut bytes) = (0, 0);
        texts.all(|text| {
            let start = &text.as_bytes()[..text.len().min(most_words.saturating_mul(16))];
            let is_escaped = start.contains(&b'\\') || start.len() < text.len();
            words += count_words(start);
            // An escape takes six bytes at most, and stands for one at least.
            bytes += text.len() / if is_escaped { 6 } else { 1 };
            words <= most_words && bytes <= most_bytes
        })
    }

    pub(crate) fn note_estimate(&self) {
        self.note(|checks| checks.estimate += 1);
    }

    pub(crate) fn report(&self, text: &str, load: Load) -> Report {
        let counted = || load.tokens.unwrap_or_else(|| self.tokenizer.count(text));
        let needs = (!load.fits).then(|| Needs { tokens: counted(), bytes: text.len() });
        Report { tokens: load.tokens, checks: self.checks.get(), needs }
    }

    fn measured(&self, tokens: Option<Tokens>, bytes: usize) -> Load {
        self.note(|checks| {
            *if tokens.is_some() { &mut checks.exact } else { &mut checks.bound } += 1
        });
        let within = |found: Option<usize>, most: Option<usize>| {
            found.zip(most).is_none_or(|(found, most)| found <= most)
        };
        let fits =
            within(tokens.map(|tokens| tokens.0), self.tokens) && within(Some(bytes), self.bytes);
        Load { fits, size: self.scaled(tokens, bytes), tokens }
    }

    fn scaled(&self, tokens: Option<Tokens>, bytes: usize) -> f64 {
        let share = |found: usize, most: Option<usize>| {
            most.map_or(0.0, |most| found as f64 / most.max(1) as f64)
        };
        let fullest =
            share(tokens.map_or(0, |tokens| tokens.0), self.tokens).max(share(bytes, self.bytes));
        fullest * self.size() as f64
    }

    fn note(&self, tally: impl FnOnce(&mut Checks)) {
        let mut checks = self.checks.get();
        tally(&mut checks);
        self.checks.set(checks);
    }
}

/// Runs of letters and digits that follow punctuation or a space, but not a backslash or apostrophe.
fn count_words(spelled: &[u8]) -> usize {
    let divides = |byte: u8| {
        byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'\\' && byte != b'\''
    };
    let later = spelled
        .iter()
        .zip(spelled.iter().skip(1))
        .filter(|&(&before, byte)| divides(before) & byte.is_ascii_alphanumeric());
    usize::from(spelled.first().is_some_and(u8::is_ascii_alphanumeric)) + later.count()
}

#[cfg(test)]
pub(crate) mod tests;
