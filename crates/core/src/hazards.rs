//! Values that are kept here as written, and that other parsers will mangle.

use crate::{Document, Lineage, Node, Path};

/// One value that other parsers will mangle.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Hazard {
    /// Where it is.
    pub path: Path,
    /// What is wrong with it.
    pub kind: HazardKind,
}

/// The ways in which a value can be a [`Hazard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HazardKind {
    /// A number past the largest double, which becomes infinity or an error.
    Overflow,
    /// An integer past 2^53, which a double may round.
    UnsafeInteger,
    /// A string, or its key, with an escaped surrogate that has no partner.
    LoneSurrogate,
    /// A bare `NaN`, `Infinity` or `-Infinity`.
    NonFinite,
}

impl Document<'_> {
    /// Every hazard, in source order. Overridden duplicates count, since a parser reads them;
    /// JSON held in a string does not, since to a parser it is only text.
    pub fn hazards(&self) -> Vec<Hazard> {
        let lineage = std::cell::LazyCell::new(|| Lineage::of(self));
        let found = self.nodes().take(self.root().size()).flat_map(|node| {
            let in_text =
                node.has_lone_surrogate() || node.key().is_some_and(|key| key.has_lone_surrogate());
            let kinds = [in_text.then_some(HazardKind::LoneSurrogate), in_number(node)];
            kinds.into_iter().flatten().map(move |kind| (node, kind))
        });
        found.map(|(node, kind)| Hazard { path: lineage.path(node), kind }).collect()
    }
}

fn in_number(node: Node<'_>) -> Option<HazardKind> {
    let is_exact = |digits: &str| digits.parse::<i64>().is_ok_and(|n| n.unsigned_abs() <= 1 << 53);
    if node.is_non_finite() {
        Some(HazardKind::NonFinite)
    } else if node.as_f64()?.is_infinite() {
        Some(HazardKind::Overflow)
    } else {
        (node.is_integer() && !is_exact(node.spelling())).then_some(HazardKind::UnsafeInteger)
    }
}
