//! The terms that credential formats are described in, and how a description is matched.

use std::ops::Range;

use super::Search;
use super::cursor::Cursor;
use super::formats::FORMATS;
use crate::names::Sense;
use crate::values;

/// A set of ASCII bytes.
#[derive(Clone, Copy)]
pub(super) struct Alphabet(u128);

impl Alphabet {
    pub(super) const EMPTY: Alphabet = Alphabet(0);

    pub(super) const fn and(mut self, bytes: &str) -> Self {
        let mut bytes = bytes.as_bytes();
        while let [byte, rest @ ..] = bytes {
            self.0 |= 1 << *byte;
            bytes = rest;
        }
        self
    }

    fn has(self, byte: u8) -> bool {
        byte < 128 && self.0 >> byte & 1 == 1
    }
}

/// Runs are greedy and never give bytes back.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Text(&'static str),
    /// A run of this length, with no more of the alphabet after it.
    Exactly(usize, Alphabet),
    AtLeast(usize, Alphabet),
}

/// One kind of credential.
pub(super) struct Format {
    pub(super) rule: &'static str,
    pub(super) prefixes: &'static [&'static str],
    /// For a format whose literal is in the middle, the least that comes before it.
    lead: Option<(usize, Alphabet)>,
    body: &'static [Piece],
    is_weak: bool,
    keeps_prefix: bool,
    is_mixed: bool,
}

pub(super) const fn format(
    rule: &'static str,
    prefixes: &'static [&'static str],
    body: &'static [Piece],
) -> Format {
    Format {
        rule,
        prefixes,
        lead: None,
        body,
        is_weak: false,
        keeps_prefix: false,
        is_mixed: false,
    }
}

impl Format {
    /// The prefix occurs in ordinary text, so it must start a word and the body must be no words.
    pub(super) const fn weak(self) -> Self {
        Format { is_weak: true, ..self }
    }

    /// The prefix is public, as the start of a URL is.
    pub(super) const fn in_url(self) -> Self {
        Format { keeps_prefix: true, ..self }
    }

    /// A hash or a name may start the same, so the body must be generated and have both cases.
    pub(super) const fn of_mixed_case(self) -> Self {
        Format { is_mixed: true, ..self }
    }

    pub(super) const fn led_by(self, least: usize, alphabet: Alphabet) -> Self {
        Format { lead: Some((least, alphabet)), ..self }
    }

    /// The secret whose prefix is at `prefix`. `reach` moves to the end of the first run.
    fn secret(&self, prefix: Cursor<'_>, reach: &mut usize) -> Option<Range<usize>> {
        let body = self.prefixes.iter().find_map(|text| prefix.after(text))?;
        let is_inside_word = self.lead.is_none() && prefix.before().is_ascii_alphanumeric();
        if is_inside_word && (self.is_weak || body.at - prefix.at < 4) {
            return None;
        }
        let start = match self.lead {
            Some((least, alphabet)) => {
                let start = prefix.back_at_most(MAX_LEAD, |byte| alphabet.has(byte));
                (prefix.at - start.at >= least).then_some(start)?
            }
            None if self.is_weak && is_inside_base64(prefix) => return None,
            None if self.keeps_prefix => body,
            None => prefix,
        };
        let mut end = body;
        for piece in self.body {
            end = piece.read(end, reach)?;
        }
        let end = end.back_at_most(end.at - body.at, |byte| byte == b'.');
        if self.is_mixed && !values::is_secret(body.until(end), Sense::Key) {
            return None;
        }
        let needs_proof = self.is_weak || is_inside_word;
        (!needs_proof || is_unlike_words(body.until(end))).then_some(start.at..end.at)
    }
}

const MAX_LEAD: usize = 128;

impl Piece {
    fn read<'t>(self, from: Cursor<'t>, reach: &mut usize) -> Option<Cursor<'t>> {
        match self {
            Piece::Text(text) => from.after(text),
            Piece::Exactly(length, alphabet) => {
                let end = from.skip_at_most(length + 1, |byte| alphabet.has(byte));
                (end.at - from.at == length).then_some(end)
            }
            Piece::AtLeast(least, alphabet) => {
                let end = from.skip(|byte| alphabet.has(byte));
                *reach = if *reach == 0 { end.at } else { *reach };
                (end.at - from.at >= least).then_some(end)
            }
        }
    }
}

/// Whether `body` looks random, or has a run too long for a word or a count.
fn is_unlike_words(body: &str) -> bool {
    let is_long = |run: &str| run.len() >= if values::is_digits(run) { 10 } else { 24 };
    values::has_random_run(body) || body.split(|c: char| !c.is_ascii_alphanumeric()).any(is_long)
}

/// A long run of Base64 has every short prefix somewhere after a `/` or `+`.
fn is_inside_base64(at: Cursor<'_>) -> bool {
    const LINE: usize = 60;
    let start = at.back_at_most(LINE, |byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    at.at - start.at == LINE
}

/// The secret half of an AWS key has no prefix, but it often comes right after its id.
fn take_aws_secret(search: &mut Search<'_>, id_end: usize) {
    let start =
        Cursor::new(search.text, id_end).skip_at_most(8, |byte| b" \t\r\n,:;|\"'".contains(&byte));
    let end = start.skip_at_most(41, |byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    if end.at - start.at == 40 && !values::is_wordlike(start.until(end)) {
        search.found(start.at..end.at, "aws-access-key");
    }
}

/// Remembers, for each format tried on a long run, where that run ends. Another prefix inside the
/// run would read it again and fare the same.
#[derive(Default)]
pub(super) struct Shapes(Vec<(u8, usize)>);

impl Shapes {
    /// Tries one format at `at`. It gives 0 as the place to resume, which skips nothing: all
    /// formats share that place, and what one has read may still hold another's secret.
    pub(super) fn read(&mut self, search: &mut Search<'_>, at: usize, row: u8) -> usize {
        self.0.retain(|&(_, end)| end > at);
        if self.0.iter().all(|&(tried, _)| tried != row) {
            let (format, mut reach) = (&FORMATS[usize::from(row)], 0);
            if let Some(range) = format.secret(Cursor::new(search.text, at), &mut reach) {
                if format.rule == "aws-access-key" {
                    take_aws_secret(search, range.end);
                }
                search.found(range, format.rule);
            }
            if reach > at + MAX_LEAD {
                self.0.push((row, reach));
            }
        }
        0
    }
}
