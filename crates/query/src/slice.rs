//! A question that asks for one run of a list's items.

use std::ops::Range;

use jsonfit_core::{Kind, Node, NodeId};

use crate::cost::Meter;
use crate::select::{Run, inside};
use crate::syntax::{Selector, Slice, is_singular};
use crate::{Error, Query, Question};

/// What lets a caller show a slice as a part of its whole list.
#[derive(Debug)]
pub struct Sliced {
    /// The same question about all the items.
    pub of_all: Question,
    /// The array.
    pub list: NodeId,
    /// The indexes that the slice covers.
    pub range: Range<usize>,
}

impl Query {
    /// If this is a singular path to an array, and then a slice with no gaps: the array,
    /// the indexes covered, and a query for all its items.
    pub(crate) fn without_slice(
        &self,
        root: Node<'_>,
    ) -> Result<Option<(NodeId, Range<usize>, Query)>, Error> {
        let Some((last, before)) = self.tree.segments.split_last() else { return Ok(None) };
        let &[Selector::Slice(slice @ Slice { step: 1, .. })] = &last.selectors[..] else {
            return Ok(None);
        };
        if last.is_descendant || !is_singular(before) {
            return Ok(None);
        }
        let found = Run::new(self, root, &Meter::new(root.document())).select(before, root)?;
        let list = found.first().map(|&list| inside(list)).filter(|it| it.kind() == Kind::Array);
        Ok(list.map(|list| {
            let (low, high) = slice.ends(list.children().count() as i64);
            let mut all = self.clone();
            all.tree.segments[before.len()].selectors = vec![Selector::Wildcard];
            (list.id(), low..high, all)
        }))
    }
}
