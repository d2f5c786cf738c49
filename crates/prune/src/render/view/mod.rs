//! Writes a sample as a view: the values that occur once, then a flat table for each list.

mod grid;
mod lines;
mod section;
mod value;

use foldhash::HashMap;
use jsonfit_core::{Node, NodeId};
use jsonfit_recipe::internal::Segment;

use self::lines::Named;
use super::Body;
use crate::origin::Origin;
use crate::sample::{Sample, Why, keys_of};
use crate::{Cut, path};

struct View<'a, 'd> {
    sample: &'a Sample<'a, 'd>,
    origin: Option<&'a Origin>,
    /// By the item of a row, or the root: the values that stand under it, in the source's order.
    loose: HashMap<Option<NodeId>, Vec<Node<'d>>>,
    out: String,
    legend: Vec<&'static str>,
}

pub(super) fn write(sample: &Sample<'_, '_>, origin: Option<&Origin>) -> Body {
    let root = sample.outline.document.root();
    let mut view =
        View { sample, origin, loose: homes(sample), out: String::new(), legend: Vec::new() };
    let stated = sample.facts.iter().map(|fact| (true, fact.table));
    let mut tables: Vec<_> =
        sample.rows.iter().map(|row| (row.why != Why::Match, row.table)).chain(stated).collect();
    tables.sort_unstable();
    let mut seen = foldhash::HashSet::default();
    tables.retain(|&(_, table)| seen.insert(table));

    let mut named = Named::default();
    let loose = view.loose.remove(&None).unwrap_or_default();
    view.lines(root, &loose, &[], &mut named);
    tables.iter().for_each(|&(_, table)| named.add(&sample.tables[table].list.path));
    if !named.has_all() && origin.is_none() {
        view.also(&keys_of(root.document(), [root].into_iter()), &named, None);
    }
    tables.iter().for_each(|&(_, table)| view.section(table));
    Body {
        text: view.out,
        // A view respells even what it shows, so only the source can give all of it back.
        cuts: vec![Cut { span: root.span(), content: None }],
        legend: view.legend,
        on_facts: (!sample.facts.is_empty()).then_some("counts cover all items"),
    }
}

/// The title is one line, whatever the caller's hint has in it.
pub(super) fn titled(reference: Option<&str>, hint: &str, body: &str) -> String {
    let hint = if hint.is_empty() { "A sample." } else { hint }.replace(char::is_control, " ");
    format!("# jsonfit {}: {hint}\n{body}", reference.unwrap_or("unstored"))
}

/// Each loose value goes under the nearest row that has it.
fn homes<'d>(sample: &Sample<'_, 'd>) -> HashMap<Option<NodeId>, Vec<Node<'d>>> {
    let items: foldhash::HashSet<_> = sample.rows.iter().map(|row| row.item.id()).collect();
    let mut loose = sample.loose.clone();
    loose.sort_unstable_by_key(|node| node.id());
    loose.dedup_by_key(|node| node.id());
    let mut homes = HashMap::<_, Vec<_>>::default();
    for node in loose {
        let is_home = |id: &NodeId| items.contains(id) || sample.summary.contains(id);
        let home = sample.outline.lineage(node).map(Node::id).find(is_home);
        let home = home.filter(|id| !sample.summary.contains(id));
        homes.entry(home).or_default().push(node);
    }
    homes
}

impl<'d> View<'_, 'd> {
    /// A path or a pattern from the root, as the source has it.
    fn in_source(&self, path: Vec<Segment>) -> Vec<Segment> {
        self.origin.iter().fold(path, |path, origin| origin.place(path))
    }

    /// What fills each wildcard of a table's heading for this item, or else its whole path.
    fn at(&self, table: usize, item: Node<'d>) -> String {
        let pattern = self.in_source(self.sample.tables[table].list.path.clone());
        let own = self.in_source(path::to_node(self.sample.outline, item));
        if pattern.iter().any(|segment| matches!(segment, Segment::Descendant(_))) {
            return path::for_view(&own);
        }
        let fills = pattern.iter().zip(&own).filter(|(wanted, _)| **wanted == Segment::Each);
        let place = |(_, segment): (_, &Segment)| match segment {
            Segment::Index(index) => index.to_string(),
            Segment::Name(key) => value::key(key),
            _ => String::new(),
        };
        fills.map(place).collect::<Vec<_>>().join(",")
    }

    fn explain(&mut self, entry: &'static str) {
        if !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
    }

    fn line(&mut self, line: &str) {
        self.out.push_str(line);
        self.out.push('\n');
    }
}
