//! A name without its case style.

/// Only the end of a longer name is read: that is where its stem is.
const MAX_LETTERS: usize = 96;

/// The letters and digits of a name in lower case, and where its words meet.
pub(crate) struct Words {
    text: String,
    /// Bit `i` is set if a word starts or ends at byte `i` of `text`.
    edges: u128,
}

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        let bytes = name.as_bytes();
        let start = bytes.len().saturating_sub(MAX_LETTERS);
        let mut words = Words { text: String::with_capacity(bytes.len() - start), edges: 1 };
        for at in (start..bytes.len()).filter(|&at| bytes[at].is_ascii_alphanumeric()) {
            let goes_on =
                at > 0 && bytes[at].is_ascii_lowercase() && bytes[at - 1].is_ascii_alphabetic();
            if !goes_on && is_word_edge(bytes, at) {
                words.edges |= 1 << words.text.len();
            }
            words.text.push(char::from(bytes[at].to_ascii_lowercase()));
        }
        words.edges |= 1 << words.text.len();
        words
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_edge(&self, at: usize) -> bool {
        self.edges >> at & 1 == 1
    }

    /// The start of the last `stem`. Names are too short to repay a searcher's set-up.
    pub(crate) fn rfind(&self, stem: &str) -> Option<usize> {
        let stem = stem.as_bytes();
        let mut windows = self.text.as_bytes().windows(stem.len());
        windows.rposition(|window| window[0] == stem[0] && window[1] == stem[1] && window == stem)
    }

    /// The words from `start` on. The first may be the rest of a word.
    pub(crate) fn from(&self, start: usize) -> impl Iterator<Item = &str> {
        self.between(start, self.text.len())
    }

    pub(crate) fn between(&self, mut start: usize, end: usize) -> impl Iterator<Item = &str> {
        let ends = (start + 1..=end).filter(move |&at| at == end || self.is_edge(at));
        ends.map(move |at| &self.text[std::mem::replace(&mut start, at)..at])
    }
}

/// Whether one word ends or another starts just before byte `at`, in any case style.
pub(crate) fn is_word_edge(name: &[u8], at: usize) -> bool {
    let (Some(before), Some(here)) = (name[..at].last(), name.get(at)) else {
        return true;
    };
    // The `K` of `APIKey` starts a word; the `T` of `JWTs` does not.
    let starts_capitalized = || match name[at + 1..] {
        [b's'] => false,
        [next, ..] => next.is_ascii_lowercase(),
        [] => false,
    };
    !before.is_ascii_alphanumeric()
        || !here.is_ascii_alphanumeric()
        || before.is_ascii_digit() != here.is_ascii_digit()
        || here.is_ascii_uppercase() && (before.is_ascii_lowercase() || starts_capitalized())
}
