//! A question as terms to search for, in any script.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use jsonfit_schema::internal::Words;

/// A set of a question's terms, one bit each.
pub(crate) type Terms = u64;

/// Only this much of a question is read.
const MAX_BYTES: usize = 2000;

#[rustfmt::skip]
const STOP_WORDS: &[&str] = &[
    "a", "an", "the", "of", "in", "on", "at", "to", "for", "from", "by", "with", "and", "or", "is", "are", "was",
    "were", "be", "been", "do", "does", "did", "has", "have", "had", "what", "which", "who", "whom", "whose", "when",
    "where", "why", "how", "that", "this", "these", "those", "it", "its", "there", "any", "about", "as", "i", "me",
    "my", "we", "s", "many", "much", "say", "says", "tell", "tells", "show", "according", "into", "than", "their",
];

/// What a question word asks for, in the words that keys use.
#[rustfmt::skip]
const ASKS: &[(&str, &[&str])] = &[
    ("when", &["time", "date", "creat", "start"]),
    ("why", &["reason", "messag", "error"]),
    ("who", &["user", "author", "owner", "login"]),
    ("how long", &["duration", "elaps", "time"]),
    ("how many", &["count", "total"]),
    ("how big", &["size", "bytes"]),
    ("how large", &["size", "bytes"]),
    ("where", &["path", "file", "location", "line"]),
];

const SUFFIXES: &[&str] = &["ations", "ation", "ies", "ing", "ed", "es", "s", "e", "y"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// An id, path or dotted name, as typed.
    Compound,
    Word,
    /// A word in just the form that the question has.
    Form,
    /// A word of the compound with this index.
    Part(usize),
    /// Two neighbouring words.
    Phrase,
    /// A few characters of a script without spaces.
    Gram,
    /// A word that the question implies. It counts in keys, not in values.
    Implied,
}

pub(crate) struct Question {
    lowered: String,
    pub(super) sorts: Vec<Sort>,
    matcher: AhoCorasick,
    /// By pattern: the term that it spells.
    terms: Vec<usize>,
}

impl Question {
    pub(super) fn parse(text: &str) -> Option<Question> {
        let text = &text[..text.floor_char_boundary(MAX_BYTES)];
        let lowered = text.to_lowercase();
        let terms = terms_of(text, &lowered);
        // The matcher folds ASCII only, so other letters are searched for in each usual case.
        let spellings = terms.iter().enumerate().flat_map(|(index, (term, _))| {
            let capital: String = term
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(term.chars().skip(1))
                .collect();
            let cased = [capital, term.to_uppercase()]
                .into_iter()
                .filter(|cased| !cased.eq_ignore_ascii_case(term));
            let joined = ["", "_", "-"]
                .into_iter()
                .filter(|_| term.contains(' '))
                .map(|joint| term.replace(' ', joint));
            cased.chain(joined).chain([term.clone()]).map(move |spelling| (spelling, index))
        });
        let (patterns, indexes): (Vec<_>, Vec<_>) = spellings.unzip();
        let mut builder = AhoCorasick::builder();
        let matcher = builder
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::DFA))
            .prefilter(false)
            .build(patterns)
            .ok()?;
        let sorts: Vec<_> = terms.into_iter().map(|(_, sort)| sort).collect();
        (!sorts.is_empty()).then_some(Question { lowered, sorts, matcher, terms: indexes })
    }

    /// Each place where a term stands in `text` as a word, or as the stem of one.
    pub(crate) fn find<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (Terms, std::ops::Range<usize>)> + 'a {
        self.matcher.find_overlapping_iter(text).filter_map(move |found| {
            let (term, bytes) = (self.terms[found.pattern()], text.as_bytes());
            let counts = match self.sorts[term] {
                Sort::Gram => true,
                Sort::Form => {
                    is_word(bytes, found.start(), found.end())
                        && !bytes.get(found.end()).is_some_and(u8::is_ascii_lowercase)
                }
                // So long a stem is no accident, even where words are run together.
                _ => {
                    found.len() >= 8 && !bytes[found.end() - 1].is_ascii_digit()
                        || is_word(bytes, found.start(), found.end())
                }
            };
            counts.then(|| (1 << term, found.range()))
        })
    }

    pub(crate) fn terms_in(&self, text: &str) -> Terms {
        self.find(text).fold(0, |all, (term, _)| all | term)
    }

    /// Whether the question has the whole of `value`, as it would an id or a name.
    pub(super) fn names(&self, value: &str) -> bool {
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

    pub(super) fn of_sort(&self, is_wanted: impl Fn(Sort) -> bool) -> Terms {
        self.sorts
            .iter()
            .enumerate()
            .filter(|(_, sort)| is_wanted(**sort))
            .fold(0, |all, (index, _)| all | 1 << index)
    }
}

