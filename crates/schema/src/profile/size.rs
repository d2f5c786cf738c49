//! How many items or entries containers have.

use std::fmt;
use std::ops::BitOrAssign;

/// The least and the most that occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Size {
    /// The size of no containers: joining it with another gives the other.
    pub(crate) const UNSEEN: Size = Size { least: u32::MAX, most: 0 };

    #[inline]
    pub(crate) fn exactly(count: usize) -> Size {
        Size { least: count as u32, most: count as u32 }
    }
}

impl BitOrAssign for Size {
    #[inline]
    fn bitor_assign(&mut self, other: Size) {
        *self = Size { least: self.least.min(other.least), most: self.most.max(other.most) };
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { least, most } = self;
        if least == most { write!(f, "{least}") } else { write!(f, "{least}..{most}") }
    }
}
