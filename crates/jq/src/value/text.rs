//! A value as JSON, and as a description for an error.

use std::fmt;

use jsonfit_core::push_quoted;

use super::Value;
use crate::error::clipped;

const MAX_KEYS: usize = 20;
pub(super) const MAX_KEY_CHARS: usize = 40;

impl Value {
    pub(crate) fn json(&self) -> String {
        let mut out = String::new();
        self.push_json(&mut out);
        out
    }

    pub(crate) fn push_json(&self, out: &mut String) {
        match self {
            Value::Array(items) if let Some(node) = items.node() => node.push_minified(out),
            Value::Object(members) if let Some(node) = members.node() => node.push_minified(out),
            Value::Null => out.push_str("null"),
            Value::Boolean(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Value::Number(number) => out.push_str(&number.to_string()),
            Value::String(text) => push_quoted(out, text),
            Value::Array(items) => {
                out.push('[');
                for (place, item) in items.iter().enumerate() {
                    out.push_str(if place > 0 { "," } else { "" });
                    item.push_json(out);
                }
                out.push(']');
            }
            Value::Object(members) => {
                out.push('{');
                for (place, (key, value)) in members.iter().enumerate() {
                    out.push_str(if place > 0 { "," } else { "" });
                    push_quoted(out, key);
                    out.push(':');
                    value.push_json(out);
                }
                out.push('}');
            }
        }
    }
}

/// jaq builds its errors from this, so it gives a value's kind and keys, and not the value.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => f.write_str("null"),
            Value::Array(items) => write!(f, "an array of length {}", items.len()),
            Value::Object(members) if members.is_empty() => f.write_str("an empty object"),
            Value::Object(members) => {
                let keys = members.keys().take(MAX_KEYS);
                let keys = keys.map(|key| format!("{:?}", clipped(key, MAX_KEY_CHARS)));
                write!(f, "an object (keys {}", keys.collect::<Vec<_>>().join(", "))?;
                match members.len().saturating_sub(MAX_KEYS) {
                    0 => f.write_str(")"),
                    more => write!(f, " and {more} more)"),
                }
            }
            scalar => write!(f, "a {}", scalar.type_name()),
        }
    }
}
