//! A question as terms to search for, in any script.

mod everyday;
mod terms;

use std::fmt;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

pub use self::terms::Sort;
use self::terms::terms_of;

/// A set of a question's terms, one bit each.
pub type Terms = u64;

/// The indexes of the terms in a set, ascending.
pub fn each_term(mut terms: Terms) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (terms != 0).then(|| terms.trailing_zeros() as usize)?;
        terms &= terms - 1;
        Some(index)
    })
}

/// Only this much of a question is read.
const MAX_BYTES: usize = 2000;

/// What a reader asked about, ready to be searched for. It matches words, not meanings.
pub struct About {
    lowered: String,
    sorts: Vec<Sort>,
    matcher: AhoCorasick,
    /// By pattern: the term that it spells.
    terms: Vec<usize>,
}

impl About {
    /// Reads a question. It is `None` if there is no word to search for, as in "what is it?".
    pub fn parse(question: &str) -> Option<About> {
        let question = &question[..question.floor_char_boundary(MAX_BYTES)];
        let terms = terms_of(question);
        if terms.is_empty() {
            return None;
        }
        let patterns = terms.iter().enumerate().flat_map(|(index, term)| {
            term.texts.iter().flat_map(|text| spellings(text)).map(move |text| (text, index))
        });
        let (patterns, indexes): (Vec<_>, Vec<_>) = patterns.unzip();
        let matcher = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::DFA))
            .prefilter(false)
            .build(patterns)
            .ok()?;
        let sorts = terms.iter().map(|term| term.sort).collect();
        Some(About { lowered: question.to_lowercase(), sorts, matcher, terms: indexes })
    }

    /// Whether `text` has one of the question's own words, in any form.
    pub fn matches(&self, text: &str) -> bool {
        self.terms_in(text) & self.of_sort(|sort| sort != Sort::Implied) != 0
    }

    /// Each place where a term stands in `text` as a word, or as the stem of one.
    #[doc(hidden)]
    pub fn find<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Terms, std::ops::Range<usize>)> + 'a {
        self.matcher.find_overlapping_iter(text).filter_map(move |found| {
            let (term, bytes) = (self.terms[found.pattern()], text.as_bytes());
            let counts = match self.sorts[term] {
                Sort::Gram => true,
                Sort::Verbatim => {
                    is_word(bytes, found.start(), found.end())
                        && !bytes.get(found.end()).is_some_and(u8::is_ascii_lowercase)
                }
                // A long stem is unlikely to occur by chance, so it counts inside a word too.
                _ => {
                    found.len() >= 8 && !bytes[found.end() - 1].is_ascii_digit()
                        || is_word(bytes, found.start(), found.end())
                }
            };
            counts.then(|| (1 << term, found.range()))
        })
    }

    /// The terms that stand in `text`.
    #[doc(hidden)]
    pub fn terms_in(&self, text: &str) -> Terms {
        self.find(text).fold(0, |all, (term, _)| all | term)
    }

    /// Whether the question has the whole of `value`, as it would an id or a name.
    #[doc(hidden)]
    pub fn names(&self, value: &str) -> bool {
        let is_whole = |value: &str| {
            let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_ascii_alphanumeric());
            self.lowered.match_indices(value).any(|(at, _)| {
                is_edge(self.lowered[..at].chars().next_back())
                    && is_edge(self.lowered[at + value.len()..].chars().next())
            })
        };
        value.len() <= self.lowered.len()
            && is_whole(value.to_lowercase().trim_matches(['_', ' ', '\n']))
    }

    /// The sort of each term, by its bit.
    #[doc(hidden)]
    pub fn sorts(&self) -> &[Sort] {
        &self.sorts
    }

    /// The terms of the wanted sorts.
    #[doc(hidden)]
    pub fn of_sort(&self, is_wanted: impl Fn(Sort) -> bool) -> Terms {
        let wanted = self.sorts.iter().enumerate().filter(|(_, sort)| is_wanted(**sort));
        wanted.fold(0, |all, (index, _)| all | 1 << index)
    }
}

/// Shows no word: a question is a user's text.
impl fmt::Debug for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "About({} terms)", self.sorts.len())
    }
}

/// A term as it may be written. The matcher folds the case of ASCII only, so other letters are
/// searched for in each usual case. A phrase may be an identifier: `exit code` finds `exit_code`.
fn spellings(term: &str) -> Vec<String> {
    let first = term.chars().take(1).flat_map(char::to_uppercase);
    let cased = [first.chain(term.chars().skip(1)).collect(), term.to_uppercase()];
    let cased = cased.into_iter().filter(|cased: &String| !cased.eq_ignore_ascii_case(term));
    let joints = ["", "_", "-"].into_iter().filter(|_| term.contains(' '));
    cased.chain(joints.map(|joint| term.replace(' ', joint))).chain([term.to_owned()]).collect()
}

/// Whether `text[start..end]` starts a word, and is all of it but for a short ending.
fn is_word(text: &[u8], start: usize, end: usize) -> bool {
    let (first, last) = (text[start], text[end - 1]);
    let joins = |one: u8, other: u8| {
        one.is_ascii_digit() && other.is_ascii_digit()
            || one.is_ascii_alphabetic() && other.is_ascii_lowercase()
            || one.is_ascii_uppercase() && other.is_ascii_uppercase()
    };
    let is_hump =
        first.is_ascii_uppercase() && text.get(start + 1).is_some_and(u8::is_ascii_lowercase);
    let ending = text[end..].iter().take(8).take_while(|&&next| joins(last, next)).count();
    let longest_ending = match end - start {
        _ if last.is_ascii_digit() => 0,
        ..=2 => usize::from(text.get(end) == Some(&b's')),
        3 => 1,
        _ => 6,
    };
    (start == 0 || is_hump || !joins(text[start - 1], first)) && ending <= longest_ending
}

#[cfg(test)]
mod tests {
    use super::About;

    #[test]
    fn terms_match_as_words_in_any_form() {
        for (question, text, matches) in [
            ("Which upgrades?", "upgrading", true),
            ("the policies", "Policy", true),
            ("How long did it take?", "durationMs", true),
            ("Who was it?", "author", true),
            ("Who was it?", "duration", false),
            ("pod ip", "status.podIP", true),
            ("the ip", "zip script", false),
            ("the server", "HTTPServer", true),
            ("the server", "HTTPSERVER", false),
            ("job 553", "15530", false),
            ("job 553", "x-553", true),
            ("Где москва", "МОСКВА", true),
            ("東京の人口は", "東京都", true),
        ] {
            assert_eq!(
                About::parse(question).unwrap().terms_in(text) != 0,
                matches,
                "{question} in {text}"
            );
        }
    }

    #[test]
    fn a_question_of_stop_words_is_none() {
        assert!(About::parse("what is it?").is_none());
    }
}
