//! Says which values differ between a before and an after.

use foldhash::HashMap;
use jsonfit_core::{Kind, Node};

use super::walk::inside;
use crate::language::Path;
use crate::screen::{Cell, Computed, Segment};

/// More changes are only counted.
const MOST_CHANGES: usize = 24;
/// A longer value is left out, and only its path is said.
const LONGEST_VALUE: usize = 60;

/// As in `size: 2 -> 4; tags.env: (none) -> "prod"`. What is made or removed whole has no changes.
pub(super) fn between<'d>(before: Node<'d>, after: Node<'d>) -> Cell<'d> {
    let (mut changes, mut nodes, mut count) = (Vec::new(), Vec::new(), 0_usize);
    let mut open = vec![(Vec::new(), Some(before), Some(after))];
    while let Some((path, old, new)) = open.pop() {
        let (old, new) = (old.map(inside), new.map(inside));
        match old.zip(new).filter(|(old, new)| old.is_container() && old.kind() == new.kind()) {
            Some((old, new)) if old.spelling() == new.spelling() => {}
            Some((old, new)) => {
                let wants_paths = count < MOST_CHANGES;
                open.extend(pairs(old, new).into_iter().rev().map(|(step, old, new)| {
                    (if wants_paths { [&path[..], &[step]].concat() } else { Vec::new() }, old, new)
                }));
            }
            None if is_same(old, new)
                || path.is_empty() && count == 0 && before.kind() != after.kind() => {}
            None => {
                count += 1;
                if count <= MOST_CHANGES {
                    nodes.extend(old.into_iter().chain(new));
                    changes.push(match spell(old).zip(spell(new)) {
                        Some((old, new)) => format!("{}: {old} -> {new}", Path::Plain(path)),
                        None => Path::Plain(path).to_string(),
                    });
                }
            }
        }
    }
    changes.extend((count > MOST_CHANGES).then(|| format!("{} more", count - MOST_CHANGES)));
    Cell { nodes: nodes.into(), computed: (count > 0).then(|| Computed::Text(changes.join("; "))) }
}

type Pair<'d> = (Segment, Option<Node<'d>>, Option<Node<'d>>);

/// The children of two containers of one kind, by key or index.
fn pairs<'d>(old: Node<'d>, new: Node<'d>) -> Vec<Pair<'d>> {
    let steps = |container: Node<'d>| {
        container.children().enumerate().map(|(index, child)| match child.key() {
            Some(key) => (Segment::Name(key.name().into_owned()), child),
            None => (Segment::Index(index), child),
        })
    };
    let mut later: HashMap<_, _> = steps(new).collect();
    let mut pairs = Vec::from_iter(steps(old).map(|(step, child)| {
        let partner = later.remove(&step);
        (step, Some(child), partner)
    }));
    let added = steps(new).filter(|(step, _)| later.contains_key(step));
    pairs.extend(added.map(|(step, child)| (step, None, Some(child))));
    pairs
}

/// A member that is missing is the same as one that is null.
fn is_same(old: Option<Node<'_>>, new: Option<Node<'_>>) -> bool {
    match (old, new) {
        (Some(old), Some(new)) if old.kind() == Kind::String => old.as_str() == new.as_str(),
        _ => old.map_or("null", Node::spelling) == new.map_or("null", Node::spelling),
    }
}

fn spell(node: Option<Node<'_>>) -> Option<&str> {
    match node {
        Some(node) if node.is_container() => None,
        Some(node) => Some(node.spelling()).filter(|text| text.len() <= LONGEST_VALUE),
        None => Some("(none)"),
    }
}
