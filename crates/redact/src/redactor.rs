//! The way in: a set of rules, and the builder that adds to it.

use std::borrow::Cow;
use std::fmt;

use jsonfit_core::{Document, Edit, Span};

use crate::document::{self, Findings};
use crate::rules::Rules;
use crate::text::{self, Scanner};
use crate::{Error, Redacted, names};

/// What stands in the place of a secret.
pub const REDACTED: &str = "[REDACTED]";

/// Whether a field of this name holds a secret, by the built-in rules. It is false for a name
/// such as `tokens`, where the value decides.
pub fn is_secret_key(name: &str) -> bool {
    names::sense(name).is_some_and(names::Sense::is_enough)
}

/// Whether any part of `text` is a secret, by the built-in rules of shape.
pub fn looks_like_secret(text: &str) -> bool {
    !Scanner::new(&Rules::default()).scan(text).is_empty()
}

/// Finds secrets and replaces them. The default has the built-in rules, and is free to make.
#[derive(Clone)]
pub struct Redactor {
    /// `None` when disabled.
    rules: Option<Rules>,
}

impl Redactor {
    /// Starts from the built-in rules.
    pub fn builder() -> RedactorBuilder {
        RedactorBuilder::default()
    }

    /// A redactor that changes nothing, for a user who has asked to see secrets.
    pub fn disabled() -> Self {
        Redactor { rules: None }
    }

    /// Replaces the secrets of `document`. One without any comes back as it is, uncopied.
    pub fn redact<'s>(&self, document: Document<'s>) -> Result<Redacted<'s>, Error> {
        let Findings { edits, sites } = self.find(&document);
        let edits = document.source_edits(edits);
        Ok(Redacted::new(document.splice(&edits)?, sites))
    }

    /// The sorted, disjoint edits of the source that [`redact`](Self::redact) would make.
    pub fn edits(&self, document: &Document<'_>) -> Vec<Edit> {
        document.source_edits(self.find(document).edits)
    }

    /// Replaces the secrets in plain text, by the rules that apply inside a string.
    pub fn redact_text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        match self.rules.as_ref().map(|rules| Scanner::new(rules).scan(text)) {
            Some(parts) if !parts.is_empty() => Cow::Owned(text::replace(text, &parts)),
            _ => Cow::Borrowed(text),
        }
    }

    /// The sorted, disjoint edits that [`redact_text`](Self::redact_text) would make.
    #[doc(hidden)]
    pub fn text_edits(&self, text: &str) -> Vec<Edit> {
        let parts = self.rules.iter().flat_map(|rules| Scanner::new(rules).scan(text));
        let span = |range: std::ops::Range<usize>| Span { start: range.start, end: range.end };
        parts.map(|part| Edit { span: span(part.range), text: REDACTED.into() }).collect()
    }

    fn find(&self, document: &Document<'_>) -> Findings {
        let find = |rules: &Rules| document::find(document, Scanner::new(rules), &rules.allowed);
        self.rules.as_ref().map(find).unwrap_or_default()
    }
}

impl Default for Redactor {
    fn default() -> Self {
        Redactor { rules: Some(Rules::default()) }
    }
}

/// Shows no pattern: it may spell out a secret.
impl fmt::Debug for Redactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Redactor").field("enabled", &self.rules.is_some()).finish_non_exhaustive()
    }
}

/// Adds a user's rules to the built-in ones.
#[derive(Clone, Default)]
#[must_use]
pub struct RedactorBuilder {
    names: Vec<String>,
    patterns: Vec<String>,
    allowed: Vec<String>,
}

impl RedactorBuilder {
    /// Treats as secret every name with these words in it, in any case style: `tax_id` also
    /// matches `customerTaxId`.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.names.push(name.into());
        self
    }

    /// Replaces each match of a regular expression in any string, key or comment. If it has a
    /// group named `secret`, only that group goes.
    pub fn pattern(mut self, regex: impl Into<String>) -> Self {
        self.patterns.push(regex.into());
        self
    }

    /// Leaves alone all that is at or under a JSONPath.
    pub fn allow(mut self, path: impl Into<String>) -> Self {
        self.allowed.push(path.into());
        self
    }

    /// Checks and compiles what was added.
    pub fn build(self) -> Result<Redactor, Error> {
        Ok(Redactor { rules: Some(Rules::new(&self.names, &self.patterns, &self.allowed)?) })
    }
}

/// Shows no pattern: it may spell out a secret.
impl fmt::Debug for RedactorBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("RedactorBuilder");
        shown.field("names", &self.names).field("allowed", &self.allowed).finish_non_exhaustive()
    }
}
