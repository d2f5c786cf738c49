//! What is shown, as plain data, with undo.
//!
//! A node is shown only with all its ancestors. A shown container shows none of its children by
//! that alone; a shown string is whole unless it has an excerpt, or the JSON that it holds is shown.

mod bits;
mod cost;

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_schema::{Field, FieldId, Step};

use self::bits::Bits;
pub(crate) use self::cost::Costs;
use crate::allocate::Draft;
use jsonfit_schema::internal::{Outline, weight};

/// A container of at most this many bytes is cheaper than its marker.
const TINY: usize = 18;

/// The parts of a long string that are shown, as byte ranges of its text, in any order.
pub(crate) struct Excerpt<'d> {
    pub(crate) text: Rc<Cow<'d, str>>,
    pub(crate) parts: Vec<Range<usize>>,
}

/// The statistics of one field, as a member of `facts`.
pub(crate) struct Fact {
    pub(crate) field: FieldId,
    pub(crate) member: String,
}

/// What the hint tells the reader to fetch.
#[derive(Clone)]
pub(crate) enum Next {
    /// What this path matches.
    Path(String),
    /// The items of the array at this path, from the first that is not shown.
    Rest(NodeId, String),
    /// The root string, from the first character that is not shown.
    Characters,
}

enum Change {
    Shown(NodeId),
    Part(NodeId),
    Fact,
    Elided,
}

/// Whether keys are paid for, or said once in a table's head.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Object,
    Row,
}

impl Layout {
    /// A table's keys are paid for by its first rows.
    pub(crate) fn of_row(index: usize) -> Layout {
        if index < 2 { Layout::Object } else { Layout::Row }
    }
}

pub(crate) struct Plan<'d> {
    pub(crate) outline: &'d Outline<'d>,
    pub(crate) costs: &'d Costs<'d>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) elided: Vec<FieldId>,
    pub(crate) next: Next,
    /// Whether only items of arrays of two or more may be left out.
    is_bare: bool,
    /// No one change is worked out further than this cost, since it could not fit.
    hopeless: usize,
    shown: Bits,
    kept: HashSet<NodeId>,
    excerpts: HashMap<NodeId, Excerpt<'d>>,
    /// Each change, with the cost before it.
    log: Vec<(Change, usize)>,
    cost: usize,
}

impl<'d> Plan<'d> {
    /// The least that may be shown: the nodes to `keep` and, in bare form, all that is in no array.
    pub(crate) fn new(
        outline: &'d Outline<'d>,
        costs: &'d Costs<'d>,
        keep: &[NodeId],
        is_bare: bool,
        budget: usize,
    ) -> Self {
        let document = outline.document;
        let mut plan = Plan {
            outline,
            costs,
            facts: Vec::new(),
            elided: Vec::new(),
            next: Next::Path("$".to_owned()),
            is_bare,
            hopeless: usize::MAX,
            shown: Bits::new(document.node_ids()),
            kept: HashSet::default(),
            excerpts: HashMap::default(),
            log: Vec::new(),
            cost: 0,
        };
        if is_bare {
            plan.show(document.root());
        }
        let mut keep: Vec<_> =
            keep.iter().filter_map(|id| document.node_by_index(id.index())).collect();
        keep.sort_by_key(|node| node.id());
        for node in keep {
            if !plan.kept.contains(&node.id()) {
                plan.show_whole(node, Layout::Object);
                plan.kept.extend(node.subtree().map(Node::id));
            }
        }
        plan.hopeless = budget.saturating_mul(2);
        plan
    }

    pub(crate) fn is_shown(&self, id: NodeId) -> bool {
        self.shown.has(id)
    }

