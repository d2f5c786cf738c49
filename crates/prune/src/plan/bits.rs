//! A set of nodes, one bit each.

use jsonfit_core::NodeId;

pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub(super) fn new(node_ids: usize) -> Self {
        Bits(vec![0; node_ids / 64 + 1])
    }

    pub(super) fn has(&self, id: NodeId) -> bool {
        self.0[id.index() / 64] >> (id.index() % 64) & 1 == 1
    }

    pub(super) fn flip(&mut self, id: NodeId) {
        self.0[id.index() / 64] ^= 1 << (id.index() % 64);
    }

    /// The index of the first member from `first` to `last`.
    pub(super) fn first_between(&self, first: NodeId, last: NodeId) -> Option<usize> {
        let (first, last) = (first.index(), last.index());
        let found = (first / 64..=last / 64).find_map(|at| {
            let word = if at == first / 64 { self.0[at] & !0 << (first % 64) } else { self.0[at] };
            (word != 0).then(|| at * 64 + word.trailing_zeros() as usize)
        });
        found.filter(|&index| index <= last)
    }
}
