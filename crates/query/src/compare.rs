//! Values in a filter, and RFC 9535's comparisons of them.

use std::borrow::Cow;
use std::cmp::Ordering;

use jsonfit_core::{Kind, Node};

use crate::Error;
use crate::cost::Meter;
use crate::number::Number;
use crate::syntax::Comparison;

pub(crate) enum Value<'v> {
    /// What a path without a match gives. It equals only itself.
    Nothing,
    Null,
    Boolean(bool),
    Number(Number<'v>),
    /// A length or a count.
    Size(usize),
    String(Cow<'v, str>),
    Container(Node<'v>),
}

impl<'v> Value<'v> {
    pub(crate) fn of(node: Node<'v>, meter: &Meter) -> Result<Self, Error> {
        meter.spend_on_text(if node.is_container() { 0 } else { node.span().range().len() })?;
        let scalar = match node.kind() {
            Kind::Null => Some(Value::Null),
            Kind::Boolean => node.as_bool().map(Value::Boolean),
            Kind::Number => Number::of(node).map(Value::Number),
            Kind::String => node.as_str().map(Value::String),
            Kind::Array | Kind::Object => None,
        };
        Ok(scalar.unwrap_or(Value::Container(node)))
    }

    /// The order of two numbers or two strings. Nothing else has one.
    fn order(&self, other: &Value<'_>) -> Option<Ordering> {
        match (self, other) {
            (Value::String(a), Value::String(b)) => Some(a.as_ref().cmp(b.as_ref())),
            (Value::Number(a), Value::Number(b)) => a.compare(*b),
            (Value::Size(a), Value::Size(b)) => Some(a.cmp(b)),
            (Value::Size(a), Value::Number(b)) => {
                Number { nearest: *a as f64, spelling: &a.to_string() }.compare(*b)
            }
            (Value::Number(_), Value::Size(_)) => other.order(self).map(Ordering::reverse),
            _ => None,
        }
    }

    fn equals(&self, other: &Value<'v>, meter: &Meter) -> Result<bool, Error> {
        Ok(match (self, other) {
            (Value::Nothing, Value::Nothing) | (Value::Null, Value::Null) => true,
            (Value::Boolean(a), Value::Boolean(b)) => a == b,
            (Value::Container(a), Value::Container(b)) => deep_equals(*a, *b, meter)?,
            _ => self.order(other) == Some(Ordering::Equal),
        })
    }
}

impl Comparison {
    pub(crate) fn holds<'v>(
        self,
        left: &Value<'v>,
        right: &Value<'v>,
        meter: &Meter,
    ) -> Result<bool, Error> {
        let is = |order| left.order(right) == Some(order);
        Ok(match self {
            Comparison::Equal => left.equals(right, meter)?,
            Comparison::NotEqual => !left.equals(right, meter)?,
            Comparison::Less => is(Ordering::Less),
            Comparison::Greater => is(Ordering::Greater),
            Comparison::LessOrEqual => is(Ordering::Less) || left.equals(right, meter)?,
            Comparison::GreaterOrEqual => is(Ordering::Greater) || left.equals(right, meter)?,
        })
    }
}

/// Both nodes are of one document, so equal keys have equal ids.
fn deep_equals<'d>(left: Node<'d>, right: Node<'d>, meter: &Meter) -> Result<bool, Error> {
    let key = |node: &Node<'_>| node.key().map(|key| key.id());
    let mut pending = vec![(left, right)];
    while let Some((left, right)) = pending.pop() {
        if left.kind() != right.kind() {
            return Ok(false);
        }
        if !left.is_container() {
            if !Value::of(left, meter)?.equals(&Value::of(right, meter)?, meter)? {
                return Ok(false);
            }
            continue;
        }
        let mut lefts: Vec<_> = left.children().collect();
        let mut rights: Vec<_> = right.children().take(lefts.len() + 1).collect();
        meter.spend(1 + lefts.len() + rights.len())?;
        lefts.sort_by_key(key);
        rights.sort_by_key(key);
        if !lefts.iter().map(key).eq(rights.iter().map(key)) {
            return Ok(false);
        }
        pending.extend(lefts.into_iter().zip(rights));
    }
    Ok(true)
}
