//! Spells values so that no text from the source passes for a part of the view.

use jsonfit_core::{Kind, Node, push_quoted};
use jsonfit_recipe::internal::Computed;

use crate::render::marker::{self, Extent};
use crate::sample::Sample;

/// A value before it is quoted.
#[derive(Clone, PartialEq)]
pub(super) enum Value {
    /// A string, with its markers.
    Text(String),
    /// Anything else, as JSON.
    Other(String),
}

impl Value {
    pub(super) fn of<'d>(sample: &Sample<'_, 'd>, node: Node<'d>, extent: Extent) -> Value {
        match node.kind() {
            Kind::String => Value::Text(marker::string(sample, node, extent).0),
            _ => Value::Other(node.minified()),
        }
    }

    pub(super) fn computed(computed: &Computed) -> Value {
        match computed {
            Computed::Text(text) => Value::Text(text.trim_end_matches('\n').to_owned()),
            Computed::Number(number) => Value::Other(number.to_string()),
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

    pub(super) fn spelled(&self) -> String {
        self.spelled_if(|text| !may_mislead(text))
    }

    /// As one of several values that commas divide.
    pub(super) fn listed(&self) -> String {
        self.spelled_if(|text| !may_mislead(text) && !text.contains(','))
    }

    /// With `…` for its first `bytes`.
    pub(super) fn after(&self, bytes: usize) -> String {
        let Value::Text(text) = self else { return self.spelled() };
        let is_bare = !may_mislead(&format!("x{}", &text[bytes..]));
        Value::Text(format!("…{}", &text[bytes..])).spelled_if(|_| is_bare)
    }

    fn spelled_if(&self, is_bare: impl Fn(&str) -> bool) -> String {
        match self {
            Value::Text(text) if !is_bare(text) => quoted(text),
            Value::Text(text) | Value::Other(text) => text.clone(),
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

fn quoted(text: &str) -> String {
    let mut out = String::new();
    push_quoted(&mut out, text);
    out
}

fn may_mislead(text: &str) -> bool {
    let starts_with_marker = text.starts_with("[REDACTED]")
        || marker::text_cuts(text).next().is_some_and(|cut| cut.start == 0);
    text.trim().len() < text.len().max(1)
        || text.contains(|c| matches!(c, '|' | '×' | '"') || is_unprintable(c))
        || text.contains("['")
        || text.starts_with(['[', '{', '(', '+', '…']) && !starts_with_marker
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
