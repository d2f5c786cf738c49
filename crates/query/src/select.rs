//! Runs segments and selectors over the tape.

use foldhash::HashMap;
use jsonfit_core::{KeyId, Kind, Node};

use crate::cost::Meter;
use crate::filter::Found;
use crate::pattern::Pattern;
use crate::syntax::{Segment, Selector, Slice, is_singular};
use crate::{Error, Query};

/// What a child step looks into: the JSON that a string holds, or else the node itself.
#[inline]
pub(crate) fn inside(node: Node<'_>) -> Node<'_> {
    node.held().unwrap_or(node)
}

/// One query at work on one document.
pub(crate) struct Run<'r, 'd> {
    pub(crate) query: &'r Query,
    pub(crate) root: Node<'d>,
    pub(crate) meter: &'r Meter,
    keys: Vec<Option<KeyId>>,
    /// By number, what each path from `$` inside a filter gave.
    pub(crate) absolutes: Vec<Option<Found<'d>>>,
    /// By extent, the patterns compiled so far.
    pub(crate) patterns: [HashMap<String, Option<Pattern>>; 2],
    /// A note on the first pattern that did not compile.
    pub(crate) invalid_pattern: Option<String>,
}

/// What a run has looked up and compiled, for a later run of the same query from the same root.
#[derive(Default)]
pub(crate) struct Memory<'d> {
    keys: Vec<Option<KeyId>>,
    absolutes: Vec<Option<Found<'d>>>,
    patterns: [HashMap<String, Option<Pattern>>; 2],
}

impl<'r, 'd> Run<'r, 'd> {
    pub(crate) fn new(query: &'r Query, root: Node<'d>, meter: &'r Meter) -> Self {
        let keys = query.tree.names.iter().map(|name| root.document().find_key(name)).collect();
        let absolutes = vec![None; query.tree.absolute_paths];
        Run::resume(query, root, meter, Memory { keys, absolutes, ..Memory::default() })
    }

    pub(crate) fn resume(
        query: &'r Query,
        root: Node<'d>,
        meter: &'r Meter,
        Memory { keys, absolutes, patterns }: Memory<'d>,
    ) -> Self {
        Run { query, root, meter, keys, absolutes, patterns, invalid_pattern: None }
    }

