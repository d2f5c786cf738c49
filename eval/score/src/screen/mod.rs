//! A screen: what someone who knows a document's producer would show of it.

mod shares;

use std::collections::HashSet;
use std::iter::successors;

use anyhow::{Context, Result, ensure};
use jsonfit_core::{Kind, Lineage, Node, NodeId};
use jsonfit_query::Query;
use serde::Deserialize;

const MOST_PER_SUMMARY: usize = 8;
const MOST_PER_FIELD: usize = 3;

/// A screen as `screens.json` has it.
#[derive(Clone, Deserialize)]
pub(crate) struct Label {
    pub(crate) file: String,
    #[serde(default)]
    pub(crate) producer: String,
    #[serde(default)]
    summary: Vec<String>,
    #[serde(default)]
    lists: Vec<ListLabel>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct ListLabel {
    items: String,
    name: Vec<String>,
    fields: Vec<String>,
    first: Vec<String>,
    rest: Option<bool>,
    order: Option<String>,
    count_by: Vec<String>,
}

/// A label, resolved to the nodes of its document.
#[derive(Default)]
pub(crate) struct Screen {
    /// For each path, its values.
    summary: Vec<Vec<Cell>>,
    /// For each field of a `count_by`, its values in all items.
    counted: Vec<Vec<Cell>>,
    /// For each list, the rows that are wanted, best first.
    lists: Vec<Vec<Row>>,
    wants: Vec<Wants>,
}

/// The nodes that one list wants in each part, for fitting weights.
pub(crate) struct Wants {
    pub(crate) items: Vec<NodeId>,
    pub(crate) names: Vec<NodeId>,
    pub(crate) fields: Vec<NodeId>,
    pub(crate) counted: Vec<NodeId>,
    /// The values that it is sorted by, if the largest come first.
    pub(crate) largest: Vec<NodeId>,
    pub(crate) is_from_start: bool,
}

#[derive(Clone, Copy)]
enum Cell {
    Value(NodeId),
    Key(NodeId),
}

struct Row {
    names: Vec<Vec<Cell>>,
    fields: Vec<Vec<Cell>>,
    /// The tier, and the place in it. Rows of equal rank are as good as each other.
    rank: (usize, f64),
}

enum Field {
    /// `@key`.
    Key,
    /// `@.name`.
    Inside(Query),
    /// `^.name`.
    Above(Query),
}

impl Screen {
    pub(crate) fn new(label: &Label, root: Node<'_>) -> Result<Screen> {
        let source = Source { lineage: Lineage::of(root.document()) };
        let mut screen = Screen::default();
        for path in &label.summary {
            let values = scalars(&query(path)?, root, MOST_PER_SUMMARY)?;
            ensure!(!values.is_empty(), "the summary's {path} has no value");
            screen.summary.push(values.iter().map(|value| Cell::Value(value.id())).collect());
        }
        for list in &label.lists {
            let items = query(&list.items)?.select(root)?;
            let rows = source.rows(list, &items)?;
            ensure!(!rows.is_empty(), "the list {} has no rows", list.items);
            screen.lists.push(rows);
            screen.wants.push(source.wants(list, &items)?);
            for field in fields(&list.count_by)? {
                let cells = items.iter().map(|item| source.cells(&field, *item));
                screen.counted.push(cells.collect::<Result<Vec<_>>>()?.concat());
            }
        }
        let is_empty = screen.summary.is_empty() && screen.lists.is_empty();
        ensure!(!is_empty, "the screen has no summary and no list");
        Ok(screen)
    }

    pub(crate) fn wants(&self) -> &[Wants] {
        &self.wants
    }

    pub(crate) fn summary_values(&self) -> Vec<NodeId> {
        self.summary.iter().flatten().map(|(Cell::Value(node) | Cell::Key(node))| *node).collect()
    }
}

struct Source<'d> {
    lineage: Lineage<'d>,
}

