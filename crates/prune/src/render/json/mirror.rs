//! Mirrors the source's tree as far as a sample shows it, with a marker and a cut for all the rest.

use std::borrow::Cow;
use std::ops::Range;

use jsonfit_core::{KeyId, Kind, Node, NodeId, Span, quoted};
use jsonfit_schema::internal::weight;
use jsonfit_schema::{Notation, Step};

use super::Costs;
use super::table::{IsConstant, MAX_NESTING, Tabulator};
use super::tree::{Id, Tree, Value};
use crate::render::marker;
use crate::sample::Sample;
use crate::tuning::size::{LIST_GAP, OBJECT_GAP};

/// Below this depth nothing becomes a table, which keeps the frames of a deep recursion small.
const TABLE_DEPTH: usize = 64;

/// The sample that says what of a node is shown. `None` shows all of it.
type Within<'s, 'd> = Option<&'s Sample<'s, 'd>>;

pub(super) struct Mirror<'a, 'd> {
    pub(super) tree: Tree<'a>,
    pub(super) cuts: Vec<Span>,
    costs: &'a Costs<'d>,
    tables: bool,
    is_sample: bool,
    schema: Option<&'a Notation>,
    depth: usize,
}

impl<'a, 'd: 'a> Mirror<'a, 'd> {
    pub(super) fn new(
        costs: &'a Costs<'d>,
        tables: bool,
        is_sample: bool,
        schema: Option<&'a Notation>,
    ) -> Self {
        Mirror {
            tree: Tree::default(),
            cuts: Vec::new(),
            costs,
            tables,
            is_sample,
            schema,
            depth: 0,
        }
    }

    pub(super) fn value(&mut self, node: Node<'d>, sample: Within<'_, 'd>) -> Id {
        // A node that is reached but not shown is cheaper than a marker, and so is written whole.
        let sample = sample.filter(|it| it.is_shown(node.id()) && !it.is_whole(node.id()));
        self.depth += 1;
        let id = match node.kind() {
            Kind::Array => self.array(node, sample),
            Kind::Object => self.object(node, sample),
            _ => match node.held().filter(|held| sample.is_some_and(|it| it.is_shown(held.id()))) {
                Some(held) => self.held(node, held, sample),
                None => self.scalar(node, sample),
            },
        };
        self.depth -= 1;
        id
    }

    fn held(&mut self, string: Node<'d>, held: Node<'d>, sample: Within<'_, 'd>) -> Id {
        let cuts = self.cuts.len();
        let inner = self.value(held, sample);
        // Even shown whole, held JSON has lost its spelling, which only the source can give back.
        if self.cuts.len() == cuts {
            self.cuts.push(string.span());
        }
        self.tree.add(Value::Held(inner))
    }

    fn array(&mut self, node: Node<'d>, sample: Within<'_, 'd>) -> Id {
        let (children, runs) = runs(node, sample, LIST_GAP);
        let mut items = Vec::new();
        for (run, is_shown) in runs {
            if is_shown {
                for &id in &children[run] {
                    items.push(self.value(node.document().node(id), sample));
                }
            } else {
                items.push(self.skip(node, &children, run));
            }
        }
        self.list(node, items, sample)
    }

    fn skip(&mut self, node: Node<'d>, children: &[NodeId], run: Range<usize>) -> Id {
        self.cuts.push(span(node, &children[run.clone()]));
        self.tree.add(Value::Skip(run.start, run.end))
    }

    fn list(&mut self, node: Node<'d>, items: Vec<Id>, sample: Within<'_, 'd>) -> Id {
        // A sample's rows are flat, for reading. The lossless form takes whatever is shorter.
        let depths: &[usize] = if self.is_sample { &[MAX_NESTING] } else { &[1, 2, MAX_NESTING] };
        let is_constant: IsConstant<'_> =
            &|keys| sample.is_some_and(|sample| is_constant(sample, node, keys));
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

    fn object(&mut self, node: Node<'d>, sample: Within<'_, 'd>) -> Id {
        let (children, runs) = runs(node, sample, 0);
        let more = self.hidden_members(node, &children, &runs, sample);
        let mut members = Vec::new();
        for (run, _) in runs.into_iter().filter(|(_, is_shown)| *is_shown || more == 0) {
            for &id in &children[run] {
                let member = node.document().node(id);
                let value = self.value(member, sample);
                members.extend(member.key().map(|key| (key.id(), value)));
            }
        }
        let is_unseen = |it: &&Sample<'_, 'd>| {
            members.is_empty() && more > 0 && it.outline.elements(node).is_none()
        };
        let field = sample.filter(is_unseen).map(|sample| sample.outline.field(node).id());
        let name = field.zip(self.schema).and_then(|(field, schema)| schema.name_of(field));
        self.tree.add(name.map_or(Value::Object(members, more), Value::Cut))
    }

    /// Cuts and counts the members that are not shown, unless they are so short that they should
    /// be written after all.
    fn hidden_members(
        &mut self,
        node: Node<'d>,
        children: &[NodeId],
        runs: &[Run],
        sample: Within<'_, 'd>,
    ) -> usize {
        let hidden =
            runs.iter().filter(|(_, is_shown)| !is_shown).map(|(run, _)| &children[run.clone()]);
        let members = hidden.clone().flatten().map(|&id| node.document().node(id));
        if sample.is_none_or(|it| !it.is_page() && weight(members, OBJECT_GAP).is_some()) {
            return 0;
        }
        self.cuts.extend(hidden.clone().map(|run| span(node, run)));
        hidden.map(<[NodeId]>::len).sum()
    }

    fn scalar(&mut self, node: Node<'d>, sample: Within<'_, 'd>) -> Id {
        if node.is_non_finite() {
            return self.tree.add(Value::NonFinite(node.spelling()));
        }
        let is_cut = sample.is_some_and(|sample| sample.excerpt(node.id()).is_some());
        let whole = (!is_cut).then(|| match node.has_escapes() {
            true => Cow::Owned(node.minified()),
            false => Cow::Borrowed(node.spelling()),
        });
        let value = match (whole, sample) {
            (Some(whole), _) if marker::text_cuts(&whole).next().is_none() => Value::Scalar(whole),
            (_, Some(sample)) => {
                let (text, is_whole) = marker::string(sample, node, marker::Extent::All);
                let spelled = quoted(&text);
                self.cuts.extend((!is_whole).then(|| node.span()));
                if is_whole { Value::Scalar(spelled.into()) } else { Value::Excerpt(spelled) }
            }
            (whole, None) => {
                Value::Scalar(marker::split_look_alikes(&whole.unwrap_or_default()).into())
            }
        };
        self.tree.add(value)
    }
}

/// Positions of children, and whether they are written.
pub(super) type Run = (Range<usize>, bool);

/// A container's children, in runs that are written or not. Except on a page, a run of at most
/// `cheap` bytes always is.
pub(super) fn runs<'d>(
    node: Node<'d>,
    sample: Within<'_, 'd>,
    cheap: usize,
) -> (Cow<'d, [NodeId]>, Vec<Run>) {
    let Some(sample) = sample else {
        let children: Vec<_> = node.children().map(Node::id).collect();
        let all = vec![(0..children.len(), true)];
        return (children.into(), all);
    };
    let cheap = if sample.is_page() { 0 } else { cheap };
    let children = sample.outline.children(node);
    let mut runs: Vec<Run> = Vec::new();
    let mut from = 0;
    for shown in sample.shown_among(&children).chain([children.len()]) {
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

/// Whether every item of `array`, shown or not, has one value at `keys`.
fn is_constant<'d>(sample: &Sample<'_, 'd>, array: Node<'d>, keys: &[KeyId]) -> bool {
    let outline = sample.outline;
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
