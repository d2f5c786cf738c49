//! Terraform's plans and states, which say beside each value which of its parts are sensitive.

use std::collections::{HashMap, HashSet};

use jsonfit_core::{Kind, Node};

use super::marks::Task;
use super::sweep::{Manner, sweep};
use super::{Pass, name_of};
use crate::names::Sense;

/// The key of a mask, and that of the sibling which it describes.
const MASKS: &[(&str, &str)] = &[
    ("sensitive_values", "values"),
    ("before_sensitive", "before"),
    ("after_sensitive", "after"),
    ("sensitive_attributes", "attributes"),
];

pub(super) fn is_mask(key: &str) -> bool {
    MASKS.iter().any(|(mask, _)| *mask == key)
}

pub(super) fn visit_mask<'d>(pass: &mut Pass<'d>, mask: Node<'d>) {
    // Most masks mark nothing. A large one is not checked, since masks can nest.
    let is_mark = |node: Node<'_>| node.as_bool() == Some(true) || node.kind() == Kind::String;
    if (mask.size() > 256 || mask.subtree().any(is_mark))
        && let Some(row) = MASKS.iter().position(|(key, _)| *key == name_of(mask))
        && let Some(object) = pass.parent(mask)
        && !mask.is_shadowed()
        && pass.marks.begin(object, Task::Mask(row))
    {
        for value in object.children_as_spelled().filter(|&it| name_of(it) == MASKS[row].1) {
            if name_of(value) == "attributes" {
                follow_paths(pass, mask, value);
            } else {
                follow_mask(pass, mask, value);
            }
        }
    }
}

/// A mask has the value's shape, with `true` for each sensitive part.
fn follow_mask<'d>(pass: &mut Pass<'d>, mask: Node<'d>, value: Node<'d>) {
    let mut pending = vec![(mask, value)];
    while let Some((mask, value)) = pending.pop() {
        if mask.as_bool() == Some(true) {
            hide(pass, value);
        } else if mask.kind() == Kind::Array {
            pending.extend(mask.children().zip(value.children()));
        } else if value.size() > 1 {
            let masks: HashMap<_, _> = mask.children().map(|it| (name_of(it), it)).collect();
            let members = value.children_as_spelled();
            pending.extend(members.filter_map(|it| Some((*masks.get(name_of(it))?, it))));
        }
    }
}

/// A state lists paths of steps. The whole attribute that a path starts at goes.
fn follow_paths<'d>(pass: &mut Pass<'d>, paths: Node<'d>, attributes: Node<'d>) {
    let first_step = |path: Node<'d>| path.children().next()?.get("value")?.escaped();
    let names: HashSet<_> = paths.children().filter_map(first_step).collect();
    for attribute in attributes.children_as_spelled().filter(|&it| names.contains(name_of(it))) {
        hide(pass, attribute);
    }
}

/// A plan gives its variables' values at the top, and marks them only in its configuration.
pub(super) fn hide_variables(pass: &mut Pass<'_>) {
    let root = pass.document.root();
    let path = ["configuration", "root_module", "variables"];
    let Some(declared) = path.iter().try_fold(root, |node, name| node.get(name)) else {
        return;
    };
    let is_sensitive = |it: &Node<'_>| it.get("sensitive").and_then(Node::as_bool) == Some(true);
    let names: HashSet<_> = declared.children().filter(is_sensitive).map(name_of).collect();
    let variables = root.get("variables").into_iter().flat_map(Node::children_as_spelled);
    variables.filter(|&it| names.contains(name_of(it))).for_each(|it| hide(pass, it));
}

fn hide<'d>(pass: &mut Pass<'d>, value: Node<'d>) {
    sweep(pass, value, Manner::Content(Sense::Password), "marked-sensitive");
}