impl<'d> Source<'d> {
    fn rows(&self, list: &ListLabel, items: &[Node<'d>]) -> Result<Vec<Row>> {
        let (names, others) = (fields(&list.name)?, fields(&list.fields)?);
        let tiers = list.first.iter().map(|filter| self.passing(filter, items));
        let tiers = tiers.collect::<Result<Vec<_>>>()?;
        let mut rows = Vec::new();
        for (item, place) in items.iter().zip(self.places(list.order.as_deref(), items)?) {
            let tier = tiers.iter().position(|tier| tier.contains(&item.id()));
            let Some(tier) = tier.or(list.rest.unwrap_or(true).then_some(tiers.len())) else {
                continue;
            };
            let columns = |fields: &[Field]| -> Result<Vec<Vec<Cell>>> {
                let columns = fields.iter().map(|field| self.cells(field, *item));
                columns.filter(|cells| !cells.as_ref().is_ok_and(Vec::is_empty)).collect()
            };
            let names = columns(&names)?;
            if !names.is_empty() {
                rows.push(Row { names, fields: columns(&others)?, rank: (tier, place) });
            }
        }
        rows.sort_by(|a, b| a.rank.partial_cmp(&b.rank).expect("no place is NaN"));
        Ok(rows)
    }

    fn wants(&self, list: &ListLabel, items: &[Node<'d>]) -> Result<Wants> {
        let nodes = |texts: &[String]| -> Result<Vec<NodeId>> {
            let mut nodes = Vec::new();
            for field in fields(texts)? {
                for item in items {
                    nodes.extend(self.values(&field, *item)?.into_iter().map(Node::id));
                }
            }
            Ok(nodes)
        };
        let largest = list.order.as_ref().and_then(|order| order.strip_prefix('-'));
        Ok(Wants {
            items: items.iter().map(|item| item.id()).collect(),
            names: nodes(&list.name)?,
            fields: nodes(&list.fields)?,
            counted: nodes(&list.count_by)?,
            is_from_start: list.order.as_deref() == Some("first"),
            largest: nodes(largest.map(str::to_owned).as_slice())?,
        })
    }

    /// A filter selects among children, so it is run once on each parent of the items.
    fn passing(&self, filter: &str, items: &[Node<'d>]) -> Result<HashSet<NodeId>> {
        let filter = query(&format!("$[?{filter}]"))?;
        let (mut seen, mut passing) = (HashSet::new(), HashSet::new());
        let parents = items.iter().filter_map(|item| self.lineage.parent(*item));
        for parent in parents.filter(|parent| seen.insert(parent.id())) {
            passing.extend(filter.select(parent)?.into_iter().map(Node::id));
        }
        Ok(passing)
    }

    /// Each item's place in the order. One without the number goes last.
    fn places(&self, order: Option<&str>, items: &[Node<'d>]) -> Result<Vec<f64>> {
        let by_index = |sign: f64| (0..items.len()).map(|index| sign * index as f64).collect();
        let (sign, field) = match order {
            None => return Ok(by_index(0.0)),
            Some("first") => return Ok(by_index(1.0)),
            Some("last") => return Ok(by_index(-1.0)),
            Some(order) => order.strip_prefix('-').map_or((1.0, order), |field| (-1.0, field)),
        };
        let field = Field::parse(field)?;
        let place = |item: &Node<'d>| {
            let number = self.values(&field, *item)?.first().and_then(|value| number(*value));
            Ok(number.map_or(f64::INFINITY, |number| sign * number))
        };
        items.iter().map(place).collect()
    }

    fn cells(&self, field: &Field, item: Node<'d>) -> Result<Vec<Cell>> {
        Ok(match field {
            Field::Key => vec![Cell::Key(item.id())],
            _ => self.values(field, item)?.iter().map(|value| Cell::Value(value.id())).collect(),
        })
    }

    fn values(&self, field: &Field, item: Node<'d>) -> Result<Vec<Node<'d>>> {
        match field {
            Field::Key => Ok(Vec::new()),
            Field::Inside(path) => scalars(path, item, MOST_PER_FIELD),
            Field::Above(path) => {
                let up = |node: &Node<'d>| self.lineage.parent(*node);
                (successors(up(&item), up).filter(|above| above.kind() == Kind::Object))
                    .map(|above| scalars(path, above, 1))
                    .find(|found| !found.as_ref().is_ok_and(Vec::is_empty))
                    .unwrap_or(Ok(Vec::new()))
            }
        }
    }
}

impl Field {
    fn parse(text: &str) -> Result<Field> {
        match text.split_at_checked(1) {
            Some(("@", "key")) => Ok(Field::Key),
            Some(("@", path)) => Ok(Field::Inside(query(&format!("${path}"))?)),
            Some(("^", path)) => Ok(Field::Above(query(&format!("${path}"))?)),
            _ => anyhow::bail!("the screen's field `{text}` starts with neither @ nor ^"),
        }
    }
}

fn fields(texts: &[String]) -> Result<Vec<Field>> {
    texts.iter().map(|text| Field::parse(text)).collect()
}

fn query(path: &str) -> Result<Query> {
    Query::parse(path).with_context(|| format!("the screen's path {path}"))
}

/// The first matches that say something: no container, null or empty string.
fn scalars<'d>(path: &Query, from: Node<'d>, most: usize) -> Result<Vec<Node<'d>>> {
    let tells =
        |node: &Node<'d>| !node.is_container() && !matches!(node.spelling(), "null" | "\"\"");
    Ok(path.select(from)?.into_iter().filter(tells).take(most).collect())
}

fn number(value: Node<'_>) -> Option<f64> {
    let spelled = value.as_str().map_or(value.as_f64(), |text| text.trim().parse().ok());
    spelled.or(value.as_bool().map(f64::from)).filter(|number| !number.is_nan())
}