    /// The positions of the shown ones among `siblings`, without a look at each.
    pub(crate) fn shown_among(&self, siblings: &[NodeId]) -> impl Iterator<Item = usize> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let next = *siblings.get(from)?;
            if !self.is_shown(next) {
                let index = self.shown.first_between(next, *siblings.last()?)?;
                from += siblings[from..].partition_point(|id| id.index() < index);
            }
            from += 1;
            Some(from - 1)
        })
    }

    pub(crate) fn excerpt(&self, id: NodeId) -> Option<&Excerpt<'d>> {
        self.excerpts.get(&id)
    }

    pub(crate) fn is_kept(&self, id: NodeId) -> bool {
        self.kept.contains(&id)
    }

    pub(crate) fn has_fact(&self, field: FieldId) -> bool {
        self.facts.iter().any(|fact| fact.field == field)
    }

    /// Shows a scalar whole, or opens a container.
    pub(crate) fn show(&mut self, node: Node<'d>) {
        self.show_as(node, Layout::Object);
    }

    pub(crate) fn show_as(&mut self, node: Node<'d>, layout: Layout) {
        if self.reach(node, layout) {
            self.reveal(node, layout, self.value_cost(node, layout));
            if node.is_container() && node.size() <= TINY / 2 && weight([node], TINY).is_some() {
                self.fill(node, layout);
            }
        }
    }

    pub(crate) fn show_whole(&mut self, node: Node<'d>, layout: Layout) {
        self.show_as(node, layout);
        if self.is_shown(node.id()) {
            self.fill(node, layout);
        }
    }

    /// Shows one more part of a string, given its decoded text.
    pub(crate) fn show_part(
        &mut self,
        node: Node<'d>,
        text: &Rc<Cow<'d, str>>,
        part: Range<usize>,
    ) {
        if self.is_bare {
            return self.show(node);
        } else if self.reach(node, Layout::Object) {
            self.reveal(node, Layout::Object, 1);
        } else if !self.excerpts.contains_key(&node.id()) {
            return;
        }
        let excerpt = self
            .excerpts
            .entry(node.id())
            .or_insert_with(|| Excerpt { text: text.clone(), parts: Vec::new() });
        let mut start = part.start;
        // The latest parts are the likeliest neighbours, and a miss only costs precision.
        let near = excerpt
            .parts
            .iter()
            .rev()
            .take(64)
            .filter(|old| old.start <= part.end && part.start <= old.end);
        let is_apart = near.clone().next().is_none();
        near.filter(|old| old.start <= part.start).for_each(|old| start = start.max(old.end));
        if start < part.end {
            excerpt.parts.push(start..part.end);
            let added = &text[start..part.end];
            let escapes =
                added.bytes().filter(|byte| matches!(byte, ..b' ' | b'"' | b'\\')).count();
            let cost =
                self.costs.text(added) + escapes / 2 + if is_apart { cost::TEXT_CUT } else { 0 };
            self.record(Change::Part(node.id()), cost);
        }
    }

    pub(crate) fn state(&mut self, field: FieldId, member: &str) {
        if !self.is_bare && !self.has_fact(field) {
            self.facts.push(Fact { field, member: member.to_owned() });
            self.record(Change::Fact, self.costs.text(member));
        }
    }

    /// Lets a field be left out of every object with no marker.
    pub(crate) fn elide(&mut self, field: Field<'d>) {
        if !self.is_bare && !self.elided.contains(&field.id()) {
            self.elided.push(field.id());
            self.record(Change::Elided, self.costs.text(field.path().as_str()) + 2);
        }
    }

    /// Shows the ancestors of `node`, and says whether it is still to be shown itself.
    fn reach(&mut self, node: Node<'d>, layout: Layout) -> bool {
        if self.is_shown(node.id()) {
            return false;
        }
        let hidden: Vec<_> =
            self.outline.lineage(node).skip(1).take_while(|up| !self.is_shown(up.id())).collect();
        let top = hidden.last().copied().unwrap_or(node);
        let is_sealed = |string: Node<'_>| self.is_bare || self.is_kept(string.id());
        if top.holder().is_some_and(is_sealed) {
            return false;
        }
        for &ancestor in hidden.iter().rev() {
            let cost = if ancestor.is_container() {
                self.value_cost(ancestor, layout)
            } else {
                cost::HELD
            };
            self.reveal(ancestor, layout, cost);
            if self.is_bare && !ancestor.is_container() {
                return false;
            }
        }
        !self.is_shown(node.id())
    }

    fn fill(&mut self, node: Node<'d>, layout: Layout) {
        let stop = self.cost.saturating_add(self.hopeless);
        for inner in node.subtree() {
            if self.cost > stop {
                break;
            }
            self.flag(
                inner,
                layout,
                if inner.is_container() { 1 } else { self.costs.scalar(inner) },
            );
        }
    }

    fn reveal(&mut self, node: Node<'d>, layout: Layout, value_cost: usize) {
        if self.is_shown(node.id()) {
            return;
        }
        self.flag(node, layout, value_cost + self.gap_cost(node));
        let mut inseparable = if self.is_bare { vec![node] } else { Vec::new() };
        let stop = self.cost.saturating_add(self.hopeless);
        while let Some(inner) = inseparable.pop().filter(|_| self.cost <= stop) {
            self.flag(inner, layout, self.value_cost(inner, Layout::Row));
            if inner.kind() == Kind::Object || inner.children().nth(1).is_none() {
                inseparable.extend(inner.children());
            }
        }
    }

    fn flag(&mut self, node: Node<'d>, layout: Layout, value_cost: usize) {
        if !self.is_shown(node.id()) {
            self.shown.flip(node.id());
            let is_column = layout == Layout::Row
                && !self.is_bare
                && self.outline.field(node).step() != Step::Entries;
            let key_cost = node.key().filter(|_| !is_column).map_or(0, |key| self.costs.key(key));
            self.record(Change::Shown(node.id()), key_cost + value_cost);
        }
    }

    fn value_cost(&self, node: Node<'d>, layout: Layout) -> usize {
        let has_several = || node.children().nth(1).is_some();
        match node.kind() {
            Kind::Array if has_several() => 1 + self.skip_cost(),
            Kind::Object if layout == Layout::Object && has_several() => 1 + cost::MORE,
            Kind::Array | Kind::Object => 1,
            _ => self.costs.scalar(node),
        }
    }

    /// An item that touches no shown one splits a marker in two.
    fn gap_cost(&self, node: Node<'d>) -> usize {
        let field = self.outline.field(node);
        let (Step::Items, Some(parent)) = (field.step(), field.parent()) else { return 0 };
        let is_first =
            parent.nodes().binary_search_by_key(&(node.id().index() - 1), |id| id.index()).is_ok();
        let before = field.nodes().partition_point(|&id| id < node.id()).checked_sub(1);
        if is_first || before.is_some_and(|at| self.is_shown(field.nodes()[at])) {
            0
        } else {
            self.skip_cost()
        }
    }

    fn skip_cost(&self) -> usize {
        cost::SKIP + if self.is_bare { cost::REF } else { 0 }
    }

    fn record(&mut self, change: Change, cost: usize) {
        self.log.push((change, self.cost));
        self.cost += cost;
    }
}

impl Draft for Plan<'_> {
    fn cost(&self) -> usize {
        self.cost
    }

    fn mark(&self) -> usize {
        self.log.len()
    }

    fn undo(&mut self, mark: usize) {
        for (change, cost) in self.log.drain(mark..).rev() {
            self.cost = cost;
            match change {
                Change::Shown(id) => {
                    self.shown.flip(id);
                    self.excerpts.remove(&id);
                }
                Change::Part(id) => {
                    self.excerpts
                        .entry(id)
                        .and_modify(|excerpt| excerpt.parts.truncate(excerpt.parts.len() - 1));
                }
                Change::Fact => drop(self.facts.pop()),
                Change::Elided => drop(self.elided.pop()),
            }
        }
    }
}
