//! Builds the tree of what a plan shows, with a marker and a cut for all that it does not.

use std::borrow::Cow;
use std::ops::Range;

use jsonfit_core::{KeyId, Kind, Node, NodeId, Span};
use jsonfit_schema::{Notation, Step};

use super::marker;
use super::table::{IsConstant, MAX_NESTING, Tabulator};
use super::tree::{Id, Tree, Value};
use crate::plan::{Costs, Excerpt, Next, Plan};
use jsonfit_schema::internal::weight;

/// What is no longer than this, in bytes, is cheaper than the marker that would stand for it.
const SKIP_BYTES: usize = 14;
const MORE_BYTES: usize = 12;
const TEXT_CUT_BYTES: usize = 16;
/// Below this depth nothing becomes a table, which keeps the frames of a deep recursion small.
const TABLE_DEPTH: usize = 64;

pub(super) struct Sampler<'a, 'd> {
    pub(super) tree: Tree<'a>,
    pub(super) cuts: Vec<Span>,
    costs: &'a Costs<'d>,
    tables: bool,
    /// `None` shows everything.
    plan: Option<&'a Plan<'d>>,
    schema: Option<&'a Notation>,
    depth: usize,
}

impl<'a, 'd: 'a> Sampler<'a, 'd> {
    pub(super) fn new(
        costs: &'a Costs<'d>,
        tables: bool,
        plan: Option<&'a Plan<'d>>,
        schema: Option<&'a Notation>,
    ) -> Self {
        Sampler { tree: Tree::default(), cuts: Vec::new(), costs, tables, plan, schema, depth: 0 }
    }

    pub(super) fn value(&mut self, node: Node<'d>) -> Id {
        // A node that is reached but not shown is cheaper than a marker, and so is written whole.
        let plan = self.plan.filter(|plan| plan.is_shown(node.id()));
        self.depth += 1;
        let id = match node.kind() {
            Kind::Array => self.array(node, plan),
            Kind::Object => self.object(node, plan),
            _ => match node.held().filter(|held| plan.is_some_and(|plan| plan.is_shown(held.id())))
            {
                Some(held) => self.held(node, held),
                None => self.scalar(node, plan),
            },
        };
        self.depth -= 1;
        id
    }

    fn held(&mut self, string: Node<'d>, held: Node<'d>) -> Id {
        let cuts = self.cuts.len();
        let inner = self.value(held);
        // Even shown whole, held JSON has lost its spelling, which only the source can give back.
        if self.cuts.len() == cuts {
            self.cuts.push(string.span());
        }
        self.tree.add(Value::Held(inner))
    }

    fn array(&mut self, node: Node<'d>, plan: Option<&Plan<'d>>) -> Id {
        let (children, runs) = runs(node, plan, SKIP_BYTES);
        let mut items = Vec::new();
        for (run, is_shown) in runs {
            if is_shown {
                for &id in &children[run] {
                    items.push(self.value(node.document().node(id)));
                }
            } else {
                items.push(self.skip(node, &children, run));
            }
        }
        self.list(node, items, plan)
    }

    fn skip(&mut self, node: Node<'d>, children: &[NodeId], run: Range<usize>) -> Id {
        self.cuts.push(span(node, &children[run.clone()]));
        self.tree.add(Value::Skip(run.start, run.end))
    }

    fn list(&mut self, node: Node<'d>, items: Vec<Id>, plan: Option<&Plan<'d>>) -> Id {
        // A sample's rows are flat, for reading. The lossless form takes whatever is shorter.
        let depths: &[usize] =
            if self.plan.is_some() { &[MAX_NESTING] } else { &[1, 2, MAX_NESTING] };
        let is_constant: IsConstant<'_> =
            &|keys| plan.is_some_and(|plan| is_constant(plan, node, keys));
        let tabulator = Tabulator {
            tree: &self.tree,
            document: node.document(),
            costs: self.costs,
            is_constant,
        };
        let table = (self.tables && self.depth < TABLE_DEPTH)
            .then(|| tabulator.table(&items, depths))
            .flatten();
        self.tree.add(table.map_or(Value::Array(items), Value::Table))
    }

    fn object(&mut self, node: Node<'d>, plan: Option<&Plan<'d>>) -> Id {
        let (children, runs) = runs(node, plan, 0);
        let (more, is_cheap) = self.hidden_members(node, &children, &runs, plan);
        let mut members = Vec::new();
        for (run, _) in runs.into_iter().filter(|(_, is_shown)| *is_shown || is_cheap) {
            for &id in &children[run] {
                let member = node.document().node(id);
                let value = self.value(member);
                members.extend(member.key().map(|key| (key.id(), value)));
            }
        }
        self.record(node, members, more, plan)
    }

    /// Cuts the members that are not shown, and gives the number for `$more`, unless they are so
    /// short that they should be written after all.
    fn hidden_members(
        &mut self,
        node: Node<'d>,
        children: &[NodeId],
        runs: &[Run],
        plan: Option<&Plan<'d>>,
    ) -> (usize, bool) {
        let hidden =
            runs.iter().filter(|(_, is_shown)| !is_shown).map(|(run, _)| &children[run.clone()]);
        let members = hidden.clone().flatten().map(|&id| node.document().node(id));
        let Some(plan) = plan.filter(|_| weight(members.clone(), MORE_BYTES).is_none()) else {
            return (0, true);
        };
        self.cuts.extend(hidden.clone().map(|run| span(node, run)));
        let field = plan.outline.field(node).id();
        let is_parent = |&id: &_| {
            plan.outline.profile.field(id).parent().is_some_and(|parent| parent.id() == field)
        };
        if plan.elided.iter().any(is_parent) {
            (
                members
                    .filter(|&member| !plan.elided.contains(&plan.outline.field(member).id()))
                    .count(),
                false,
            )
        } else {
            (hidden.map(<[NodeId]>::len).sum(), false)
        }
    }

    fn record(
        &mut self,
        node: Node<'d>,
        members: Vec<(KeyId, Id)>,
        more: usize,
        plan: Option<&Plan<'d>>,
    ) -> Id {
        let unseen = plan
            .filter(|plan| members.is_empty() && more > 0 && plan.outline.elements(node).is_none());
        let name = unseen
            .zip(self.schema)
            .and_then(|(plan, schema)| schema.name_of(plan.outline.field(node).id()));
        let is_short = more == 0 && members.len() < node.children().count();
        let value = name.map_or(Value::Object(members, more), Value::Cut);
        if is_short { self.tree.add_partial(value) } else { self.tree.add(value) }
    }

    fn scalar(&mut self, node: Node<'d>, plan: Option<&Plan<'d>>) -> Id {
        let may_leave_out = plan
            .is_some_and(|plan| !plan.is_kept(node.id()) && !matches!(plan.next, Next::Characters));
        let value = match plan.and_then(|plan| plan.excerpt(node.id())) {
            Some(excerpt) => self.excerpt(node, &excerpt.text, joined(excerpt), may_leave_out),
            None if node.is_non_finite() => Value::NonFinite(node.spelling()),
            None => {
                let spelled = if node.has_escapes() {
                    Cow::Owned(node.minified())
                } else {
                    Cow::Borrowed(node.spelling())
                };
                let has_look_alike = marker::text_cuts(&spelled).next().is_some();
                match has_look_alike.then(|| node.as_str()).flatten() {
                    Some(text) if may_leave_out => {
                        self.excerpt(node, &text, std::iter::once(0..text.len()).collect(), true)
                    }
                    Some(_) => Value::Scalar(marker::split_look_alikes(&spelled).into()),
                    None => Value::Scalar(spelled),
                }
            }
        };
        self.tree.add(value)
    }

    fn excerpt(
        &mut self,
        node: Node<'d>,
        text: &str,
        parts: Vec<Range<usize>>,
        may_leave_out: bool,
    ) -> Value<'a> {
        // Decoding turned any lone surrogate into U+FFFD, which the source does not have there.
        let is_inexact = parts.iter().any(|part| text[part.clone()].contains('\u{FFFD}'))
            && node.has_lone_surrogate();
        let mut true_parts = Vec::new();
        for part in parts {
            let shown = &text[part.clone()];
            let mut untrue: Vec<_> = marker::text_cuts(shown).filter(|_| may_leave_out).collect();
            untrue.extend(
                shown
                    .match_indices('\u{FFFD}')
                    .take_while(|_| is_inexact)
                    .map(|(at, c)| at..at + c.len()),
            );
            untrue.sort_by_key(|range| range.start);
            let mut from = part.start;
            for range in untrue {
                true_parts.push(from..part.start + range.start);
                from = part.start + range.end;
            }
            true_parts.push(from..part.end);
        }
        let is_whole = matches!(&true_parts[..], [only] if only.len() == text.len());
        let spelled = marker::excerpt(text, true_parts);
        if is_whole {
            return Value::Scalar(spelled.into());
        }
        self.cuts.push(node.span());
        Value::Excerpt(spelled)
    }
}

