//! Which kinds of value a field has.

use std::ops::{BitOr, BitOrAssign};

use jsonfit_core::{Kind, Node};

/// A set of [`Kind`]s, and three finer facts that are free to gather along with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kinds(u16);

impl Kinds {
    pub(crate) const NONE: Kinds = Kinds(0);
    /// Some number is not an integer.
    pub(crate) const FRACTION: Kinds = Kinds(1 << 6);
    /// Some string holds JSON.
    pub(crate) const HOLDER: Kinds = Kinds(1 << 7);
    /// Some object is empty. Only a finished field knows this.
    pub(crate) const HOLLOW: Kinds = Kinds(1 << 8);

    pub(crate) const fn only(kind: Kind) -> Kinds {
        Kinds(1 << kind as u8)
    }

    #[inline]
    pub(crate) fn of(node: Node<'_>) -> Kinds {
        let kind = node.kind();
        let is_fraction = (kind == Kind::Number) & !node.is_integer();
        Kinds(1 << kind as u8 | u16::from(is_fraction) << 6 | u16::from(node.held().is_some()) << 7)
    }

    #[inline]
    pub(crate) fn has(self, kind: Kind) -> bool {
        self.meets(Kinds::only(kind))
    }

    #[inline]
    pub(crate) fn meets(self, other: Kinds) -> bool {
        self.0 & other.0 != 0
    }

    /// The kinds alone, and without null, which stands in for a value of any kind.
    pub(crate) fn solid(self) -> Kinds {
        let finer = Kinds::FRACTION | Kinds::HOLDER | Kinds::HOLLOW;
        Kinds(self.0 & !(Kinds::only(Kind::Null) | finer).0)
    }

    /// Whether all values but nulls are of one kind.
    pub(crate) fn is_uniform(self) -> bool {
        self.solid().0.count_ones() <= 1
    }
}

impl BitOr for Kinds {
    type Output = Kinds;

    #[inline]
    fn bitor(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }
}

impl BitOrAssign for Kinds {
    #[inline]
    fn bitor_assign(&mut self, other: Kinds) {
        self.0 |= other.0;
    }
}
