//! What a key says about its values: their role, and how they would tell of a failure.

mod judge;
mod role;
mod rules;
mod words;

use std::rc::Rc;

pub use self::judge::Judge;
pub use self::role::Role;
pub use self::rules::{Rule, Scale, Severity};
pub use self::words::{Lexicon, Words};

/// Keys that only say which form of their parent's value this is, as in `Severity.Label`.
const FORMS: &[&str] = &[
    "label",
    "name",
    "value",
    "code",
    "text",
    "id",
    "type",
    "number",
    "normalized",
    "keyword",
    "current",
];

const HEADLINES: &[&str] = &[
    "message",
    "messages",
    "msg",
    "errmsg",
    "evalue",
    "error",
    "err",
    "reason",
    "message template",
];

/// What a key says, worked out once for all the fields that have it.
pub struct Meaning {
    pub words: Words,
    pub role: Role,
    pub rule: Option<Rule>,
    /// Whether it names a message proper, as against a trace, a log or other detail.
    pub is_headline: bool,
    pub(crate) is_form: bool,
}

impl Meaning {
    pub fn of(words: Words) -> Rc<Self> {
        Rc::new(Meaning {
            role: Role::of_key(&words),
            rule: Rule::for_key(&words),
            is_headline: words.ends_with_any(HEADLINES),
            is_form: words.is_any(FORMS),
            words,
        })
    }
}