/// Positions of children, and whether they are written.
pub(super) type Run = (Range<usize>, bool);

/// A container's children, in runs that are written or not. A run of at most `cheap` bytes always is.
pub(super) fn runs<'d>(
    node: Node<'d>,
    plan: Option<&Plan<'d>>,
    cheap: usize,
) -> (Cow<'d, [NodeId]>, Vec<Run>) {
    let Some(plan) = plan else {
        let children: Vec<_> = node.children().map(Node::id).collect();
        let all = vec![(0..children.len(), true)];
        return (children.into(), all);
    };
    let children = plan.outline.children(node);
    let mut runs: Vec<Run> = Vec::new();
    let mut from = 0;
    for shown in plan.shown_among(&children).chain([children.len()]) {
        let gap = children[from..shown].iter().map(|&id| node.document().node(id));
        let next = [
            (from..shown, weight(gap, cheap).is_some()),
            (shown..(shown + 1).min(children.len()), true),
        ];
        for (run, is_written) in next.into_iter().filter(|(run, _)| !run.is_empty()) {
            match runs.last_mut() {
                Some((last, true)) if is_written => last.end = run.end,
                _ => runs.push((run, is_written)),
            }
        }
        from = shown + 1;
    }
    (children, runs)
}

/// From the start of the first of `siblings` to the end of the last.
pub(super) fn span(parent: Node<'_>, siblings: &[NodeId]) -> Span {
    let of = |id: Option<&NodeId>| id.map_or(parent, |&id| parent.document().node(id)).span();
    Span { start: of(siblings.first()).start, end: of(siblings.last()).end }
}

