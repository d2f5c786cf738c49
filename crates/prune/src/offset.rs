//! Where a page starts.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How many items, members or characters come before a page.
///
/// `40` starts at the item with index 40. An item that is larger than a page is paged in turn, so
/// `40.2.1300` starts in its third member, a string, after 1,300 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offset(pub(crate) Vec<usize>);

impl Offset {
    /// The same place in a list that has `count` more items before it.
    #[must_use]
    pub fn after(mut self, count: usize) -> Self {
        self.0[0] = self.0[0].saturating_add(count);
        self
    }

    /// Its numbers, outermost first. There is at least one.
    #[doc(hidden)]
    pub fn positions(&self) -> &[usize] {
        &self.0
    }
}

impl Default for Offset {
    fn default() -> Self {
        Offset::from(0)
    }
}

impl From<usize> for Offset {
    fn from(count: usize) -> Self {
        Offset(vec![count])
    }
}

impl FromStr for Offset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let positions = text.split('.').map(str::parse).collect::<Result<_, _>>();
        positions.map(Offset).map_err(|_| Error::Offset)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0])?;
        self.0[1..].iter().try_for_each(|position| write!(f, ".{position}"))
    }
}
