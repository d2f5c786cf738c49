//! The lines of a view that are no rows: `PATH: VALUE`, and `(also …)`.

use foldhash::HashSet;
use jsonfit_core::{KeyId, Kind, Node, NodeId};
use jsonfit_recipe::internal::Segment;

use super::View;
use super::value::Value;
use crate::path;
use crate::render::marker::Extent;

/// The first steps of the paths that a section has used.
#[derive(Default)]
pub(super) struct Named {
    names: HashSet<String>,
    has_all: bool,
}

impl Named {
    pub(super) fn add(&mut self, path: &[Segment]) {
        match path.first() {
            Some(Segment::Name(name)) => drop(self.names.insert(name.clone())),
            Some(Segment::Index(_)) => {}
            _ => self.has_all = true,
        }
    }

    pub(super) fn has_all(&self) -> bool {
        self.has_all
    }
}

impl<'d> View<'_, 'd> {
    /// The values that stand under `home`, the root or a row's item, and are not `in_cells`.
    pub(super) fn lines(
        &mut self,
        home: Node<'d>,
        loose: &[Node<'d>],
        in_cells: &[NodeId],
        named: &mut Named,
    ) {
        let (sample, mut nodes) = (self.sample, Vec::new());
        for &node in loose {
            let mut outer =
                sample.outline.lineage(node).take_while(|it| it.id() != home.id()).skip(1);
            let is_covered = node.id() != home.id() && sample.is_whole(home.id())
                || outer.any(|it| sample.is_whole(it.id()));
            if !is_covered {
                self.push_unsaid(home, node, in_cells, &mut nodes);
            }
        }
        let mut rest = &nodes[..];
        while let [node, later @ ..] = rest {
            rest = later;
            let is_sized = node.is_container() && !sample.is_in_whole(*node);
            let array = if is_sized { Some(*node) } else { sample.outline.parent(*node) };
            let run = if is_sized { later } else { &nodes[nodes.len() - later.len() - 1..] };
            match array.map(|array| (array, self.first_scalars(array, run))) {
                Some((array, values)) if values.len() > 1 && !sample.is_page() => {
                    rest = &run[values.len()..];
                    self.several(home, array, &values, named);
                }
                _ if is_sized => self.size(home, *node, named),
                _ => {
                    let label = self.label(home, *node, &[], named);
                    let extent =
                        if in_cells.contains(&node.id()) { Extent::More } else { Extent::All };
                    self.member(home, &label, &Value::of(sample, *node, extent));
                }
            }
        }
    }

    /// A whole container goes by its members where it is the home, or cells have some of them.
    fn push_unsaid(
        &self,
        home: Node<'d>,
        node: Node<'d>,
        in_cells: &[NodeId],
        nodes: &mut Vec<Node<'d>>,
    ) {
        let mut pending = vec![node];
        let is_whole = self.sample.is_whole(node.id());
        while let Some(node) = pending.pop() {
            let is_split = node.id() == home.id() || in_cells.iter().any(|&id| node.contains(id));
            if in_cells.contains(&node.id()) && self.extent(node) == Extent::All {
                continue;
            } else if is_whole && is_split && node.size() > 1 {
                pending.extend(node.children().collect::<Vec<_>>().into_iter().rev());
            } else {
                nodes.push(node);
            }
        }
    }

    /// Those of `nodes` that are an array's first items, while they are short scalars.
    fn first_scalars(&self, array: Node<'d>, nodes: &[Node<'d>]) -> Vec<Value<'d>> {
        let pairs = array.children().zip(nodes).filter(|_| array.kind() == Kind::Array);
        let scalars =
            pairs.take_while(|(item, node)| item.id() == node.id() && !node.is_container());
        let values = scalars.map(|(item, _)| Value::of(self.sample, item, Extent::All));
        values.take_while(|value| !value.has_lines()).collect()
    }

    fn several(
        &mut self,
        home: Node<'d>,
        array: Node<'d>,
        values: &[Value<'_>],
        named: &mut Named,
    ) {
        let label = self.label(home, array, &[Segment::Each], named);
        let list = listed(values, self.sample.outline.children(array).len());
        self.member(home, &label, &Value::Other(list.into()));
    }

    /// A list's size, unless its table says so or all its items are there to count.
    fn size(&mut self, home: Node<'d>, container: Node<'d>, named: &mut Named) {
        let sample = self.sample;
        let children = sample.outline.children(container);
        let stated = sample.facts.iter().map(|fact| fact.table);
        let mut tables = sample.rows.iter().map(|row| row.table).chain(stated);
        let has_all = |table: usize| {
            sample.tables[table].list.items.first() == children.first()
                && sample.tables[table].list.items.len() == children.len()
        };
        let is_row = container.id() == home.id() && sample.outline.parent(home).is_some();
        let is_plain = children.iter().all(|&id| sample.is_shown(id));
        if !is_row && !is_plain && !tables.any(has_all) {
            let label = format!("len({})", self.label(home, container, &[], named));
            self.member(home, &label, &Value::number(children.len()));
        }
    }

    fn label(&self, home: Node<'d>, node: Node<'d>, then: &[Segment], named: &mut Named) -> String {
        let mut steps = path::between(self.sample.outline, home, node);
        steps.extend_from_slice(then);
        named.add(&steps);
        path::for_view(&if self.is_root(home) { self.in_source(steps) } else { steps })
    }

    fn is_root(&self, home: Node<'d>) -> bool {
        home.id() == self.sample.outline.document.root().id()
    }

    pub(super) fn member(&mut self, home: Node<'d>, label: &str, value: &Value<'_>) {
        let indent = if self.is_root(home) { "" } else { "  " };
        let Some(lines) = value.block() else {
            return self.out.extend([indent, label, ": ", &value.spelled(), "\n"]);
        };
        self.out.extend([indent, label, ":\n"]);
        for line in lines {
            self.out.extend([indent, if line.is_empty() { ">" } else { "> " }, line, "\n"]);
        }
    }

    /// Names some of the keys of which nothing is shown, and counts the others.
    pub(super) fn also(&mut self, keys: &[KeyId], named: &Named, table: Option<usize>) {
        let document = self.sample.outline.document;
        let names = keys.iter().map(|&key| document.key(key));
        let unnamed: Vec<_> = names.filter(|key| !named.names.contains(&*key.name())).collect();
        let count = self.sample.names.get(&table).copied().unwrap_or(0);
        let spelled = unnamed.iter().filter(|key| !key.has_lone_surrogate()).take(count);
        let mut parts: Vec<_> =
            spelled.map(|key| path::for_view(&[Segment::Name(key.name().into())])).collect();
        parts.extend(
            (parts.len() < unnamed.len()).then(|| format!("+{}", unnamed.len() - parts.len())),
        );
        if !parts.is_empty() && !named.has_all {
            self.line(&format!("(also {})", parts.join(", ")));
        }
    }
}

/// The first of `count` values, and how many more there are.
pub(super) fn listed(values: &[Value<'_>], count: usize) -> String {
    let more = (values.len() < count).then(|| format!("+{}", count - values.len()).into());
    values.iter().map(Value::listed).chain(more).collect::<Vec<_>>().join(", ")
}
