//! The least, median and greatest of a field's numbers, compared as decimals.

use std::borrow::Cow;
use std::cmp::{Ordering, max_by, min_by};

use jsonfit_core::{Document, Kind, Node, NodeId, is_number};

use super::middle::Middle;

/// The order statistics of a field's [`numeric`] values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Numbers {
    /// How many values are numeric.
    pub count: usize,
    /// The first node with the least value.
    pub min: NodeId,
    /// A node with the middle value, or the lower of the two middle ones.
    pub median: NodeId,
    /// The first node with the greatest value.
    pub max: NodeId,
}

/// The finite double nearest to a finite number, or to a string that spells a JSON number (`"7"`,
/// not `"007"`).
#[inline]
pub fn numeric(node: Node<'_>) -> Option<f64> {
    let nearest = match node.kind() {
        Kind::Number if !node.is_non_finite() => node.as_f64()?,
        Kind::String => {
            node.escaped()
                .filter(|text| matches!(text.as_bytes(), [b'0'..=b'9' | b'-' | b'\\', ..]))?;
            node.as_str().filter(|text| is_number(text))?.parse().ok()?
        }
        _ => return None,
    };
    Some(nearest.clamp(f64::MIN, f64::MAX))
}

#[derive(Clone, Copy)]
struct Sample {
    nearest: f64,
    node: NodeId,
    /// Whether no other number that is as short has the same double.
    is_short: bool,
}

/// The order statistics of those of `nodes` that are [`numeric`].
pub fn numbers(document: &Document<'_>, nodes: &[NodeId]) -> Option<Numbers> {
    let sample = |&id: &NodeId| {
        let node = document.node(id);
        let nearest = numeric(node)?;
        let is_in_range = node.is_integer()
            || (1e-300..1e300).contains(&nearest.abs())
            || !node.spelling().contains(['e', 'E']);
        Some(Sample { nearest, node: id, is_short: node.span().range().len() <= 15 && is_in_range })
    };
    let compare = |a: &Sample, b: &Sample| match a.nearest.partial_cmp(&b.nearest) {
        Some(Ordering::Equal) if !(a.is_short && b.is_short) => {
            compare_exactly(&digits(document.node(a.node)), &digits(document.node(b.node)))
        }
        order => order.unwrap_or(Ordering::Equal),
    };
    let all = nodes.iter().filter_map(sample);
    let (mut min, mut max) = all.clone().next().map(|first| (first, first))?;
    let mut middle = Middle::guessed(nodes, sample, compare);
    for sample in all.clone() {
        min = min_by(min, sample, compare);
        max = max_by(sample, max, compare);
        middle.add(sample);
    }
    let count = middle.count();
    let median = middle.median().or_else(|| Middle::of_all(all, compare))?;
    Some(Numbers { count, min: min.node, median: median.node, max: max.node })
}

fn digits(node: Node<'_>) -> Cow<'_, str> {
    node.as_str().unwrap_or(Cow::Borrowed(node.spelling()))
}

fn compare_exactly(a: &str, b: &str) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    let (a, b) = (Decimal::of(a), Decimal::of(b));
    let size = a.exponent.cmp(&b.exponent).then_with(|| a.digits().cmp(b.digits()));
    a.sign.cmp(&b.sign).then(match a.sign {
        Ordering::Less => size.reverse(),
        Ordering::Equal => Ordering::Equal,
        Ordering::Greater => size,
    })
}

/// A JSON number as `0.DIGITS` times ten to the `exponent`.
struct Decimal<'t> {
    sign: Ordering,
    exponent: i128,
    /// From the first digit that is not zero to the last. It may have a point in it.
    significant: &'t str,
}

impl<'t> Decimal<'t> {
    fn of(text: &'t str) -> Self {
        let unsigned = text.trim_start_matches('-');
        let (mantissa, power) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let overflow = if power.starts_with('-') { i128::MIN } else { i128::MAX };
        let whole = mantissa.find('.').unwrap_or(mantissa.len());
        let zeros = mantissa.bytes().filter(|&b| b != b'.').take_while(|&b| b == b'0').count();
        let significant = mantissa.trim_matches(['0', '.']);
        let sign = if text.starts_with('-') { Ordering::Less } else { Ordering::Greater };
        Decimal {
            sign: if significant.is_empty() { Ordering::Equal } else { sign },
            exponent: power
                .parse()
                .unwrap_or(overflow)
                .saturating_add(whole as i128 - zeros as i128),
            significant,
        }
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        self.significant.bytes().filter(|&byte| byte != b'.')
    }
}
