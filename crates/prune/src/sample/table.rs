//! A list whose items may become rows.

use std::cell::OnceCell;

use foldhash::HashMap;
use jsonfit_core::{Document, KeyId, Node, NodeId};
use jsonfit_recipe::internal::{List, Row};
use jsonfit_schema::Step;
use jsonfit_schema::internal::Structure;

pub(crate) struct Table<'d> {
    pub(crate) list: List<'d>,
    /// By item, its place in the list's rows.
    ranks: OnceCell<HashMap<NodeId, usize>>,
    keys: OnceCell<Vec<KeyId>>,
}

impl<'d> Table<'d> {
    pub(crate) fn new(list: List<'d>) -> Self {
        Table { list, ranks: OnceCell::new(), keys: OnceCell::new() }
    }

    pub(crate) fn has(&self, item: Node<'_>) -> bool {
        self.list.items.binary_search(&item.id()).is_ok()
    }

    /// Where an item stands in the list's order, if it is among the best.
    pub(crate) fn rank(&self, item: Node<'_>) -> Option<(usize, &Row<'d>)> {
        let ranks = || self.list.rows.iter().map(|row| row.item.id()).zip(0..).collect();
        let rank = *self.ranks.get_or_init(ranks).get(&item.id())?;
        Some((rank, &self.list.rows[rank]))
    }

    /// An item's tier. One that is not among the best is taken to be like the last that is.
    pub(crate) fn tier(&self, item: Node<'_>) -> Option<usize> {
        self.rank(item).map(|(_, row)| row).or(self.list.rows.last())?.tier
    }

    /// Whether some of its rows stand for several equal items.
    pub(crate) fn has_copies(&self) -> bool {
        self.list.rows.iter().any(|row| row.copies > 1)
    }

    /// Every key that an item has, those of links and hashes last.
    pub(crate) fn keys(&self, structure: &Structure<'d>) -> &[KeyId] {
        self.keys.get_or_init(|| {
            let is_record =
                |&items: &jsonfit_schema::Field<'d>| items.child(Step::Entries).is_none();
            let Some(items) = self.list.field.filter(is_record) else {
                let document = structure.outline.document;
                return keys_of(document, self.list.items.iter().map(|&id| document.node(id)));
            };
            let keyed = items.children().filter_map(|member| match member.step() {
                Step::Key(key) => Some((structure.role(member).is_dull(), key)),
                _ => None,
            });
            let mut keys: Vec<_> = keyed.collect();
            keys.sort_by_key(|&(is_dull, _)| is_dull);
            keys.into_iter().map(|(_, key)| key).collect()
        })
    }
}

/// The distinct keys of some objects, in order of first appearance.
pub(crate) fn keys_of<'d>(
    document: &Document<'_>,
    objects: impl Iterator<Item = Node<'d>>,
) -> Vec<KeyId> {
    let mut is_seen = vec![false; document.key_ids()];
    let keys = objects.flat_map(Node::children).filter_map(|member| Some(member.key()?.id()));
    keys.filter(|key| !std::mem::replace(&mut is_seen[key.index()], true)).collect()
}