    pub(crate) fn suspend(self) -> Memory<'d> {
        Memory { keys: self.keys, absolutes: self.absolutes, patterns: self.patterns }
    }

    pub(crate) fn select(
        &mut self,
        segments: &[Segment],
        from: Node<'d>,
    ) -> Result<Vec<Node<'d>>, Error> {
        let mut nodes = vec![from];
        for segment in segments {
            nodes = self.segment(segment, &nodes)?;
            if nodes.is_empty() {
                break;
            }
        }
        Ok(nodes)
    }

    /// As [`select`](Self::select) where only the first match and their number matter.
    pub(crate) fn find(
        &mut self,
        segments: &[Segment],
        from: Node<'d>,
    ) -> Result<Found<'d>, Error> {
        if !is_singular(segments) {
            let nodes = self.select(segments, from)?;
            return Ok(nodes.first().map(|&first| (first, nodes.len())));
        }
        let mut node = from;
        for selector in segments.iter().filter_map(Segment::singular) {
            let Some(child) = self.child(selector, inside(node))? else { return Ok(None) };
            node = child;
        }
        Ok(Some((node, 1)))
    }

    /// The query as a field of `item`. After the first step, a name also goes through an array
    /// to each of its items, so that `labels.name` means `labels[*].name`.
    pub(crate) fn field(&mut self, item: Node<'d>) -> Result<Vec<Node<'d>>, Error> {
        let segments = &self.query.tree.segments;
        if is_singular(segments)
            && let Some((value, _)) = self.find(segments, item)?
        {
            return Ok(vec![value]);
        }
        let mut nodes = vec![item];
        for (place, segment) in segments.iter().enumerate() {
            if place > 0 && matches!(segment.singular(), Some(Selector::Name(_))) {
                nodes = spread(&nodes, self.meter)?;
            }
            nodes = self.segment(segment, &nodes)?;
        }
        Ok(nodes)
    }

    /// Whether any of `items` has the query as a field.
    pub(crate) fn occurs_in(&mut self, items: &[Node<'d>]) -> Result<bool, Error> {
        for &item in items {
            if !self.field(item)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn segment(
        &mut self,
        segment: &Segment,
        nodes: &[Node<'d>],
    ) -> Result<Vec<Node<'d>>, Error> {
        let mut out = Vec::new();
        self.meter.spend(1)?;
        for &node in nodes {
            if !segment.is_descendant {
                self.selectors(&segment.selectors, inside(node), &mut out)?;
                continue;
            }
            self.meter.spend(node.size())?;
            for container in node.subtree().filter(|inner| inner.is_container()) {
                self.selectors(&segment.selectors, container, &mut out)?;
            }
        }
        Ok(out)
    }

    fn selectors(
        &mut self,
        selectors: &[Selector],
        parent: Node<'d>,
        out: &mut Vec<Node<'d>>,
    ) -> Result<(), Error> {
        for selector in selectors {
            let before = out.len();
            match selector {
                Selector::Name(_) | Selector::Index(_) => out.extend(self.child(selector, parent)?),
                Selector::Wildcard => out.extend(parent.children()),
                Selector::Slice(slice) => self.slice(*slice, parent, out)?,
                Selector::Filter(test) => {
                    for child in parent.children() {
                        if self.holds(test, child)? {
                            out.push(child);
                        }
                    }
                }
            }
            self.meter.spend(1 + out.len() - before)?;
            self.meter.check_matches(out.len())?;
        }
        Ok(())
    }

    /// The tape has no random access, so each child that is passed over is a step.
    fn child(&self, selector: &Selector, parent: Node<'d>) -> Result<Option<Node<'d>>, Error> {
        let mut steps = 1;
        let mut children = parent.children().inspect(|_| steps += 1);
        let child = match (selector, parent.kind()) {
            (&Selector::Name(name), Kind::Object) => self.keys[name]
                .and_then(|id| children.find(|child| child.key().is_some_and(|k| k.id() == id))),
            (&Selector::Index(index @ 0..), Kind::Array) => children.nth(index as usize),
            (&Selector::Index(index), Kind::Array) => {
                let index = usize::try_from(children.count() as i64 + index).ok();
                index.and_then(|index| parent.children().nth(index))
            }
            _ => None,
        };
        self.meter.spend(steps)?;
        Ok(child)
    }

    fn slice(&self, slice: Slice, parent: Node<'d>, out: &mut Vec<Node<'d>>) -> Result<(), Error> {
        if parent.kind() != Kind::Array || slice.step == 0 {
            return Ok(());
        }
        let length = parent.children().count();
        self.meter.spend(length)?;
        let (before, stride) = (out.len(), slice.step.unsigned_abs() as usize);
        let (low, high) = slice.ends(length as i64);
        // Going backwards starts at the highest place, so the lowest is a whole stride from it.
        let first =
            if slice.step < 0 && low < high { low + (high - 1 - low) % stride } else { low };
        out.extend(parent.children().take(high).skip(first).step_by(stride));
        if slice.step < 0 {
            out[before..].reverse();
        }
        Ok(())
    }
}

impl Slice {
    /// The lowest place that the slice covers, and one past the highest.
    pub(crate) fn ends(self, length: i64) -> (usize, usize) {
        let place = |index: i64, shift: i64| {
            let from_start = if index < 0 { length + index } else { index };
            (from_start + shift).clamp(0, length) as usize
        };
        let (low, high, shift) =
            if self.step > 0 { (self.start, self.end, 0) } else { (self.end, self.start, 1) };
        let low = low.map_or(0, |index| place(index, shift));
        (low, high.map_or(length as usize, |index| place(index, shift)))
    }
}

/// The nodes, with every array among them, however nested, replaced by its items.
pub(crate) fn spread<'d>(nodes: &[Node<'d>], meter: &Meter) -> Result<Vec<Node<'d>>, Error> {
    let (mut out, mut open) = (Vec::new(), Vec::new());
    for &start in nodes {
        let mut next = Some(start);
        while next.is_some() || !open.is_empty() {
            meter.spend(1)?;
            match next {
                Some(node) if inside(node).kind() == Kind::Array => {
                    open.push(inside(node).children());
                }
                Some(node) => out.push(node),
                None => drop(open.pop()),
            }
            next = open.last_mut().and_then(Iterator::next);
        }
        meter.check_matches(out.len())?;
    }
    Ok(out)
}
