//! Bounds on a document's size, and their notation.

use std::{fmt, str::FromStr};

/// One way to measure a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Containers along the deepest path: `[[[]]]` is 3, a scalar 0.
    Depth,
    /// Values and containers, not keys: `{"a":0,"b":0}` is 3.
    Nodes,
    /// The most items or keys in one container.
    Width,
    /// Bytes as given.
    Bytes,
}

impl Measure {
    pub(crate) const ALL: [Measure; 4] =
        [Measure::Depth, Measure::Nodes, Measure::Width, Measure::Bytes];

    fn name(self) -> &'static str {
        ["depth", "nodes", "width", "bytes"][self as usize]
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The least and most of each [`Measure`] that a document may have.
///
/// Parsed from clauses such as `depth<=6, width in [1,50]`. The default bounds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    least: [usize; 4],
    most: [Option<usize>; 4],
}

/// Why text is not [`Bounds`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoundsError {
    /// The clause, counted from 1, does not start with a measure.
    #[error("clause {0} of the bounds must start with depth, nodes, width or bytes")]
    Measure(usize),
    /// The clause, counted from 1, has no comparison with whole numbers.
    #[error("clause {0} of the bounds needs <=, <, >=, > or `in [a,b]`, with whole numbers")]
    Comparison(usize),
    /// The clauses on one measure contradict each other.
    #[error("no document is within the bounds on {0}")]
    Empty(Measure),
}

impl Bounds {
    /// Also requires `measure` to be `least` or more.
    #[must_use]
    pub fn at_least(mut self, measure: Measure, least: usize) -> Self {
        self.least[measure as usize] = self.least(measure).max(least);
        self
    }

    /// Also requires `measure` to be `most` or less.
    #[must_use]
    pub fn at_most(mut self, measure: Measure, most: usize) -> Self {
        self.most[measure as usize] = Some(self.most(measure).map_or(most, |old| old.min(most)));
        self
    }

    /// The lower bound, which is 0 where none was stated.
    pub fn least(&self, measure: Measure) -> usize {
        self.least[measure as usize]
    }

    /// The upper bound, if one was stated.
    pub fn most(&self, measure: Measure) -> Option<usize> {
        self.most[measure as usize]
    }

    fn with_clause(self, clause: &str, place: usize) -> Result<Self, BoundsError> {
        let (measure, rest) = Measure::ALL
            .into_iter()
            .find_map(|m| Some((m, clause.trim().strip_prefix(m.name())?.trim_start())))
            .ok_or(BoundsError::Measure(place))?;
        let number = |text: &str| text.trim().parse().or(Err(BoundsError::Comparison(place)));
        let empty = || BoundsError::Empty(measure);
        let bounds = if let Some(most) = rest.strip_prefix("<=") {
            self.at_most(measure, number(most)?)
        } else if let Some(least) = rest.strip_prefix(">=") {
            self.at_least(measure, number(least)?)
        } else if let Some(above) = rest.strip_prefix('<') {
            self.at_most(measure, usize::checked_sub(number(above)?, 1).ok_or_else(empty)?)
        } else if let Some(below) = rest.strip_prefix('>') {
            self.at_least(measure, usize::checked_add(number(below)?, 1).ok_or_else(empty)?)
        } else {
            let (least, most) = interval(rest).ok_or(BoundsError::Comparison(place))?;
            self.at_least(measure, number(least)?).at_most(measure, number(most)?)
        };
        match bounds.most(measure) {
            Some(most) if most < bounds.least(measure) => Err(empty()),
            _ => Ok(bounds),
        }
    }
}

fn interval(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix("in")?.trim_start().strip_prefix('[')?.strip_suffix(']')?.split_once(',')
}

impl FromStr for Bounds {
    type Err = BoundsError;

    fn from_str(text: &str) -> Result<Self, BoundsError> {
        if text.trim().is_empty() {
            return Ok(Bounds::default());
        }
        let mut in_interval = false;
        let clauses = text.split(|c| {
            in_interval = c == '[' || in_interval && c != ']';
            c == ',' && !in_interval
        });
        clauses
            .zip(1..)
            .try_fold(Bounds::default(), |all, (one, place)| all.with_clause(one, place))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clauses =
            Measure::ALL.into_iter().filter_map(|m| match (self.least(m), self.most(m)) {
                (0, None) => None,
                (0, Some(most)) => Some(format!("{m}<={most}")),
                (least, None) => Some(format!("{m}>={least}")),
                (least, Some(most)) => Some(format!("{m} in [{least},{most}]")),
            });
        f.write_str(&clauses.collect::<Vec<_>>().join(", "))
    }
}
