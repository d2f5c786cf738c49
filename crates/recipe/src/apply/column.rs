//! Makes a recipe's entry a column, with as plain a path as this document allows.

use std::rc::Rc;

use jsonfit_core::{Kind, Node};

use super::reader::{Reader, has_value, reader, route};
use super::walk::{Walk, is_singular};
use super::{Items, time};
use crate::language::{Entry, Path, Term};
use crate::screen::{Cell, Column, Computed, Segment, Source};
use crate::tuning::WRITTEN;

/// A header gives a column for each name. An entry that no item has a value for gives none.
pub(super) fn columns<'d>(items: &Items<'d>, entry: &Entry) -> Vec<Column<'d>> {
    let Term::Header(cells, names) = &entry.term else {
        return Vec::from_iter(column(items, entry));
    };
    let names = Walk::new(names, items.root).map(|walk| walk.from(items.root)).unwrap_or_default();
    let named = names.into_iter().take(WRITTEN.header_names).zip(0..).map(|(name, place)| Entry {
        alias: name.as_str().and_then(|name| alias(&name)),
        term: Term::Path(Path::Plain([&cells[..], &[Segment::Index(place)]].concat())),
        worth: entry.worth * WRITTEN.next_entry.powi(place as i32),
    });
    named.filter_map(|entry| column(items, &entry)).collect()
}

/// A text's letters and digits, so that it cannot pass for a view's own notation.
fn alias(text: &str) -> Option<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    let mut alias = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    alias.truncate(40);
    Some(alias).filter(|alias| !alias.is_empty())
}

fn column<'d>(items: &Items<'d>, entry: &Entry) -> Option<Column<'d>> {
    let term = narrowed(items, &entry.term)?;
    let mut read = reader(items, &term)?;
    let mut source = match &term {
        Term::Path(Path::Plain(path)) => Source::Path(path.clone()),
        Term::Above(Path::Plain(path)) if !path.is_empty() => Source::Above(path.clone()),
        Term::Length(inner) => match &**inner {
            Term::Path(Path::Plain(path)) if is_singular(path) => Source::Length(path.clone()),
            _ => Source::Picked,
        },
        _ => Source::Picked,
    };
    let mut name = entry.alias.clone();
    if source == Source::Picked {
        name = name.or_else(|| alias(term.caption())).or_else(|| Some("value".into()));
        if items.ids.len() <= WRITTEN.tried_items {
            source = fixed_place(items, &read).map_or(source, Source::Path);
        }
    }
    if is_duration(&term) {
        read = in_words(read);
    }
    let field = match &source {
        Source::Path(path) if is_singular(path) => items.field_at(path),
        _ => None,
    };
    // An alias that only repeats the path's end says nothing.
    let repeats = |name: &String| matches!(&source, Source::Path(path) if path.last() == Some(&Segment::Name(name.clone())));
    let alias = name.filter(|name| !repeats(name));
    Some(Column { alias, source, is_name: false, worth: entry.worth, field, read })
}

/// The term without the choices that no item has a value for, unless nothing is left of it.
fn narrowed(items: &Items<'_>, term: &Term) -> Option<Term> {
    if let Term::Either(terms) = term {
        let mut left = Vec::from_iter(terms.iter().filter_map(|term| narrowed(items, term)));
        let is_complete = |term: &Term| {
            reader(items, term).is_some_and(|read| items.nodes().all(|item| has_value(&read(item))))
        };
        if left.len() > 1 && is_complete(&left[0]) {
            left.truncate(1);
        }
        return if left.len() > 1 { Some(Term::Either(left)) } else { left.pop() };
    }
    let path = if let Term::Path(path) = term { path.plain() } else { None };
    let occurs = match path.and_then(|path| items.field_at(path)) {
        Some(field) => items.outline.values(field).any(super::is_value),
        None => reader(items, term).is_some_and(|read| {
            let is_too_costly = path.is_none() && items.ids.len() > WRITTEN.tried_items;
            is_too_costly || items.nodes().any(|item| has_value(&read(item)))
        }),
    };
    occurs.then(|| term.clone())
}

/// The plain path that has the same matches in every item, if there is one. A reader can check
/// and fetch `conditions[1].status`, which is not so for a filter that the view does not print.
fn fixed_place<'d>(items: &Items<'d>, read: &Reader<'d>) -> Option<Vec<Segment>> {
    let (item, cell) =
        items.nodes().map(|item| (item, read(item))).find(|(_, cell)| has_value(cell))?;
    let path = route(items.outline, item, *cell.nodes.first()?)?;
    let walk = Walk::plain(&path, items.outline.document)?;
    let agrees = |item: Node<'d>| {
        let cell = read(item);
        cell.computed.is_none()
            && cell.nodes.into_iter().map(Node::id).eq(walk.from(item).into_iter().map(Node::id))
    };
    (item.kind() != Kind::String && items.nodes().all(agrees)).then_some(path)
}

pub(super) fn is_duration(term: &Term) -> bool {
    match term {
        Term::Duration(..) => true,
        Term::If(term, _) => is_duration(term),
        Term::Either(terms) => terms.iter().all(is_duration),
        _ => false,
    }
}

fn in_words(read: Reader<'_>) -> Reader<'_> {
    Rc::new(move |item| match read(item) {
        Cell { nodes, computed: Some(Computed::Number(seconds)) } => {
            Cell { nodes, computed: Some(Computed::Text(time::spell(seconds))) }
        }
        cell => cell,
    })
}
