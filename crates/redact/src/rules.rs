//! The rules that a user adds to the built-in ones.

use regex::{Regex, RegexBuilder};

use crate::allow::AllowedPath;
use crate::error::Error;
use crate::names::{self, Sense};

#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// Finds an added name in any case style. Being absent by default, it costs no start-up.
    pub(crate) names: Option<Regex>,
    pub(crate) patterns: Vec<Regex>,
    pub(crate) allowed: Vec<AllowedPath>,
}

impl Rules {
    pub(crate) fn new(
        names: &[String],
        patterns: &[String],
        allowed: &[String],
    ) -> Result<Self, Error> {
        let compile = |(index, pattern): (usize, &String)| {
            Regex::new(pattern).map_err(|error| refusal(index + 1, &error))
        };
        Ok(Rules {
            names: name_finder(names)?,
            patterns: patterns.iter().enumerate().map(compile).collect::<Result<_, _>>()?,
            allowed: allowed.iter().map(|path| path.parse()).collect::<Result<_, _>>()?,
        })
    }

    /// Whether text without any built-in anchor can still hold a secret.
    pub(crate) fn adds_any(&self) -> bool {
        self.names.is_some() || !self.patterns.is_empty()
    }

    /// What `name` says about the value that it names.
    pub(crate) fn sense(&self, name: &str) -> Option<Sense> {
        let mut added = self.names.iter().flat_map(|names| names.find_iter(name));
        let is_edge = |at| jsonfit_core::is_word_edge(name, at);
        if added.any(|found| is_edge(found.start()) && is_edge(found.end())) {
            return Some(Sense::Added);
        }
        names::sense(name)
    }
}

fn name_finder(names: &[String]) -> Result<Option<Regex>, Error> {
    let mut choices = Vec::new();
    for name in names {
        let letters: Vec<_> =
            name.chars().filter(|c| c.is_alphanumeric()).map(String::from).collect();
        if letters.is_empty() {
            return Err(Error::Name(name.clone()));
        }
        choices.push(letters.join("[[:punct:] ]*"));
    }
    // The longest first, so that a name is not hidden by another that it starts with.
    choices.sort_by_key(|choice| std::cmp::Reverse(choice.len()));
    let build = || {
        let mut builder = RegexBuilder::new(&choices.join("|"));
        builder.case_insensitive(true).size_limit(usize::MAX).build()
    };
    (!names.is_empty()).then(build).transpose().map_err(|_| Error::Name(names.join(", ")))
}

/// Keeps the last line of the library's message: those before it quote the pattern.
fn refusal(number: usize, error: &regex::Error) -> Error {
    let message = error.to_string();
    let reason = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
    Error::Pattern { number, reason: reason.to_owned() }
}
