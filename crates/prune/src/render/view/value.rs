//! Spells values so that no text from the source passes for a part of the view.

use std::borrow::Cow;

use jsonfit_core::{Kind, Node, quoted};
use jsonfit_recipe::internal::Computed;

use crate::render::marker::{self, Extent};
use crate::sample::Sample;

/// A value before it is quoted.
#[derive(Clone, PartialEq)]
pub(super) enum Value<'d> {
    /// A string, with its markers.
    Text(Cow<'d, str>),
    /// Anything else, as JSON.
    Other(Cow<'d, str>),
}

impl<'d> Value<'d> {
    pub(super) fn of(sample: &Sample<'_, 'd>, node: Node<'d>, extent: Extent) -> Self {
        match node.kind() {
            Kind::String => Value::Text(marker::string(sample, node, extent).0),
            Kind::Array | Kind::Object => Value::Other(node.minified().into()),
            _ => Value::Other(node.spelling().into()),
        }
    }

    pub(super) fn number(number: impl ToString) -> Self {
        Value::Other(number.to_string().into())
    }

    pub(super) fn computed(computed: &Computed) -> Self {
        match computed {
            Computed::Text(text) => Value::Text(text.trim_end_matches('\n').to_owned().into()),
            Computed::Number(number) => Value::number(number),
        }
    }

    pub(super) fn has_lines(&self) -> bool {
        matches!(self, Value::Text(text) if text.contains('\n'))
    }

    /// The lines of a text that can stand as a block.
    pub(super) fn block(&self) -> Option<impl Iterator<Item = &str>> {
        let is_plain = |c: char| !is_unprintable(c) || matches!(c, '\n' | '\t');
        match self {
            Value::Text(text) if text.trim_end().contains('\n') && text.chars().all(is_plain) => {
                Some(text.split('\n'))
            }
            _ => None,
        }
    }

    pub(super) fn spelled(&self) -> Cow<'_, str> {
        self.spelled_if(|text| !may_mislead(text))
    }

    /// As one of several values that commas divide.
    pub(super) fn listed(&self) -> Cow<'_, str> {
        self.spelled_if(|text| !may_mislead(text) && !text.contains(','))
    }

    /// With `…` for its first `bytes`.
    pub(super) fn after(&self, bytes: usize) -> String {
        let Value::Text(text) = self else { return self.spelled().into() };
        let is_bare = !may_mislead(&["x", &text[bytes..]].concat());
        let rest = ["…", &text[bytes..]].concat();
        if is_bare { rest } else { quoted(&rest) }
    }

    fn spelled_if(&self, is_bare: impl Fn(&str) -> bool) -> Cow<'_, str> {
        match self {
            Value::Text(text) if !is_bare(text) => quoted(text).into(),
            Value::Text(text) | Value::Other(text) => Cow::Borrowed(text),
        }
    }
}

/// A map's key where it says which item a row is.
pub(super) fn key(key: &str) -> String {
    let is_bare = !may_mislead(key)
        && !key.contains(|c: char| c == ',' || c.is_whitespace())
        && !key.starts_with(['>', '#', '[', '…'])
        && !matches!(key, "where" | "otherwise" | "at");
    if is_bare { key.to_owned() } else { quoted(key) }
}

fn may_mislead(text: &str) -> bool {
    let starts_with_marker = || {
        text.starts_with("[REDACTED]")
            || marker::text_cuts(text).next().is_some_and(|cut| cut.start == 0)
    };
    let is_syntax = |c| matches!(c, '|' | '×' | '"') || is_unprintable(c);
    // This is quick, and clears most texts.
    let is_plain = |byte| matches!(byte, b' '..=b'~') & !matches!(byte, b'|' | b'"' | b'[');
    let is_all_plain = text.bytes().fold(true, |all, byte| all & is_plain(byte));
    text.trim().len() < text.len().max(1)
        || !is_all_plain && (text.contains(is_syntax) || text.contains("['"))
        || text.starts_with(['[', '{', '(', '+', '…']) && !starts_with_marker()
        || matches!(text, "true" | "false" | "null" | "NaN" | "Infinity" | "-Infinity")
        || text.starts_with(|c: char| c.is_ascii_digit() || c == '-') && is_number(text)
}

/// `007` is no JSON number, so it needs no quotes.
fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    text.parse::<f64>().is_ok() && !matches!(digits, [b'0', b'0'..=b'9', ..])
}

fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}
