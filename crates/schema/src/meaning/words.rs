//! Reads a key or a short value as words, whatever its case style.

/// Lower-case words, each between spaces, so that a phrase is found by one substring search.
#[derive(Clone)]
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut words = String::with_capacity(text.len() + 6);
        words.push(' ');
        for word in jsonfit_core::words(text) {
            if word.is_ascii() {
                words.extend(word.bytes().map(|byte| char::from(byte.to_ascii_lowercase())));
            } else {
                words.push_str(&word.to_lowercase());
            }
            words.push(' ');
        }
        Words(words)
    }

    /// These words, then `more`.
    pub fn and(&self, more: &Words) -> Self {
        Words(format!("{}{}", self.0, &more.0[1..]))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0.split_ascii_whitespace()
    }

    /// Whether `phrase` is the last word, or the last few.
    pub fn ends_with(&self, phrase: &str) -> bool {
        self.0[..self.0.len() - 1].strip_suffix(phrase).is_some_and(|rest| rest.ends_with(' '))
    }

    pub fn ends_with_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.ends_with(phrase))
    }

    /// Whether any of `phrases` is one of the words, or a run of them.
    pub fn has_any(&self, phrases: &[&str]) -> bool {
        let begins = |rest: &str, phrase: &str| {
            rest.as_bytes().get(phrase.len()) == Some(&b' ') && rest.starts_with(phrase)
        };
        self.tails().any(|rest| phrases.iter().any(|phrase| begins(rest, phrase)))
    }

    /// The words from each one on, with a space after the last.
    fn tails(&self) -> impl DoubleEndedIterator<Item = &str> {
        (1..self.0.len()).filter(|&at| self.0.as_bytes()[at - 1] == b' ').map(|at| &self.0[at..])
    }

    pub fn is_any(&self, phrases: &[&str]) -> bool {
        phrases.contains(&self.0.trim())
    }
}

/// The most words of a phrase in a [`Lexicon`].
const LONGEST_PHRASE: usize = 3;

/// An index of a table of phrases. Where several rows match, the first counts.
pub struct Lexicon<T>(foldhash::HashMap<&'static str, (usize, T)>);

impl<T: Copy> Lexicon<T> {
    pub fn new(rows: &[(T, &[&'static str])]) -> Self {
        let entries = rows.iter().enumerate().rev().flat_map(|(row, &(value, phrases))| {
            phrases.iter().map(move |&phrase| (phrase, (row, value)))
        });
        Lexicon(entries.collect::<Vec<_>>().into_iter().collect())
    }

    /// By the last word, or the last few.
    pub fn by_ending(&self, words: &Words) -> Option<T> {
        self.first(words.tails().rev().take(LONGEST_PHRASE).map(str::trim_ascii_end))
    }

    /// By any word, or run of words.
    pub fn by_any(&self, words: &Words) -> Option<T> {
        let phrases = words.tails().flat_map(|rest| {
            (0..rest.len())
                .filter(|&at| rest.as_bytes()[at] == b' ')
                .take(LONGEST_PHRASE)
                .map(|end| &rest[..end])
        });
        self.first(phrases)
    }

    fn first<'p>(&self, phrases: impl Iterator<Item = &'p str>) -> Option<T> {
        phrases
            .filter_map(|phrase| self.0.get(phrase))
            .min_by_key(|(row, _)| row)
            .map(|&(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn every_case_style_gives_the_same_words() {
        for key in ["exitCode", "ExitCode", "exit_code", "EXIT-CODE", "exit.code", "@exit code"] {
            assert_eq!(Words::of(key).iter().collect::<Vec<_>>(), ["exit", "code"], "{key}");
        }
        assert_eq!(
            Words::of("OOMKilled5xx").iter().collect::<Vec<_>>(),
            ["oom", "killed", "5", "xx"]
        );
    }

    #[test]
    fn phrases_match_whole_words_only() {
        let words = Words::of("CrashLoopBackOff");
        assert!(words.has_any(&["back off"]) && words.ends_with("off"));
        assert!(!words.has_any(&["ack", "loo"]) && !words.ends_with("ff"));
    }
}
