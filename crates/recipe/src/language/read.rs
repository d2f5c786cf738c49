//! TOML to a recipe. Each fault is placed at the line of the value that has it.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::term::{call, split};
use super::{Entry, Filter, Order, Path, Recipe, Table, Term, Urgent};
use crate::screen::Segment;
use crate::tuning::WRITTEN;
use crate::{Error, Fault};

type Value<'t> = Spanned<DeValue<'t>>;
type Placed<T> = Result<T, (Range<usize>, Fault)>;

pub(super) fn recipe(file: &std::path::Path, text: &str) -> Result<Recipe, Error> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(|c: char| !c.is_alphanumeric() && !"._".contains(c), "-");
    DeTable::parse(text)
        .map_err(|error| (error.span().unwrap_or(0..0), Fault::Toml(error.message().into())))
        .and_then(|keys| top(name, keys.get_ref()))
        .map_err(|(span, fault)| Error {
            file: file.to_owned(),
            line: 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count(),
            fault: Box::new(fault),
        })
}

fn top(name: String, keys: &DeTable<'_>) -> Placed<Recipe> {
    let mut recipe = Recipe { name, ..Recipe::default() };
    for (key, value) in keys {
        match key.get_ref().as_ref() {
            "about" => recipe.about = string(value)?.into(),
            "source" => recipe.source = string(value)?.into(),
            "match" => recipe.conditions = each(value, Filter::parse)?,
            "summary" => recipe.summary = falling(each(value, single)?, WRITTEN.summary),
            "list" => {
                let lists = value.get_ref().as_array().ok_or_else(|| wrong(value, "[[list]]"))?;
                recipe.tables = lists.iter().zip(0..).map(table).collect::<Placed<_>>()?;
            }
            other => {
                let known = "about, source, match, summary or [[list]]";
                return Err((key.span(), Fault::Key(other.into(), known)));
            }
        }
    }
    if recipe.summary.is_empty() && recipe.tables.is_empty() {
        return Err((0..0, Fault::Missing("`summary` or a [[list]]")));
    }
    Ok(recipe)
}

