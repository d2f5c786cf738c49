//! Gathers the lines that belong to one test from all the events of a stream.

use std::cell::{OnceCell, RefCell};
use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use jsonfit_core::{Kind, Node, NodeId};

use super::Items;
use super::reader::Reader;
use super::walk::Walk;
use crate::screen::{Cell, Computed};

/// The most lines of one cell: half from the start, and half from the end.
const MOST_LINES: usize = 200;

pub(super) struct Lines<'d> {
    items: Items<'d>,
    text: Reader<'d>,
    ids: Vec<Walk<'d>>,
    /// Each item by the hash of its ids, sorted.
    index: OnceCell<Vec<(u64, NodeId)>>,
    known: RefCell<HashMap<Vec<Option<&'d str>>, Cell<'d>>>,
}

impl<'d> Lines<'d> {
    pub(super) fn new(items: Items<'d>, text: Reader<'d>, ids: Vec<Walk<'d>>) -> Self {
        Lines { items, text, ids, index: OnceCell::new(), known: RefCell::default() }
    }

    /// The texts of all the items that have the same ids as this one.
    pub(super) fn of(&self, item: Node<'d>) -> Cell<'d> {
        let mut known = self.known.borrow_mut();
        known.entry(self.ids_of(item).collect()).or_insert_with(|| self.gather(item)).clone()
    }

    fn ids_of(&self, item: Node<'d>) -> impl Iterator<Item = Option<&'d str>> {
        self.ids.iter().map(move |id| id.only(item).map(Node::spelling))
    }

    fn hash(&self, item: Node<'d>) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        self.ids_of(item).for_each(|id| id.hash(&mut hasher));
        hasher.finish()
    }

    fn gather(&self, item: Node<'d>) -> Cell<'d> {
        let index = self.index.get_or_init(|| {
            let mut index = Vec::from_iter(self.items.nodes().map(|it| (self.hash(it), it.id())));
            index.sort_unstable();
            index
        });
        let hash = self.hash(item);
        let alike =
            index[index.partition_point(|it| it.0 < hash)..].iter().take_while(|it| it.0 == hash);
        let alike = alike.map(|&(_, id)| item.document().node(id));
        let kin = alike.filter(|&other| self.ids_of(other).eq(self.ids_of(item)));
        let mut nodes = Vec::from_iter(kin.flat_map(|other| (self.text)(other).nodes));
        nodes.retain(|line| line.kind() == Kind::String);
        let (middle, left_out) =
            (nodes.len().min(MOST_LINES / 2), nodes.len().saturating_sub(MOST_LINES));
        nodes.drain(middle..middle + left_out);
        let texts = nodes.iter().filter_map(|line| line.as_str());
        let mut lines = Vec::from_iter(texts.map(|line| line.trim_end().to_owned()));
        if left_out > 0 {
            lines.insert(middle, format!("… {left_out} more lines …"));
        }
        Cell {
            computed: (!nodes.is_empty()).then(|| Computed::Text(lines.join("\n"))),
            nodes: nodes.into(),
        }
    }
}
