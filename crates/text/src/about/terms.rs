//! Takes a question apart into the terms that are worth searching for.

use frostem::{Algorithm, Stemmer};
use jsonfit_core::words;

use super::Terms;
use super::everyday::EVERYDAY;

#[rustfmt::skip]
const STOP_WORDS: &[&str] = &[
    "a", "an", "the", "of", "in", "on", "at", "to", "for", "from", "by", "with", "and", "or", "is", "are", "was",
    "were", "be", "been", "do", "does", "did", "has", "have", "had", "what", "which", "who", "whom", "whose", "when",
    "where", "why", "how", "that", "this", "these", "those", "it", "its", "there", "any", "about", "as", "i", "me",
    "my", "we", "s", "many", "much", "say", "says", "tell", "tells", "show", "according", "into", "than", "their",
];

/// Where a term comes from, which decides how it is matched and what it weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// An id, a path, a dotted name or a quoted phrase, as typed.
    Compound,
    /// The stem of a word.
    Word,
    /// A word in just the form that the question has.
    Verbatim,
    /// A word of the compound with this index.
    Part(usize),
    /// Two neighbouring words.
    Phrase,
    /// A few characters of a script without spaces.
    Gram,
    /// Any of the keys that an everyday word stands for. It counts in keys, not in values.
    Implied,
}

pub(super) struct Term {
    /// In lower case. Any one of them is a match.
    pub(super) texts: Vec<String>,
    pub(super) sort: Sort,
}

/// The terms, the most telling sorts first, since only as many are kept as [`Terms`] has bits.
pub(super) fn terms_of(question: &str) -> Vec<Term> {
    let is_edge = |c: char| !c.is_alphanumeric() && c.is_ascii() || "“”‘’«»？。、，".contains(c);
    let tokens: Vec<&str> = question
        .split(|c: char| c.is_whitespace() || c == '"')
        .map(|token| token.trim_matches(is_edge).trim_end_matches("'s"))
        .filter(|token| !token.is_empty())
        .collect();
    let is_telling = |word: &String| !STOP_WORDS.contains(&word.as_str());
    let [mut compounds, mut stems, mut parts, mut verbatim] = [const { Vec::new() }; 4];
    for token in &tokens {
        let telling = words(token).map(str::to_lowercase).filter(is_telling);
        if token.chars().any(is_unspaced) {
            stems.extend(grams(token));
        } else if words(token).count() > 1 {
            let long = telling.map(|word| stem(&word)).filter(|word| word.len() > 1);
            parts.extend(long.map(|word| (word, Sort::Part(compounds.len()))));
            compounds.push((token.to_lowercase(), Sort::Compound));
        } else if token.len() > 1 && token.bytes().all(|byte| byte.is_ascii_uppercase()) {
            stems.push((token.to_lowercase(), Sort::Word));
        } else {
            stems.extend(telling.clone().map(|word| (stem(&word), Sort::Word)));
            let long = telling.filter(|word| word.len() > 3 && !word.contains(char::is_numeric));
            verbatim.extend(long.map(|word| (word, Sort::Verbatim)));
        }
    }
    // What stands in quotes is a name, even if it is all stop words: `the spec "When a"`.
    let quoted = question.split(['"', '“', '”']).skip(1).step_by(2).map(str::trim);
    let names = quoted.filter(|name| name.contains(' '));
    compounds.extend(names.map(|name| (name.to_lowercase(), Sort::Compound)));
    let lowered: Vec<_> = tokens.iter().map(|token| token.to_lowercase()).collect();
    let pairs = lowered.windows(2).filter(|pair| pair.iter().all(is_telling));
    let phrases = pairs.map(|pair| (format!("{} {}", pair[0], stem(&pair[1])), Sort::Phrase));

    let term = |(text, sort)| Term { texts: vec![text], sort };
    let mut terms: Vec<_> = compounds.into_iter().map(term).collect();
    let telling = stems.into_iter().chain(parts).map(term).chain(implied(&lowered));
    for new in telling.chain(phrases.chain(verbatim).map(term)) {
        let is_verbatim = |term: &Term| term.sort == Sort::Verbatim;
        if !terms
            .iter()
            .any(|known| known.texts == new.texts && is_verbatim(known) == is_verbatim(&new))
        {
            terms.push(new);
        }
    }
    terms.truncate(Terms::BITS as usize);
    terms
}

/// One term for each row of [`EVERYDAY`] that the question has a phrase of.
fn implied(tokens: &[String]) -> impl Iterator<Item = Term> {
    let stems: Vec<_> = tokens.iter().map(|token| stem(token)).collect();
    let is_asked = move |phrase: &str| {
        stems.windows(phrase.split(' ').count()).any(|run| {
            // Stemming is slow, and a stem is the start of its word.
            let is_same =
                |(word, known): (&str, &String)| word.starts_with(known) && stem(word) == *known;
            phrase.split(' ').zip(run).all(is_same)
        })
    };
    let rows = EVERYDAY.iter().filter(move |(phrases, _)| phrases.split(", ").any(&is_asked));
    rows.map(|(_, keys)| Term { texts: keys.split(' ').map(stem).collect(), sort: Sort::Implied })
}

/// The start that all forms of `word` share: `polic` for `policy` and `policies`.
fn stem(word: &str) -> String {
    let stem = Stemmer::new(Algorithm::English).stem(word);
    let stem = stem.strip_suffix('i').filter(|rest| rest.len() > 3).unwrap_or(&stem);
    let shared = word.chars().zip(stem.chars()).take_while(|(one, other)| one == other).count();
    // The stemmer knows English only. Elsewhere, two letters of a long word pass for its ending.
    let length = if !word.is_ascii() && shared > 5 { shared - 2 } else { shared };
    word.chars().take(if length < 3 { usize::MAX } else { length }).collect()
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
