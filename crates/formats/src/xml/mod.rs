//! XML as JSON, with paths that do not depend on how many of an element there happen to be.
//!
//! `<suite name="a"><case ms="3">slow</case><log>ok</log></suite>` becomes
//! `{"suite":{"name":"a","case":[{"ms":3,"text":"slow"}],"log":"ok"}}`.

mod plist;
mod tree;

use std::borrow::Cow;

use self::tree::{Element, Member, Run, Tree};
use crate::conversion::Converted;
use crate::error::Fault;
use crate::spelling::Style;
use crate::writer::Writer;

/// The key of an element's own text, beside its attributes and children.
const TEXT: &str = "text";
/// If more than one in this many parents also has text of its own, the markup is of prose, whose
/// order the JSON would lose.
const PARENTS_PER_MIXED: usize = 5;

pub(crate) fn convert(text: &str, mut out: Writer) -> Result<Converted, Fault> {
    Ok(write(&Tree::read(text, &mut out)?, out))
}

pub(crate) fn guess(text: &str, mut out: Writer) -> Option<Converted> {
    text.trim_ascii_start().starts_with('<').then_some(())?;
    let tree = Tree::read(text, &mut out).ok()?;
    is_data(&tree).then(|| write(&tree, out))
}

/// Not a web page, a template with several roots, or prose between two tags.
fn is_data(tree: &Tree<'_>) -> bool {
    let (root, all) = (tree.name(0), tree.elements.len());
    let parents = || tree.elements.iter().enumerate().filter(|(index, it)| it.after > index + 1);
    let mixed = parents().filter(|(_, parent)| !parent.runs.is_empty()).count();
    !root.eq_ignore_ascii_case("html")
        && tree.siblings(0, all).all(|other| tree.name(other) == root)
        && (tree.has_declaration || parents().next().is_some() || tree.runs.is_empty())
        && mixed * PARENTS_PER_MIXED <= parents().count()
}

/// Several roots, as from `cat *.xml`, are one array.
fn write(tree: &Tree<'_>, mut out: Writer) -> Converted {
    if plist::is_plist(tree) {
        plist::write(tree, &mut out);
        return Converted::of(out, "XML", 0..tree.text.len());
    }
    let has_many = tree.elements[0].after < tree.elements.len();
    let mut first_of_field = vec![0; tree.fields.len()];
    out.syntax(if has_many { "[" } else { "" });
    for root in tree.siblings(0, tree.elements.len()) {
        out.separate();
        out.syntax("{");
        write_key(tree, &[root], &mut out);
        write_element(tree, root, &mut first_of_field, &mut out);
        out.syntax("}");
    }
    out.syntax(if has_many { "]" } else { "" });
    Converted::of(out, "XML", 0..tree.text.len())
}

/// `first_of_field` is scratch space, with a place for each field.
fn write_element(tree: &Tree<'_>, index: usize, first_of_field: &mut [usize], out: &mut Writer) {
    let (element, name) = (&tree.elements[index], tree.name(index));
    if !tree.fields[element.field].is_record {
        return write_value(tree, element.field, &tree.runs[element.runs.clone()], out);
    }
    out.syntax("{");
    write_attributes(tree, element, name, out);
    if !element.runs.is_empty() {
        let is_taken =
            [Member::Element, Member::Attribute].iter().any(|&it| tree.has(name, it, TEXT));
        out.separate();
        out.syntax(&format!("\"{}{TEXT}\":", if is_taken { "#" } else { "" }));
        write_value(tree, element.field, &tree.runs[element.runs.clone()], out);
    }
    // Children of one name stand together, where the first of them does.
    let field_of = |child: usize| tree.elements[child].field;
    let mut children: Vec<_> = tree.siblings(index + 1, element.after).collect();
    children.iter().rev().for_each(|&child| first_of_field[field_of(child)] = child);
    children.sort_by_key(|&child| first_of_field[field_of(child)]);
    for group in children.chunk_by(|&one, &next| field_of(one) == field_of(next)) {
        let field = &tree.fields[field_of(group[0])];
        let is_list =
            field.is_record || field.is_repeated || is_plural_of(name, tree.name(group[0]));
        out.separate();
        write_key(tree, group, out);
        out.syntax(if is_list { "[" } else { "" });
        for &child in group {
            out.separate();
            write_element(tree, child, first_of_field, out);
        }
        out.syntax(if is_list { "]" } else { "" });
    }
    out.syntax("}");
}

/// An attribute gets an `@` only where a child has its name.
fn write_attributes<'t>(tree: &Tree<'t>, element: &Element, parent: &'t str, out: &mut Writer) {
    for attribute in &tree.attributes[element.attributes.clone()] {
        let name = &tree.text[attribute.name.clone()];
        out.separate();
        out.syntax(if tree.has(parent, Member::Element, name) { "\"@" } else { "\"" });
        out.piece(name, attribute.name.clone(), Style::Label);
        out.syntax("\":");
        let value = Run { range: attribute.value.clone(), style: Style::Markup };
        write_value(tree, attribute.field, &[value], out);
    }
}

/// One key stands for the start and end tags of all of `group`.
fn write_key(tree: &Tree<'_>, group: &[usize], out: &mut Writer) {
    out.syntax("\"");
    let start = out.json.len();
    out.piece(tree.name(group[0]), 0..0, Style::Label);
    let key = start..out.json.len();
    out.syntax("\":");
    for element in group.iter().map(|&index| &tree.elements[index]) {
        out.trace(key.clone(), element.name.clone(), Style::Label);
        out.trace(key.clone(), element.end_name.clone(), Style::Label);
    }
}

fn write_value(tree: &Tree<'_>, field: usize, runs: &[Run], out: &mut Writer) {
    let column = tree.fields[field].column;
    let is_written = match runs {
        [] => column.write(out, "", 0..0, Style::Markup),
        [Run { range, style }] => {
            column.write(out, &tree.text[range.clone()], range.clone(), *style)
        }
        _ => false,
    };
    if !is_written {
        write_string(tree, runs, out);
    }
}

fn write_string(tree: &Tree<'_>, runs: &[Run], out: &mut Writer) {
    out.syntax("\"");
    runs.iter().for_each(|run| out.piece(&text_of(tree, run), run.range.clone(), run.style));
    out.syntax("\"");
}

/// XML reads each kind of line break as a line feed.
fn text_of<'t>(tree: &Tree<'t>, run: &Run) -> Cow<'t, str> {
    let mut text = Cow::from(&tree.text[run.range.clone()]);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.contains('&') { run.style.read(&text).into() } else { text }
}

/// `<modules>` is a list even if it has one `<module>`.
fn is_plural_of(parent: &str, child: &str) -> bool {
    let (parent, child) = (parent.to_ascii_lowercase(), child.to_ascii_lowercase());
    let stem = child.strip_suffix('y').unwrap_or(&child);
    let ending = parent.strip_prefix(stem).unwrap_or_default();
    matches!(ending, "s" | "es" | "ys" | "ies")
}
