//! One line of a text: where it is, and what can be told from it alone.

mod alarm;
mod excerpt;
mod kind;
mod prefix;
mod recognize;

use std::borrow::Cow;
use std::ops::Range;

use jsonfit_core::terminal::{ESCAPE, sequence_length, without_controls};
use memchr::{memchr, memchr_iter, memchr2, memrchr};

pub(crate) use self::{
    alarm::Alarm,
    excerpt::{excerpt, window},
    kind::{family_of, hash_of, telling_words, template_of},
    prefix::{body, indent, stamp},
    recognize::*,
};
pub use self::{alarm::alarm, kind::kind_of};

/// The place of a line in its text, without its line feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Line {
    fn starting(text: &str, number: usize, start: usize) -> Option<Line> {
        let rest = text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
        Some(Line { number, start, end: start + memchr(b'\n', rest).unwrap_or(rest.len()) })
    }

    pub(crate) fn all(text: &str) -> impl Iterator<Item = Line> + Clone {
        std::iter::successors(Line::starting(text, 1, 0), |line| line.next(text))
    }

    /// The lines from the last to the first.
    pub(crate) fn upward(text: &str) -> impl Iterator<Item = Line> + Clone {
        let above = &text.as_bytes()[..text.len().saturating_sub(1)];
        let start = memrchr(b'\n', above).map_or(0, |at| at + 1);
        let last = Line::starting(text, memchr_iter(b'\n', above).count() + 1, start);
        std::iter::successors(last, |line| line.previous(text))
    }

    pub(crate) fn next(self, text: &str) -> Option<Line> {
        Line::starting(text, self.number + 1, self.end + 1)
    }

    pub(crate) fn previous(self, text: &str) -> Option<Line> {
        let end = self.start.checked_sub(1)?;
        let start = memrchr(b'\n', &text.as_bytes()[..end]).map_or(0, |at| at + 1);
        Some(Line { number: self.number - 1, start, end })
    }

    /// The lines after this one, the nearest first.
    pub(crate) fn below(self, text: &str) -> impl Iterator<Item = Line> {
        std::iter::successors(self.next(text), |line| line.next(text))
    }

    /// The lines before this one, the nearest first.
    pub(crate) fn above(self, text: &str) -> impl Iterator<Item = Line> {
        std::iter::successors(self.previous(text), |line| line.previous(text))
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// What a terminal would leave of it.
    pub(crate) fn visible(self, text: &str) -> Cow<'_, str> {
        visible(&text[self.range()])
    }
}

/// `line` without control sequences, trailing blanks, and all before its last carriage return.
pub(crate) fn visible(line: &str) -> Cow<'_, str> {
    let line = trim_end(line);
    if memchr2(ESCAPE, b'\r', line.as_bytes()).is_none() {
        return Cow::Borrowed(line);
    }
    let mut plain = without_controls(line).into_owned();
    plain.truncate(trim_end(&plain).len());
    plain.drain(..plain.rfind('\r').map_or(0, |at| at + 1));
    Cow::Owned(plain)
}

/// `text` without control sequences that follow its last line feed and make no line.
pub(crate) fn without_last_controls(text: &str) -> &str {
    let lines = &text[..memrchr(b'\n', text.as_bytes()).map_or(0, |at| at + 1)];
    let mut rest = &text.as_bytes()[lines.len()..];
    while let Some(length) = sequence_length(rest) {
        rest = &rest[length..];
    }
    if rest.is_empty() { lines } else { text }
}

/// The separators of files, groups, records and units are blanks too.
fn trim_end(line: &str) -> &str {
    line.trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '\x1C'..='\x1F'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_in_both_directions() {
        let text = "\none\n\ntwo\n";
        let down: Vec<_> = Line::all(text).collect();
        let texts: Vec<_> = down.iter().map(|line| &text[line.range()]).collect();
        assert_eq!(texts, ["", "one", "", "two"]);
        assert!(down[3].above(text).eq(down[..3].iter().rev().copied()));
        for text in [text, text.trim_end(), "\n", "é", ""] {
            assert!(Line::upward(text).eq(Vec::from_iter(Line::all(text)).into_iter().rev()));
        }
    }

    #[test]
    fn a_line_is_seen_as_on_a_terminal() {
        for (line, seen) in [
            ("done \r", "done"),
            ("10%\r50%\r100%\r\x1b[K", "100%"),
            ("\x1b[1;31merror\x1b[0m: no", "error: no"),
            ("a lone \x1b stays\x1b[", "a lone \x1b stays\x1b["),
        ] {
            assert_eq!(visible(line), seen);
        }
    }
}
