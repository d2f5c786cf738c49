//! A name without its case style.

/// Only the end of a longer name is read: that is where its stem is.
const MAX_LETTERS: usize = 96;

/// The words of a name, run together in lower case, and where they meet.
pub(crate) struct Words {
    text: String,
    /// Bit `i` is set if a word starts or ends at byte `i` of `text`.
    edges: u128,
}

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MAX_LETTERS))..];
        let mut words = Words { text: String::with_capacity(name.len()), edges: 1 };
        for word in jsonfit_core::words(name) {
            words.text.push_str(word);
            words.edges |= 1 << words.text.len();
        }
        words.text.make_ascii_lowercase();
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
