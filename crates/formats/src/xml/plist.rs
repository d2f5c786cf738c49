//! Apple's property lists. A `<key>` names the element after it, which grouping by name would lose.

use jsonfit_core::is_number;

use super::tree::Tree;
use crate::spelling::Style;
use crate::writer::Writer;

const SCALARS: &[&str] = &["key", "string", "integer", "real", "date", "data", "true", "false"];

/// Whether the whole tree is one property list, of which [`write`] would leave nothing out.
pub(super) fn is_plist(tree: &Tree<'_>) -> bool {
    let is_sound = |index: usize| {
        let element = &tree.elements[index];
        let children = || tree.siblings(index + 1, element.after);
        let is_in_turn = |(place, child)| (tree.name(child) == "key") == (place % 2 == 0);
        let has_text = !element.runs.is_empty();
        match tree.name(index) {
            "plist" => index == 0 && !has_text && children().count() == 1,
            _ if !element.attributes.is_empty() => false,
            "dict" => {
                !has_text && children().count() % 2 == 0 && children().enumerate().all(is_in_turn)
            }
            "array" => !has_text,
            "true" | "false" if has_text => false,
            name => SCALARS.contains(&name) && children().next().is_none(),
        }
    };
    let all = tree.elements.len();
    tree.name(0) == "plist" && tree.elements[0].after == all && (0..all).all(is_sound)
}

/// Writes the value in a tree for which [`is_plist`] holds.
pub(super) fn write(tree: &Tree<'_>, out: &mut Writer) {
    for attribute in &tree.attributes {
        out.aside(attribute.value.clone(), Style::Markup);
    }
    write_value(tree, 1, out);
}

fn write_value(tree: &Tree<'_>, index: usize, out: &mut Writer) {
    let (element, name) = (&tree.elements[index], tree.name(index));
    match (name, &tree.runs[element.runs.clone()]) {
        ("dict" | "array", _) => {
            out.syntax(if name == "dict" { "{" } else { "[" });
            for (place, child) in tree.siblings(index + 1, element.after).enumerate() {
                if name == "dict" && place % 2 == 1 {
                    out.syntax(":");
                }
                out.separate();
                write_value(tree, child, out);
            }
            out.syntax(if name == "dict" { "}" } else { "]" });
        }
        ("true" | "false", _) => out.syntax(name),
        ("integer" | "real", [run]) if is_number(&tree.text[run.range.clone()]) => {
            out.literal(&tree.text[run.range.clone()], run.range.clone(), run.style);
        }
        (_, runs) => super::write_string(tree, runs, out),
    }
}
