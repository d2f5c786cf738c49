//! Statistics over numbers, worked out on their digits: doubles cannot tell long ids or times apart.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::LazyLock;

use jsonfit_core::{Kind, Node};
use regex::Regex;

use crate::untrue::{Result, require, untrue};

static JSON_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?$").unwrap()
});

/// A sum may be added in doubles, so it may be off by this share of its terms' sizes.
const SUM_SLACK: f64 = 1e-9;

/// A finite number, as `sign` × 0.`digits` × 10^`exponent`. Equal numbers have equal fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    sign: i8,
    exponent: i128,
    digits: String,
}

pub(crate) fn is_json_number(text: &str) -> bool {
    JSON_NUMBER.is_match(text)
}

/// A string's text, or any other value as JSON.
pub(crate) fn label(node: Node<'_>) -> Cow<'_, str> {
    match node.kind() {
        Kind::Array | Kind::Object => node.minified().into(),
        _ => node.as_str().unwrap_or_else(|| node.spelling().into()),
    }
}

impl Number {
    /// A finite number, or a string that spells a JSON number.
    pub(crate) fn of(node: Node<'_>) -> Option<Self> {
        if node.is_container() { None } else { Number::parse(&label(node)) }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        if !is_json_number(text) {
            return None;
        }
        let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
        let (mantissa, power) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        let significant = all.trim_start_matches('0');
        if significant.is_empty() {
            return Some(Number { sign: 0, exponent: 0, digits: String::new() });
        }
        let overflowed = if power.starts_with('-') { i64::MIN } else { i64::MAX };
        let power = i128::from(power.parse().unwrap_or(overflowed));
        let exponent = power + significant.len() as i128 - fraction.len() as i128;
        Some(Number { sign, exponent, digits: significant.trim_end_matches('0').to_owned() })
    }

    fn nearest_double(&self) -> f64 {
        let size: f64 = format!("0.{}0e{}", self.digits, self.exponent).parse().expect("a number");
        f64::from(self.sign) * size
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = (self.exponent, &self.digits).cmp(&(other.exponent, &other.digits));
        self.sign.cmp(&other.sign).then(if self.sign < 0 { by_size.reverse() } else { by_size })
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Checks a `min`, `median`, `max` or `sum` of `numbers`, and gives the stated number.
pub(crate) fn check_statistic(name: &str, stated: &str, numbers: &mut [Number]) -> Result<Number> {
    let stated = Number::parse(stated).ok_or_else(|| untrue!("the {name} is not a number"))?;
    require!(!numbers.is_empty(), "there are no numbers to have a {name}");
    let last = numbers.len() - 1;
    let is_true = match name {
        "min" => stated == *numbers.select_nth_unstable(0).1,
        "median" => stated == *numbers.select_nth_unstable(last / 2).1,
        "max" => stated == *numbers.select_nth_unstable(last).1,
        "sum" => {
            let terms = numbers.iter().map(Number::nearest_double);
            let (sum, size) = terms.fold((0.0, 0.0), |(sum, size), n| (sum + n, size + n.abs()));
            (stated.nearest_double() - sum).abs() <= size * SUM_SLACK
        }
        _ => return Err(untrue!("`{name}` is no statistic")),
    };
    require!(is_true, "wrong {name}");
    Ok(stated)
}
