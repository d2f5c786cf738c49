//! Keeps only some fields of a value, in the value's own shape and order.
//!
//! A field need not be spelled from the top: it is looked for one level of objects at a time,
//! going through arrays, and is taken from the first level that has it. So `name` finds the rows
//! of `{"items":[…]}` without finding every `name` inside those rows.

use jsonfit_core::{Kind, Lineage, Node};

use crate::cost::Meter;
use crate::select::{Run, inside, spread};
use crate::{Error, Miss, Query};

/// Why a node is written. Where several reasons hold, the last one listed counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    None,
    /// It is on the way from a row to a field.
    Within,
    /// It holds rows. An array of this kind keeps all its items, so that their indexes stay.
    Above,
    /// It is a field's value.
    Whole,
}

pub(crate) struct Projection<'r, 'd> {
    fields: Vec<Run<'r, 'd>>,
    meter: &'r Meter,
    lineage: &'r Lineage<'d>,
    /// By level: whether its objects are rows, because some field first occurs there.
    levels: Vec<bool>,
    /// By node. Matches may lie inside each other, so the marks are cleared after each.
    marks: Vec<Mark>,
    marked: Vec<usize>,
}

impl<'r, 'd> Projection<'r, 'd> {
    /// Finds the level of each field in `values`, and adds a miss for each that has none.
    pub(crate) fn new(
        fields: &'r [Query],
        values: &[Node<'d>],
        (root, lineage, meter): (Node<'d>, &'r Lineage<'d>, &'r Meter),
        misses: &mut Vec<Miss>,
    ) -> Result<Self, Error> {
        let mut fields: Vec<_> = fields.iter().map(|field| Run::new(field, root, meter)).collect();
        let mut wanted: Vec<_> = fields.iter_mut().collect();
        let (mut levels, mut rows) = (Vec::new(), objects(values, meter)?);
        while !rows.is_empty() && !wanted.is_empty() {
            let before = wanted.len();
            for field in std::mem::take(&mut wanted) {
                if !field.occurs_in(&rows)? {
                    wanted.push(field);
                }
            }
            levels.push(wanted.len() < before);
            rows = if wanted.is_empty() { Vec::new() } else { below(&rows, meter)? };
        }
        for field in wanted {
            misses.extend(Miss::trace(field, spread(values, meter)?)?);
        }
        while levels.pop_if(|has_rows| !*has_rows).is_some() {}
        let marks = vec![Mark::None; root.document().node_ids()];
        Ok(Projection { fields, meter, lineage, levels, marks, marked: Vec::new() })
    }

    pub(crate) fn write(&mut self, value: Node<'d>, out: &mut String) -> Result<(), Error> {
        self.mark(value, value, Mark::Above);
        let mut rows = objects(&[value], self.meter)?;
        for level in 0..self.levels.len() {
            if level > 0 {
                rows = below(&rows, self.meter)?;
            }
            if self.levels[level] {
                rows.iter().try_for_each(|&row| self.mark_fields(row, value))?;
            }
        }
        self.write_marked(value, out);
        self.marked.drain(..).for_each(|index| self.marks[index] = Mark::None);
        Ok(())
    }

    fn mark_fields(&mut self, row: Node<'d>, top: Node<'d>) -> Result<(), Error> {
        for place in 0..self.fields.len() {
            for found in self.fields[place].field(row)? {
                self.mark(row, top, Mark::Above);
                self.mark(found, row, Mark::Within);
                self.marks[found.id().index()] = Mark::Whole;
            }
        }
        Ok(())
    }

    /// Marks from `node` up to `top`, or up to a node that already has such a mark.
    fn mark(&mut self, node: Node<'d>, top: Node<'d>, mark: Mark) {
        let mut next = Some(node);
        while let Some(node) = next.filter(|node| self.marks[node.id().index()] < mark) {
            self.marks[node.id().index()] = mark;
            self.marked.push(node.id().index());
            next = self.lineage.parent(node).filter(|_| node.id() != top.id());
        }
    }

    fn write_marked(&self, value: Node<'d>, out: &mut String) {
        let mark = |node: Node<'_>| self.marks[node.id().index()];
        let (mut open, mut next) = (Vec::new(), Some(value));
        loop {
            if let Some(node) = next {
                if mark(node) == Mark::Whole || !inside(node).is_container() {
                    node.push_minified(out);
                } else {
                    let is_array = inside(node).kind() == Kind::Array;
                    out.push(if is_array { '[' } else { '{' });
                    open.push((inside(node).children(), is_array, mark(node) != Mark::Within));
                }
            }
            let Some((children, is_array, holds_rows)) = open.last_mut() else { return };
            next = children.find(|&child| *is_array && *holds_rows || mark(child) != Mark::None);
            let Some(child) = next else {
                out.push(if *is_array { ']' } else { '}' });
                open.pop();
                continue;
            };
            if !out.ends_with(['[', '{']) {
                out.push(',');
            }
            if let Some(key) = child.key() {
                out.extend(["\"", key.escaped(), "\":"]);
            }
        }
    }
}

/// The objects among `nodes` and in the arrays among them.
fn objects<'d>(nodes: &[Node<'d>], meter: &Meter) -> Result<Vec<Node<'d>>, Error> {
    let mut found = spread(nodes, meter)?;
    found.retain(|&node| inside(node).kind() == Kind::Object);
    Ok(found)
}

/// The next level of objects.
fn below<'d>(level: &[Node<'d>], meter: &Meter) -> Result<Vec<Node<'d>>, Error> {
    let mut containers = Vec::new();
    for member in level.iter().flat_map(|&object| inside(object).children()) {
        meter.spend(1)?;
        containers.extend(Some(member).filter(|&member| inside(member).is_container()));
        meter.check_matches(containers.len())?;
    }
    objects(&containers, meter)
}