fn table((list, place): (&Value<'_>, i32)) -> Placed<Table> {
    let mut table = Table { worth: WRITTEN.next_list.powi(place), ..Table::default() };
    for (key, value) in list.get_ref().as_table().ok_or_else(|| wrong(list, "[[list]]"))? {
        match key.get_ref().as_ref() {
            "items" => table.items = each(value, items)?,
            "match" => table.conditions = each(value, Filter::parse)?,
            "name" => table.names = each(value, entry)?,
            "fields" => table.fields = falling(each(value, entry)?, WRITTEN.field),
            "first" => table.first = each(value, urgent)?,
            "rest" => table.drops_rest = !boolean(value)?,
            "order" => table.order = Some(parsed(value, order)?),
            "count" => table.counts = falling(each(value, entry)?, WRITTEN.count),
            "once" => table.says_once = boolean(value)?,
            other => {
                let known = "items, match, name, fields, first, rest, order, count or once";
                return Err((key.span(), Fault::Key(other.into(), known)));
            }
        }
    }
    if table.items.is_empty() {
        return Err((list.span(), Fault::Missing("`items` in this list")));
    }
    if table.names.is_empty() && table.fields.is_empty() {
        return Err((list.span(), Fault::Missing("`name` or `fields` in this list")));
    }
    Ok(table)
}

/// What is written first is worth most.
fn falling(mut entries: Vec<Entry>, most: f32) -> Vec<Entry> {
    for (entry, place) in entries.iter_mut().zip(0..) {
        entry.worth = most * WRITTEN.next_entry.powi(place);
    }
    entries
}

fn wrong(value: &Value<'_>, expected: &'static str) -> (Range<usize>, Fault) {
    (value.span(), Fault::Type(expected))
}

fn boolean(value: &Value<'_>) -> Placed<bool> {
    value.get_ref().as_bool().ok_or_else(|| wrong(value, "true or false"))
}

fn string<'v>(value: &'v Value<'_>) -> Placed<&'v str> {
    value.get_ref().as_str().ok_or_else(|| wrong(value, "a string in quotes"))
}

fn parsed<T>(value: &Value<'_>, parse: fn(&str) -> Result<T, Fault>) -> Placed<T> {
    parse(string(value)?.trim()).map_err(|fault| (value.span(), fault))
}

/// One string stands for an array of one.
fn each<T>(value: &Value<'_>, parse: fn(&str) -> Result<T, Fault>) -> Placed<Vec<T>> {
    let all = value.get_ref().as_array().map_or(std::slice::from_ref(value), |array| &array[..]);
    all.iter().map(|value| parsed(value, parse)).collect()
}

fn items(text: &str) -> Result<Vec<Segment>, Fault> {
    let descents = |path: &[_]| path.iter().filter(|s| matches!(s, Segment::Descendant(_))).count();
    match Path::parse(text)? {
        Path::Plain(path) if !path.is_empty() && descents(&path) <= 1 => Ok(path),
        _ => Err(Fault::Form(
            text.into(),
            "names, indexes, `[*]` and at most one `..name`; choose among the items with `first`",
        )),
    }
}

fn entry(text: &str) -> Result<Entry, Fault> {
    let is_alias = |name: &str| {
        !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
    };
    let named = text.split_once('=').filter(|(name, _)| is_alias(name.trim()));
    Ok(Entry {
        alias: named.map(|(name, _)| name.trim().into()),
        term: Term::parse(named.map_or(text, |(_, term)| term))?,
        worth: 1.0,
    })
}

fn single(text: &str) -> Result<Entry, Fault> {
    fn is_in_source(term: &Term, may_measure: bool) -> bool {
        match term {
            Term::Path(_) => true,
            Term::Either(terms) => terms.iter().all(|term| is_in_source(term, may_measure)),
            Term::If(term, _) => is_in_source(term, may_measure),
            Term::Length(term) => may_measure && is_in_source(term, false),
            _ => false,
        }
    }
    let entry = entry(text)?;
    if entry.alias.is_some() || !is_in_source(&entry.term, true) {
        return Err(Fault::Form(text.into(), "a path or len(PATH), with no alias"));
    }
    Ok(entry)
}

/// The words before a colon, and the rest.
fn labelled(text: &str) -> (Option<String>, &str) {
    let is_words = |label: &str| label.chars().all(|c| c.is_alphanumeric() || " _-/,.".contains(c));
    match text.split_once(':') {
        Some((label, rest)) if is_words(label) => (Some(label.trim().into()), rest.trim()),
        _ => (None, text),
    }
}

fn urgent(text: &str) -> Result<Urgent, Fault> {
    match labelled(text) {
        (Some(label), filter) if !label.is_empty() => {
            let (filter, subject) = match split(filter, " on ")[..] {
                [filter, column] => (filter, Some(Term::parse(column)?)),
                _ => (filter, None),
            };
            Ok(Urgent { label, filter: Filter::parse(filter)?, subject })
        }
        _ => Err(Fault::Form(text.into(), "a label and a filter, as in \"failed: @.ok==false\"")),
    }
}

fn order(text: &str) -> Result<Order, Fault> {
    let (label, key) = match text {
        "first" => return Ok(Order::First),
        "last" => return Ok(Order::Last),
        _ => labelled(text),
    };
    let (is_descending, key) = key.strip_prefix('-').map_or((false, key), |key| (true, key));
    let version = call(key).filter(|(name, arguments)| *name == "version" && arguments.len() == 1);
    let term = Term::parse(version.as_ref().map_or(key, |(_, arguments)| arguments[0]))?;
    Ok(Order::By { label, term, is_descending, is_version: version.is_some() })
}