/// The terms, the most telling sorts first, since only as many are kept as [`Terms`] has bits.
fn terms_of(text: &str, lowered: &str) -> Vec<(String, Sort)> {
    let is_edge = |c: char| !c.is_alphanumeric() && c.is_ascii() || "“”‘’«»？。、，".contains(c);
    let tokens: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == '"')
        .map(|token| token.trim_matches(is_edge).trim_end_matches("'s"))
        .filter(|token| !token.is_empty())
        .collect();
    let [mut compounds, mut words, mut parts, mut rest, mut forms] = [const { Vec::new() }; 5];
    for token in &tokens {
        let split = Words::of(token);
        let telling = split.iter().filter(|word| !STOP_WORDS.contains(word)).map(stem);
        if token.chars().any(is_unspaced) {
            words.extend(grams(token));
        } else if split.iter().count() > 1 {
            parts.extend(
                telling
                    .filter(|word| word.len() > 1)
                    .map(|word| (word, Sort::Part(compounds.len()))),
            );
            compounds.push((token.to_lowercase(), Sort::Compound));
        } else if token.len() > 1 && token.bytes().all(|byte| byte.is_ascii_uppercase()) {
            words.push((token.to_lowercase(), Sort::Word));
        } else {
            words.extend(telling.map(|word| (word, Sort::Word)));
            forms.extend(
                split
                    .iter()
                    .filter(|word| {
                        word.len() > 3
                            && !STOP_WORDS.contains(word)
                            && !word.contains(char::is_numeric)
                    })
                    .map(|word| (word.to_owned(), Sort::Form)),
            );
        }
    }
    let asked = Words::of(lowered);
    let implied = ASKS.iter().filter(|(ask, _)| asked.has_any(&[ask])).flat_map(|(_, keys)| *keys);
    rest.extend(implied.map(|key| ((*key).to_owned(), Sort::Implied)));
    let pairs = tokens
        .windows(2)
        .map(|pair| format!("{} {}", pair[0].to_lowercase(), stem(&pair[1].to_lowercase())));
    rest.extend(
        pairs
            .filter(|pair| !pair.split(' ').any(|word| STOP_WORDS.contains(&word)))
            .map(|pair| (pair, Sort::Phrase)),
    );

    let mut terms = compounds;
    for term in [words, parts, rest, forms].concat() {
        if !terms.iter().any(|(known, sort)| {
            *known == term.0 && (*sort == Sort::Form) == (term.1 == Sort::Form)
        }) {
            terms.push(term);
        }
    }
    terms.truncate(Terms::BITS as usize);
    terms
}

fn stem(word: &str) -> String {
    let stems = SUFFIXES.iter().filter_map(|suffix| {
        word.strip_suffix(suffix)
            .filter(|stem| stem.len() >= 4 || stem.len() == 3 && *suffix == "s")
    });
    let long_word = || {
        word.char_indices()
            .nth_back(1)
            .filter(|_| !word.is_ascii() && word.chars().count() > 5)
            .map(|(at, _)| &word[..at])
    };
    stems.into_iter().next().or_else(long_word).unwrap_or(word).to_owned()
}

/// Thai, Lao, Myanmar, Khmer, and the scripts of China, Japan and Korea.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{3040}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}')
}

/// Overlapping runs of characters: two of an ideographic script, three of an alphabet.
fn grams(token: &str) -> Vec<(String, Sort)> {
    let characters: Vec<char> = token.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|one, other| is_unspaced(*one) == is_unspaced(*other));
    let of_run = |run: &[char]| -> Vec<(String, Sort)> {
        let size = if !is_unspaced(run[0]) {
            run.len()
        } else if run[0] < '\u{3040}' {
            3
        } else {
            2
        };
        run.windows(size.min(run.len())).map(|gram| (gram.iter().collect(), Sort::Gram)).collect()
    };
    runs.flat_map(of_run).collect()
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
    use super::Question;

    #[test]
    fn terms_match_as_words_in_any_form() {
        for (question, text, matches) in [
            ("Which upgrades?", "upgrading", true),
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
                Question::parse(question).unwrap().terms_in(text) != 0,
                matches,
                "{question} in {text}"
            );
        }
    }

    #[test]
    fn a_question_of_stop_words_is_none() {
        assert!(Question::parse("what is it?").is_none());
    }
}