/// An excerpt's parts in order, with those joined whose gap is cheaper than its marker.
pub(super) fn joined(excerpt: &Excerpt<'_>) -> Vec<Range<usize>> {
    let mut parts = excerpt.parts.clone();
    parts.extend([0..0, excerpt.text.len()..excerpt.text.len()]);
    parts.sort_by_key(|part| part.start);
    parts.dedup_by(|next, last| {
        let joins = next.start <= last.end + TEXT_CUT_BYTES;
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    parts.retain(|part| !part.is_empty());
    parts
}

/// Whether every item of `array`, shown or not, has one value at `keys`.
fn is_constant<'d>(plan: &Plan<'d>, array: Node<'d>, keys: &[KeyId]) -> bool {
    let outline = plan.outline;
    let mut steps = [Step::Items].into_iter().chain(keys.iter().map(|&key| Step::Key(key)));
    let Some(field) = steps.try_fold(outline.field(array), |field, step| field.child(step)) else {
        return false;
    };
    let found = outline.within(array, field);
    let is_uniform =
        field.tally().is_some_and(|all| all.len() == 1 && all[0].count == field.nodes().len());
    let are_equal = |pair: &[NodeId]| {
        let [one, other] = [pair[0], pair[1]].map(|id| outline.document.node(id));
        one.spelling() == other.spelling()
            || one.is_container() && one.minified() == other.minified()
    };
    found.len() == outline.children(array).len() && (is_uniform || found.windows(2).all(are_equal))
}
