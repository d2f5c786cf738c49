//! Numbers. One from the document keeps its spelling until arithmetic touches it.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

/// Doubles hold every integer below this.
const EXACT: f64 = (1_u64 << 53) as f64;

#[derive(Clone)]
pub(crate) enum Number {
    Integer(i64),
    Double(f64),
    /// A spelling that the other two may not give back, with the nearest double.
    Spelled(Rc<(f64, Box<str>)>),
}

impl Number {
    /// `spelling` is a number of a document.
    pub(super) fn spelled(spelling: &str) -> Self {
        match spelling.parse() {
            Ok(integer) if spelling != "-0" => Number::Integer(integer),
            _ => Number::Spelled(Rc::new((spelling.parse().unwrap_or(f64::NAN), spelling.into()))),
        }
    }

    /// Reads a literal or the text of `tonumber`. Only an integer keeps all its digits.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
        let double: f64 = text.parse().ok().filter(|_| is_plain)?;
        Some(match text.parse() {
            Ok(integer) => Number::Integer(integer),
            _ if is_digits(text) && !text.trim_start_matches('-').starts_with('0') => {
                Number::spelled(text)
            }
            _ => double.into(),
        })
    }

    pub(crate) fn as_f64(&self) -> f64 {
        match self {
            Number::Integer(integer) => *integer as f64,
            Number::Double(double) => *double,
            Number::Spelled(spelled) => spelled.0,
        }
    }

    pub(super) fn is_integer(&self) -> bool {
        match self {
            Number::Integer(_) => true,
            Number::Double(_) => false,
            Number::Spelled(spelled) => is_digits(&spelled.1),
        }
    }

    /// Exact for integers while the result has 64 bits.
    pub(super) fn combine(
        &self,
        other: &Self,
        integers: fn(i64, i64) -> Option<i64>,
        doubles: fn(f64, f64) -> f64,
    ) -> Self {
        let exact = match (self, other) {
            (Number::Integer(a), Number::Integer(b)) => integers(*a, *b),
            _ => None,
        };
        exact.map_or_else(|| doubles(self.as_f64(), other.as_f64()).into(), Number::Integer)
    }

    pub(crate) fn negated(&self) -> Self {
        match self {
            Number::Integer(integer) if *integer != i64::MIN => Number::Integer(-integer),
            Number::Spelled(spelled) if self.is_integer() => match spelled.1.strip_prefix('-') {
                Some(digits) => Number::spelled(digits),
                None => Number::spelled(&format!("-{self}")),
            },
            _ => (-self.as_f64()).into(),
        }
    }

    /// A total order, with NaN first. Long integers that share a double are told apart.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        if let (Number::Integer(a), Number::Integer(b)) = (self, other) {
            return a.cmp(b);
        }
        let (a, b) = (self.as_f64(), other.as_f64());
        match a.partial_cmp(&b) {
            None => b.is_nan().cmp(&a.is_nan()),
            Some(Ordering::Equal) if a.is_finite() && a.abs() >= EXACT => {
                let by_size = self.digits().cmp(&other.digits());
                if a < 0.0 { by_size.reverse() } else { by_size }
            }
            Some(order) => order,
        }
    }

    /// The digits of a whole number, after their count.
    fn digits(&self) -> (usize, String) {
        let text =
            if self.is_integer() { self.to_string() } else { format!("{:.0}", self.as_f64()) };
        (text.len(), text)
    }
}

fn is_digits(text: &str) -> bool {
    text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
}

impl From<f64> for Number {
    fn from(double: f64) -> Self {
        if double.fract() == 0.0 && double.abs() < EXACT {
            Number::Integer(double as i64)
        } else {
            Number::Double(double)
        }
    }
}

/// As jq writes it.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let double = match self {
            Number::Integer(integer) => return integer.fmt(f),
            Number::Spelled(spelled) => return f.write_str(&spelled.1),
            Number::Double(double) if double.is_nan() => return f.write_str("null"),
            Number::Double(double) => double.clamp(f64::MIN, f64::MAX),
        };
        let scientific = format!("{double:e}");
        let (mantissa, exponent) = scientific.split_once('e').ok_or(fmt::Error)?;
        let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).count() as i32;
        if (-4..digits + 15).contains(&exponent) {
            double.fmt(f)
        } else {
            write!(f, "{mantissa}e{exponent:+03}")
        }
    }
}
