//! Numbers compared by what they spell, not by the doubles nearest to them.

use std::cmp::Ordering;

use jsonfit_core::Node;

/// A number of any size or precision.
#[derive(Clone, Copy)]
pub(crate) struct Number<'t> {
    pub(crate) nearest: f64,
    pub(crate) spelling: &'t str,
}

impl<'t> Number<'t> {
    pub(crate) fn of(node: Node<'t>) -> Option<Self> {
        Some(Number { nearest: node.as_f64()?, spelling: node.spelling() })
    }

    /// The number that a string such as `"7"` spells.
    pub(crate) fn in_string(node: Node<'t>) -> Option<Self> {
        let spelling = node.escaped().filter(|text| spells_a_number(text))?;
        Some(Number { nearest: spelling.parse().ok()?, spelling })
    }

    /// `None` only for NaN. Rounding keeps order, so digits are read only when the doubles tie.
    pub(crate) fn compare(self, other: Number<'_>) -> Option<Ordering> {
        Some(self.nearest.partial_cmp(&other.nearest)?.then_with(|| {
            if self.spelling == other.spelling {
                return Ordering::Equal;
            }
            let ((sign, size), (other_sign, other_size)) = (self.exact(), other.exact());
            let by_size = if sign < 0 { other_size.cmp(&size) } else { size.cmp(&other_size) };
            sign.cmp(&other_sign).then(by_size)
        }))
    }

    /// The sign, then the power of ten and significant digits, which order as the size does.
    fn exact(self) -> (i8, (i128, String)) {
        let unsigned = self.spelling.trim_start_matches('-');
        let sign = if unsigned.len() < self.spelling.len() { -1 } else { 1 };
        if unsigned == "Infinity" {
            return (sign, (i128::MAX, String::new()));
        }
        let (whole, fraction, exponent) = parts(unsigned);
        let fraction = fraction.unwrap_or_default();
        let digits = [whole, fraction].concat();
        let digits = digits.trim_start_matches('0');
        if digits.is_empty() {
            return (0, (0, String::new()));
        }
        let exponent = exponent.unwrap_or("0");
        let beyond = if exponent.starts_with('-') { i128::MIN } else { i128::MAX };
        let exponent = exponent.parse().unwrap_or(beyond).clamp(i128::MIN / 2, i128::MAX / 2);
        let power = exponent + digits.len() as i128 - fraction.len() as i128;
        (sign, (power, digits.trim_end_matches('0').to_owned()))
    }
}

fn parts(unsigned: &str) -> (&str, Option<&str>, Option<&str>) {
    let mut by_exponent = unsigned.splitn(2, ['e', 'E']);
    let mut by_point = by_exponent.next().unwrap_or_default().splitn(2, '.');
    (by_point.next().unwrap_or_default(), by_point.next(), by_exponent.next())
}

/// Whether `text` is a number in JSON's grammar, which is also JSONPath's.
pub(crate) fn spells_a_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let (whole, fraction, exponent) = parts(text.strip_prefix('-').unwrap_or(text));
    is_digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && fraction.is_none_or(is_digits)
        && exponent.is_none_or(|power| is_digits(power.strip_prefix(['+', '-']).unwrap_or(power)))
}
