//! What a name says about the value that it names.
//!
//! A name is read as a head, a stem and a tail: `db` `password` `hash`. The stem makes it a
//! candidate, the head can confirm or clear it (`api` `key`, `page` `token`), and the tail says
//! whether the value is the secret itself or only a fact about it (`token` `type`).

mod stems;
mod vocabulary;
mod words;

pub(crate) use self::stems::is_variable;
pub(crate) use self::vocabulary::FOREIGN_PASSWORDS;
pub(crate) use self::words::Words;
use self::{stems::Stem, vocabulary::*};
use crate::values::{ends_with_word, is_among, is_digits};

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
    /// A secret if it looks random, or like a password that a person chose.
    Chosen,
    /// A secret unless it reads like the name of a software licence.
    Licence,
    /// A secret only as a long, generated string that is no UUID.
    Generated,
    /// As that, and of mixed case, which a hash is not.
    Key,
}

impl Sense {
    /// Whether the name alone is reason to redact a string.
    pub(crate) fn is_enough(self) -> bool {
        use Sense::*;
        matches!(self, Added | Password | Credential | Collection | Likely | Licence)
    }

    /// The weaker sense for when the name may mean something else, so that the value must also look
    /// like a secret.
    pub(crate) fn doubted(self) -> Sense {
        if self == Sense::Password { Sense::Chosen } else { Sense::Possible }
    }
}

/// The sense of `name` by the built-in rules.
pub(crate) fn sense(name: &str) -> Option<Sense> {
    if !name.is_ascii() && FOREIGN_PASSWORDS.iter().any(|word| name.ends_with(word)) {
        return Some(Sense::Password);
    }
    let mut candidates = stems::candidates(name).peekable();
    // A name with a mask in it was judged before it was masked. Judging what is left could make a
    // second redaction differ from the first.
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

/// The sense of a field or variable whose last word is that of a secret only now and then.
pub(crate) fn faint_sense(name: &str) -> Option<Sense> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let last = FAINT_STEMS.iter().find(|word| ends_with_word(stem, word))?;
    let words = Words::of(stem);
    let end = words.text().len().checked_sub(last.len()).filter(|&start| words.is_edge(start))?;
    let head = Head { words: &words, end, is_plural: false, name };
    let is_harmless = head.has(&["public", "publishable", "pub"])
        || head.ends_with(HARMLESS_KEYS)
        || head.ends_with(PAGING)
        || head.ends_with(FACTS)
        || head.ends_with(&["primary", "secondary"]);
    // Records call their ids keys, and those are often hashes.
    let may_be_id = *last == "key" && stem == name && name.contains(char::is_lowercase);
    (!is_harmless).then_some(if may_be_id { Sense::Key } else { Sense::Generated })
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
    // `adminPasswordKey` says under which key a store has the password.
    let is_selector = sense == Sense::Password && name.ends_with("PasswordKey");
    match tail {
        Tail::Carrier if is_selector => Some(Sense::Chosen),
        Tail::Unknown if !sense.is_enough() || sense == Sense::Likely => None,
        Tail::Unknown => Some(sense.doubted()),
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

/// Whether `value` is `name` again, for people to read: `apiKey: "API key"`.
pub(crate) fn is_caption(value: &str, name: &str) -> bool {
    value.len() <= 2 * name.len() && Words::of(value).text() == Words::of(name).text()
}

/// Whether a member of this name is a state, a count, a time or a description. Unlike a label such
/// as `user` or `service`, it is hardly ever the key of a secret in a map.
pub(crate) fn is_descriptive(name: &str) -> bool {
    let is_listed = |word: &str| is_among(word, DESCRIPTIVE);
    let last = jsonfit_core::words(name).last();
    last.is_some_and(|last| is_listed(last) || last.strip_suffix('s').is_some_and(is_listed))
}

/// Whether a member of this name labels or describes its object, and is not its content.
pub(crate) fn is_label(name: &str) -> bool {
    let last = jsonfit_core::words(name).filter(|word| !is_digits(word)).last();
    last.is_some_and(|last| is_among(last, FACTS) || is_among(last, LABELS))
}
