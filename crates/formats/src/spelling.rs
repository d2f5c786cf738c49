//! How each format spells text: its escapes, in both directions.

use std::ops::Range;

use jsonfit_core::push_escaped;
use quick_xml::escape::resolve_xml_entity;

/// The longest reference that is resolved, such as `&#x0010FFFF;`.
const MAX_REFERENCE_BYTES: usize = 12;

/// How a stretch of the source is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// As it reads: plain text, a comment, a bare cell, CDATA, a YAML block.
    Verbatim,
    /// Between quotes, each of which is doubled inside.
    Doubled(u8),
    /// Between quotes, with backslash escapes.
    Backslashed,
    /// A whole JSON document, inside a JSON string.
    Encoded,
    /// With XML's references, such as `&amp;`.
    Markup,
    /// A YAML scalar with no quotes. Between brackets it can hold no bracket.
    Plain { is_in_flow: bool },
    /// A number or other bare value of JSON or Python. It can only be replaced whole.
    Bare,
    /// What YAML reads as a tag or an anchor, but may be a password. It can have no punctuation.
    Name,
    /// A name in XML, or a YAML anchor, alias or tag that is clearly one. In
    /// `password: &db swordfish`, an edit of all that follows the colon leaves `&db` alone.
    Label,
}

impl Style {
    /// Each character that `spelled` stands for, and where it is spelled.
    pub(crate) fn characters(self, spelled: &str) -> impl Iterator<Item = (Range<usize>, char)> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let rest = &spelled[at..];
            let first = rest.chars().next()?;
            let escape = match (self, first) {
                (Style::Doubled(quote), _) if rest.as_bytes().starts_with(&[quote, quote]) => {
                    Some((first, 2))
                }
                (Style::Backslashed | Style::Encoded, '\\') => backslash_escape(rest),
                (Style::Markup, '&') => reference(rest),
                _ => None,
            };
            let (character, length) = escape.unwrap_or((first, first.len_utf8()));
            at += length;
            Some((at - length..at, character))
        })
    }

    /// The text that `spelled` stands for.
    pub(crate) fn read(self, spelled: &str) -> String {
        self.characters(spelled).map(|(_, character)| character).collect()
    }

    /// `text`, spelled to stand inside a stretch of this style.
    pub(crate) fn spell(self, text: &str) -> String {
        match self {
            Style::Doubled(quote) => {
                let quote = char::from(quote);
                text.replace(quote, &format!("{quote}{quote}"))
            }
            Style::Backslashed | Style::Encoded => {
                let mut escaped = String::new();
                push_escaped(&mut escaped, text);
                escaped
            }
            Style::Markup => quick_xml::escape::escape(text).into_owned(),
            Style::Name | Style::Label => text.replace(|c: char| !c.is_alphanumeric(), ""),
            Style::Verbatim | Style::Plain { .. } | Style::Bare => text.to_owned(),
        }
    }
}

/// The character and length of the escape that `text` starts with, in JSON, YAML or Python.
pub(crate) fn backslash_escape(text: &str) -> Option<(char, usize)> {
    let code = |at: usize, digits: usize| {
        let digits = text.get(at..at + digits)?.chars();
        digits.into_iter().try_fold(0, |sum, digit| Some(sum << 4 | digit.to_digit(16)?))
    };
    let of_code = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
    Some(match text[1..].chars().next()? {
        'x' => (of_code(code(2, 2)?), 4),
        'U' => (of_code(code(2, 8)?), 10),
        'u' => {
            let first = code(2, 4)?;
            let second = code(8, 4).filter(|_| text[6..].starts_with("\\u")).unwrap_or(0);
            match char::decode_utf16([first as u16, second as u16]).next()? {
                Ok(character) => (character, 6 * character.len_utf16()),
                Err(_) => (char::REPLACEMENT_CHARACTER, 6),
            }
        }
        'n' => ('\n', 2),
        'r' => ('\r', 2),
        't' => ('\t', 2),
        'f' => ('\x0c', 2),
        'b' => ('\x08', 2),
        // YAML's rarer escapes, such as `\e`, come out as their letter. Only their place matters.
        other => (other, 1 + other.len_utf8()),
    })
}

/// As [`backslash_escape`], for XML. An entity that a DTD defines is never expanded.
fn reference(text: &str) -> Option<(char, usize)> {
    let end = text.bytes().take(MAX_REFERENCE_BYTES).position(|byte| byte == b';')?;
    let name = &text[1..end];
    let character = match (name.strip_prefix("#x"), name.strip_prefix('#')) {
        (Some(hex), _) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
        (_, Some(decimal)) => char::from_u32(decimal.parse().ok()?),
        _ => resolve_xml_entity(name)?.chars().next(),
    };
    Some((character?, end + 1))
}
