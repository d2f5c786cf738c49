//! Turns a term into a function that reads it of an item.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use jsonfit_core::{Kind, Node, NodeId};
use jsonfit_query::internal::Selection;
use jsonfit_schema::internal::Outline;
use jsonfit_schema::numeric;

use super::lines::Lines;
use super::walk::{Walk, inside};
use super::{Items, changes, is_value, time};
use crate::language::{Path, Term};
use crate::screen::{Cell, Computed, Nodes, Segment};

pub(super) type Reader<'d> = Rc<dyn Fn(Node<'d>) -> Cell<'d> + 'd>;

/// `None` if it is plain that no item has a value. A duration is a number of seconds.
pub(super) fn reader<'d>(items: &Items<'d>, term: &Term) -> Option<Reader<'d>> {
    let (outline, inner) = (items.outline, |term| reader(items, term));
    Some(match term {
        Term::Path(path) => {
            let walk = Walk::new(path, items.root)?;
            Rc::new(move |item| found(walk.from(item)))
        }
        Term::Above(path) => above(items, path)?,
        Term::Either(terms) => {
            let choices = Vec::from_iter(terms.iter().filter_map(inner));
            choices.first()?;
            Rc::new(move |item| {
                choices.iter().map(|read| read(item)).find(has_value).unwrap_or_default()
            })
        }
        Term::If(term, filter) => {
            let (read, test) =
                (inner(term)?, RefCell::new(Selection::of(&filter.test, items.root)));
            Rc::new(move |item| match test.borrow_mut().holds(item) {
                true => read(item),
                false => Cell::default(),
            })
        }
        Term::Length(term) => number(inner(term)?, move |nodes| {
            let containers = nodes.iter().map(|&node| inside(node)).filter(|n| n.is_container());
            containers.map(|node| outline.children(node).len() as f64).reduce(|a, b| a + b)
        }),
        Term::Count(term) => number(inner(term)?, |nodes| Some(nodes.len() as f64)),
        Term::Sum(term) => number(inner(term)?, |nodes| {
            nodes.iter().filter_map(|&node| numeric(node)).reduce(|a, b| a + b)
        }),
        Term::Key => Rc::new(|item| Cell {
            nodes: Nodes::new(),
            computed: item.key().map(|key| Computed::Text(key.name().into_owned())),
        }),
        Term::Depth => {
            let ids = items.ids.clone();
            Rc::new(move |item| {
                let is_item = |outer: &Node<'_>| ids.binary_search(&outer.id()).is_ok();
                let depth = outline.lineage(item).skip(1).filter(is_item).count();
                Cell { nodes: Nodes::new(), computed: Some(Computed::Number(depth as f64)) }
            })
        }
        &Term::Duration(ref times, unit) => {
            let times = times.iter().map(inner).collect::<Option<Vec<_>>>()?;
            Rc::new(move |item| {
                let nodes = times.iter().map(|read| read(item).nodes.first().copied()).collect();
                let timed = |nodes: Nodes<'d>| Some((time::seconds(&nodes, unit)?, nodes));
                Option::and_then(nodes, timed).map_or_else(Cell::default, |(seconds, nodes)| Cell {
                    nodes,
                    computed: Some(Computed::Number(seconds)),
                })
            })
        }
        Term::Changed(terms) => {
            let (before, after) = (inner(&terms[0])?, inner(&terms[1])?);
            Rc::new(move |item| match (&before(item).nodes[..], &after(item).nodes[..]) {
                (&[before, ..], &[after, ..]) => changes::between(before, after),
                _ => Cell::default(),
            })
        }
        Term::Lines(text, ids) => {
            let ids = ids.iter().filter_map(|id| Walk::new(id, items.root)).collect();
            let lines = Lines::new(items.clone(), inner(text)?, ids);
            Rc::new(move |item| lines.of(item))
        }
        Term::Lookup(terms) => {
            lookup(outline, inner(&terms[0])?, inner(&terms[1])?, inner(&terms[2])?)
        }
        Term::Header(..) => return None,
    })
}

pub(crate) fn has_value(cell: &Cell<'_>) -> bool {
    cell.computed.is_some() || cell.nodes.iter().any(|&node| is_value(node))
}

fn found(nodes: Nodes<'_>) -> Cell<'_> {
    Cell { nodes, computed: None }
}

fn number<'d>(read: Reader<'d>, of: impl Fn(&[Node<'d>]) -> Option<f64> + 'd) -> Reader<'d> {
    Rc::new(move |item| {
        let nodes = read(item).nodes;
        let number = of(&nodes).filter(|number| number.is_finite());
        number.map_or_else(Cell::default, |n| Cell { nodes, computed: Some(Computed::Number(n)) })
    })
}

/// From the nearest object above the item in which the path has a match.
fn above<'d>(items: &Items<'d>, path: &Path) -> Option<Reader<'d>> {
    let (outline, walk) = (items.outline, Walk::new(path, items.root)?);
    // A map may have a million members, so each object is looked into once.
    let known = RefCell::new(HashMap::<NodeId, Nodes<'d>>::default());
    Some(Rc::new(move |item| {
        let mut known = known.borrow_mut();
        let objects = outline.lineage(item).skip(1).filter(|outer| outer.kind() == Kind::Object);
        let mut matches = objects
            .map(|object| known.entry(object.id()).or_insert_with(|| walk.from(object)).clone());
        found(matches.find(|nodes| !nodes.is_empty()).unwrap_or_default())
    }))
}

fn lookup<'d>(
    outline: &'d Outline<'d>,
    place: Reader<'d>,
    key: Reader<'d>,
    rest: Reader<'d>,
) -> Reader<'d> {
    let known = RefCell::new(HashMap::default());
    let target = move |item| {
        let (place, key) = (inside(*place(item).nodes.first()?), *key(item).nodes.first()?);
        let name = key.as_str().unwrap_or(key.spelling().into());
        if place.kind() == Kind::Array {
            let id = *outline
                .children(place)
                .get(numeric(key).filter(|at| *at >= 0.0 && at.fract() == 0.0)? as usize)?;
            return Some(outline.document.node(id));
        }
        let mut known = known.borrow_mut();
        let members: &mut HashMap<_, _> = known.entry(place.id()).or_insert_with(|| {
            place.children().filter_map(|member| Some((member.key()?.id(), member))).collect()
        });
        members.get(&outline.document.find_key(&name)?).copied()
    };
    Rc::new(move |item| target(item).map(&*rest).unwrap_or_default())
}

/// The one plain path from `item` to `node`, if `node` is inside it.
pub fn route<'d>(outline: &Outline<'d>, item: Node<'d>, node: Node<'d>) -> Option<Vec<Segment>> {
    let (mut path, mut inner) = (Vec::new(), node);
    while inner.id() != item.id() {
        let outer = outline.parent(inner)?;
        match inner.key() {
            Some(key) => path.push(Segment::Name(key.name().into_owned())),
            None if outer.is_container() => {
                path.push(Segment::Index(outline.position(outer, inner)))
            }
            None => {}
        }
        inner = outer;
    }
    path.reverse();
    Some(path)
}
