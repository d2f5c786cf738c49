//! jq's operators.

use std::collections::BTreeSet;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
use std::rc::Rc;

use jaq_core::ops::Math;

use super::{Fault, Members, Number, Outcome, Value};

const MAX_REPEATED_BYTES: usize = 256 << 20;

impl Add for Value {
    type Output = Outcome;

    fn add(self, other: Self) -> Outcome {
        Ok(match (self, other) {
            (Value::Null, value) | (value, Value::Null) => value,
            (Value::Number(a), Value::Number(b)) => {
                Value::Number(a.combine(&b, i64::checked_add, f64::add))
            }
            (Value::String(mut a), Value::String(b)) => {
                Rc::make_mut(&mut a).push_str(&b);
                Value::String(a)
            }
            (Value::Array(mut a), Value::Array(b)) => {
                a.to_mut().extend(b.into_inner());
                Value::Array(a)
            }
            (Value::Object(mut a), Value::Object(b)) => {
                a.to_mut().extend(b.into_inner());
                Value::Object(a)
            }
            (a, b) => return Err(Fault::math(a, Math::Add, b)),
        })
    }
}

impl Sub for Value {
    type Output = Outcome;

    fn sub(self, other: Self) -> Outcome {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => {
                Ok(Value::Number(a.combine(&b, i64::checked_sub, f64::sub)))
            }
            (Value::Array(a), Value::Array(b)) => {
                #[expect(clippy::mutable_key_type, reason = "converting a value keeps its order")]
                let unwanted: BTreeSet<_> = b.iter().collect();
                Ok(a.iter().filter(|item| !unwanted.contains(item)).cloned().collect())
            }
            (a, b) => Err(Fault::math(a, Math::Sub, b)),
        }
    }
}

impl Mul for Value {
    type Output = Outcome;

    fn mul(self, other: Self) -> Outcome {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => {
                Ok(Value::Number(a.combine(&b, i64::checked_mul, f64::mul)))
            }
            (Value::String(text), Value::Number(times))
            | (Value::Number(times), Value::String(text)) => repeated(&text, times.as_f64()),
            (Value::Object(mut a), Value::Object(b)) => {
                merge(a.to_mut(), &b);
                Ok(Value::Object(a))
            }
            (a, b) => Err(Fault::math(a, Math::Mul, b)),
        }
    }
}

fn repeated(text: &str, times: f64) -> Outcome {
    if times.is_nan() || times < 0.0 {
        Ok(Value::Null)
    } else if text.len().saturating_mul(times as usize) > MAX_REPEATED_BYTES {
        let most = MAX_REPEATED_BYTES >> 20;
        Err(Fault::str(format_args!("the repeated string would be longer than {most} MiB")))
    } else {
        Ok(text.repeat(times as usize).into())
    }
}

fn merge(into: &mut Members, from: &Members) {
    for (key, new) in from {
        match (into.entry(key.clone()).or_default(), new) {
            (Value::Object(old), Value::Object(new)) => merge(old.to_mut(), new),
            (old, new) => *old = new.clone(),
        }
    }
}

impl Div for Value {
    type Output = Outcome;

    fn div(self, other: Self) -> Outcome {
        match (self, other) {
            (Value::Number(_), Value::Number(b)) if b.as_f64() == 0.0 => Err(by_zero()),
            (Value::Number(a), Value::Number(b)) => {
                let whole = |a: i64, b| a.checked_div(b).filter(|quotient| quotient * b == a);
                Ok(Value::Number(a.combine(&b, whole, f64::div)))
            }
            (Value::String(text), Value::String(separator)) => {
                Ok(if text.is_empty() || separator.is_empty() {
                    text.chars().map(|c| Value::from(c.to_string())).collect()
                } else {
                    text.split(separator.as_str()).map(Value::from).collect()
                })
            }
            (a, b) => Err(Fault::math(a, Math::Div, b)),
        }
    }
}

impl Rem for Value {
    type Output = Outcome;

    fn rem(self, other: Self) -> Outcome {
        match (self, other) {
            (Value::Number(_), Value::Number(b)) if b.as_f64().trunc() == 0.0 => Err(by_zero()),
            (Value::Number(a), Value::Number(b)) => {
                Ok(Value::Number(a.combine(&b, i64::checked_rem, |a, b| a.trunc() % b.trunc())))
            }
            (a, b) => Err(Fault::math(a, Math::Rem, b)),
        }
    }
}

fn by_zero() -> Fault {
    Fault::str("cannot divide by zero")
}

impl Neg for Value {
    type Output = Outcome;

    fn neg(self) -> Outcome {
        match self {
            Value::Number(number) => Ok(Value::Number(Number::negated(&number))),
            other => Err(Fault::typ(other, "a number")),
        }
    }
}
