//! Secrets in plain text.

use std::ops::Range;

use crate::REDACTED;
use crate::rules::Rules;

/// A secret stretch of a text.
pub(crate) struct Part {
    pub(crate) range: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'r> {
    pub(crate) rules: &'r Rules,
}

impl<'r> Scanner<'r> {
    pub(crate) fn new(rules: &'r Rules) -> Self {
        Scanner { rules }
    }

    pub(crate) fn scan(self, text: &str) -> Vec<Part> {
        let first = self.rules.patterns.first().into_iter();
        first.flat_map(|p| p.find_iter(text)).map(|found| Part { range: found.range() }).collect()
    }
}

pub(crate) fn replace(text: &str, parts: &[Part]) -> String {
    let (mut replaced, mut from) = (String::with_capacity(text.len()), 0);
    for part in parts {
        replaced.extend([&text[from..part.range.start], REDACTED]);
        from = part.range.end;
    }
    replaced + &text[from..]
}
