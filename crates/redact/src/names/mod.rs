//! What a name says about the value that it names.
//!
//! A name is read as a head, a stem and a tail: `db` `password` `hash`. The stem makes it a
//! candidate, the head can confirm or clear it (`api` `key`, `page` `token`), and the tail says
//! whether the value is the secret itself or only a fact about it (`token` `type`).

mod stems;
mod vocabulary;
mod words;

pub(crate) use self::stems::is_variable;
pub(crate) use self::words::{Words, is_word_edge};
use self::{stems::Stem, vocabulary::*};

/// How far a name goes towards showing that its value is a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sense {
    /// A user added the name: everything under it goes, with no exception.
    Added,
    /// A secret that a person may have chosen, so it can be a plain word.
    Password,
    /// A secret that a machine made.
    Credential,
    /// A secret, or else a container that lists or refers to secrets by name.
    Collection,
    /// A secret as a string, unless that names a mode. In a container, what looks random goes.
    Likely,
    /// A secret if it is four or more digits, or looks random.
    Code,
    /// A secret if it is a dozen words or more, or looks random.
    Phrase,
    /// What looks random goes, at any depth.
    Tokens,
    /// A secret only as a string that looks random.
    Possible,
    /// A secret only as a long string that looks random and is no UUID.
    Opaque,
    /// A secret only as a URL whose last step looks random.
    Link,
    /// A secret only as a long Base64 string.
    Encoded,
}

impl Sense {
    /// Whether the name alone is reason to redact a string.
    pub(crate) fn is_enough(self) -> bool {
        use Sense::*;
        matches!(self, Added | Password | Credential | Collection | Likely)
    }
}

/// The sense of `name` by the built-in rules.
pub(crate) fn sense(name: &str) -> Option<Sense> {
    let mut candidates = stems::candidates(name).peekable();
    // A name that has lost a secret was judged while it was whole, and must not read anew.
    candidates.peek().filter(|_| !name.contains(crate::REDACTED))?;
    let words = Words::of(name);
    let senses = candidates.filter_map(|stem| read(&words, stem, name));
    let sense = senses.reduce(|best, other| if best.is_enough() { best } else { other })?;
    let is_sentence = name.bytes().filter(|&byte| byte == b' ').count() > 3;
    Some(match sense {
        _ if is_sentence || name.contains(['{', '(', '?', '=']) => Sense::Possible,
        // A route or a package, such as `/oauth/token`, names a container that is no secret.
        sense if sense.is_enough() && name.contains('/') => Sense::Likely,
        sense => sense,
    })
}

/// The sense that the last occurrence of one stem gives the name.
fn read(words: &Words, stem: &Stem, name: &str) -> Option<Sense> {
    let start = words.rfind(stem.text)?;
    let mut end = start + stem.text.len();
    let is_plural =
        words.text()[end..].starts_with('s') && words.is_edge(end + 1) && !words.is_edge(end);
    end += usize::from(is_plural);
    let head = Head { words, end: start, is_plural, name };
    if !words.is_edge(start) && !stem.joins(&head) {
        return None;
    }
    let tail = tail(words, end)?;
    let sense = (stem.sense)(&head)?;
    if head.has(DIGESTS) || head.ends_with(&["public", "publickey", "publishable", "pub"]) {
        return None;
    }
    let is_question = head.starts_with(QUESTIONS) && sense.is_enough();
    match tail {
        Tail::Unknown if !sense.is_enough() || sense == Sense::Likely => None,
        Tail::Unknown => Some(Sense::Possible),
        Tail::Carrier if is_question => Some(Sense::Possible),
        Tail::Carrier => Some(sense),
    }
}

enum Tail {
    /// No words, or only such as leave the value what it is: `hash`, `prod`, `2`.
    Carrier,
    Unknown,
}

/// `None` if the tail makes the name one of a fact about the secret, or of another word.
fn tail(words: &Words, start: usize) -> Option<Tail> {
    let carries = |word: &str| CARRIERS.contains(&word) || word.bytes().all(|b| b.is_ascii_digit());
    let mut tail = Tail::Carrier;
    for (index, word) in words.from(start).enumerate().filter(|(_, word)| !carries(word)) {
        let singular = word.strip_suffix('s').unwrap_or(word);
        let is_joined = index == 0 && !words.is_edge(start);
        if is_joined || FACTS.contains(&word) || FACTS.contains(&singular) {
            return None;
        }
        tail = Tail::Unknown;
    }
    Some(tail)
}

/// The part of a name before its stem.
struct Head<'w> {
    words: &'w Words,
    end: usize,
    /// Whether the stem has a plural `s`.
    is_plural: bool,
    /// The whole name, as spelled.
    name: &'w str,
}

impl Head<'_> {
    fn text(&self) -> &str {
        &self.words.text()[..self.end]
    }

    fn is_empty(&self) -> bool {
        self.end == 0
    }

    /// Whether it ends in one of `choices` as whole words.
    fn ends_with(&self, choices: &[&str]) -> bool {
        let is_last =
            |word: &&str| self.text().ends_with(word) && self.words.is_edge(self.end - word.len());
        choices.iter().any(is_last)
    }

    /// Whether it ends in one of `choices`, which may be run together with what is before it.
    fn ends_in(&self, choices: &[&str]) -> bool {
        choices.iter().any(|word| self.text().ends_with(word))
    }

    fn starts_with(&self, choices: &[&str]) -> bool {
        !self.is_empty() && self.words.from(0).next().is_some_and(|first| choices.contains(&first))
    }

    fn has(&self, choices: &[&str]) -> bool {
        self.words.between(0, self.end).any(|word| choices.contains(&word))
    }
}

/// Whether a container of this name is about paging, so that a `token` in it is a cursor.
pub(crate) fn is_about_paging(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
    is_plain && Words::of(name).from(0).take(3).any(|word| CURSOR_HOLDERS.contains(&word))
}

/// Whether a member of this name labels or describes its object, and is not its content.
pub(crate) fn is_label(name: &str) -> bool {
    let words = Words::of(name);
    let last = words.from(0).filter(|word| !crate::values::is_digits(word)).last();
    last.is_some_and(|last| FACTS.contains(&last) || LABELS.contains(&last))
}
