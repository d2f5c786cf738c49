//! Words the hint: that this is a sample, a legend, and one way to fetch more.

use jsonfit_core::push_quoted;

use super::write::Legend;
use crate::Hint;

/// How much the hint may say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wordiness {
    Silent,
    /// No legend.
    Terse,
    Full,
}

/// What to fetch next.
#[derive(Clone)]
pub(crate) enum Fetch {
    Path(String),
    /// A path that ends in a slice: the rest of an array.
    Rest(String),
    /// The root string, less this many characters.
    From(usize),
}

pub(super) struct Wording<'a> {
    pub(super) hint: &'a Hint,
    pub(super) wordiness: Wordiness,
    pub(super) legend: Legend,
    pub(super) has_facts: bool,
    pub(super) is_page: bool,
}

impl Wording<'_> {
    /// For an output from which something was cut. It says no more than `fits` allows.
    pub(super) fn sample(
        &self,
        reference: Option<&str>,
        fetch: &Fetch,
        fits: impl Fn(&str) -> bool,
    ) -> String {
        if let Some(fixed) = self.fixed() {
            return fixed;
        }
        let opening = match (self.is_page, self.has_facts && self.wordiness == Wordiness::Full) {
            (false, false) => "A sample.",
            (false, true) => "A sample; facts cover all items.",
            (true, false) => "One page.",
            (true, true) => "One page; facts cover all items.",
        };
        let closing = |fetch: &Fetch| match reference {
            Some(reference) => format!(
                "{}: {}",
                if self.is_page { "Next" } else { "Fetch" },
                self.command(reference, fetch)
            ),
            None => "The rest was not stored.".to_owned(),
        };
        let root = Fetch::Path("$".to_owned());
        let is_short = self.is_page || fits(&format!("{opening} {}", closing(fetch)));
        let closing = closing(if is_short { fetch } else { &root });
        let mut entries = self.entries();
        loop {
            let legend = if entries.is_empty() { String::new() } else { entries.join("; ") + ". " };
            let text = format!("{opening} {legend}{closing}");
            if fits(&text) || entries.pop().is_none() {
                return text;
            }
        }
    }

    /// For an output that has the whole document.
    pub(super) fn lossless(&self) -> String {
        self.fixed().unwrap_or_else(|| match self.entries().join("; ") {
            legend if legend.is_empty() => legend,
            legend => format!("Complete. {legend}."),
        })
    }

    /// The hint, if there is none to word: the caller gave its own, or there is no room.
    fn fixed(&self) -> Option<String> {
        match self.hint {
            Hint::Text(own) => Some(own.clone()),
            _ => (self.wordiness == Wordiness::Silent).then(String::new),
        }
    }

    /// The legend, the least guessable marker first.
    fn entries(&self) -> Vec<&'static str> {
        let Legend { skip, more, cut, table, each, same, held } = self.legend;
        let all = [
            (skip, "$skip a:b hides items a to b-1"),
            (table && !each, "$rows follow $cols"),
            (each, "$rows follow $cols, plus $each"),
            (more, "$more counts hidden keys"),
            (same, "$same is in shared"),
            (cut, "$cut hides an object"),
            (held, "$json is JSON in a string"),
        ];
        let in_use =
            all.into_iter().filter(|(is_used, _)| *is_used && self.wordiness == Wordiness::Full);
        in_use.map(|(_, entry)| entry).collect()
    }

    /// Paths never hold a single quote, so they are safe between two.
    fn command(&self, reference: &str, fetch: &Fetch) -> String {
        match (self.hint, fetch) {
            (Hint::Tool(tool), Fetch::Path(path) | Fetch::Rest(path)) => {
                let mut quoted = String::new();
                push_quoted(&mut quoted, path);
                format!("{tool}(ref=\"{reference}\", path={quoted})")
            }
            (Hint::Tool(tool), Fetch::From(skipped)) => {
                format!("{tool}(ref=\"{reference}\", from={skipped})")
            }
            (hint, fetch) => {
                let flags = if let Hint::Command(flags) = hint { flags.trim() } else { "" };
                let what = match fetch {
                    Fetch::Path(path) | Fetch::Rest(path) => format!("'{path}'"),
                    Fetch::From(skipped) => format!("--from {skipped}"),
                };
                format!("jsonfit get {reference} {what} {flags}").trim_end().to_owned()
            }
        }
    }
}
