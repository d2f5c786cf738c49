//! jq's order of values: null, false, true, numbers, strings, arrays, objects.

use std::cmp::Ordering;

use super::{Lazy, Members, Text, Value};

impl Value {
    fn rank(&self) -> u8 {
        match self {
            Value::Null => 0,
            Value::Boolean(truth) => 1 + u8::from(*truth),
            Value::Number(_) => 3,
            Value::String(_) => 4,
            Value::Array(_) => 5,
            Value::Object(_) => 6,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => a.compare(b),
            (Value::String(a), Value::String(b)) => a.cmp(b),
            (Value::Array(a), Value::Array(b)) => a[..].cmp(b),
            (Value::Object(a), Value::Object(b)) => sorted(a).cmp(&sorted(b)),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

/// Objects compare by their sorted keys, and then by the values in that order.
fn sorted(members: &Lazy<Members>) -> (Vec<&Text>, Vec<&Value>) {
    let mut members: Vec<_> = members.iter().collect();
    members.sort_unstable_by_key(|&(key, _)| key);
    members.into_iter().unzip()
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => a.compare(b).is_eq() && !a.as_f64().is_nan(),
            (Value::Array(a), Value::Array(b)) => a.is_same_as(b) || **a == **b,
            (Value::Object(a), Value::Object(b)) => a.is_same_as(b) || **a == **b,
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Value {}
