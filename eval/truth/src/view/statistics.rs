//! The lines between a heading and its columns: counts, and `min`, `median`, `max` and `sum`.

use std::collections::HashMap;

use super::field::{Field, Match, Source};
use super::list::List;
use super::value::{Value, cells};
use crate::numbers::check_statistic;
use crate::path::count;
use crate::untrue::{Result, require, start, untrue};
use crate::{Shown, excerpt};

/// Reads `X ×N`.
pub(super) fn times(text: &str) -> Option<(&str, usize)> {
    let (what, times) = text.rsplit_once(" ×")?;
    Some((what, count(times)?))
}

/// Checks what is `stated` of one field over all items of the list.
pub(super) fn check<'d>(
    field: &Field,
    stated: &str,
    list: &List<'d>,
    source: &Source<'d>,
    shown: &mut Shown,
) -> Result {
    if field.path.is_none() {
        return Ok(());
    }
    let (mut matches, mut missing) = (Vec::new(), 0);
    for item in &list.section.items {
        let own = field.matches(*item, source)?;
        missing += usize::from(own.is_empty());
        matches.extend(own);
    }
    let values: Vec<_> = matches.iter().copied().map(Value::of).collect();
    let parts = cells(stated);
    if times(parts[0]).is_some() {
        check_counts(&parts, &values, missing)?;
        for found in matches {
            if let Match::Node(node) = found {
                shown.add_counted(node);
            }
        }
        return Ok(());
    }

    let values_at = |address: &str| -> Result<Vec<Value<'d>>> {
        let matches = field.matches(list.item_at(address, source)?, source)?;
        Ok(matches.into_iter().map(Value::of).collect())
    };
    let mut numbers: Vec<_> = values.iter().filter_map(Value::number).collect();
    for part in parts {
        let (name, rest) = part.split_once(' ').ok_or_else(|| untrue!("wanted a statistic"))?;
        let (written, address) = match numbers.is_empty() {
            true => check_text_end(name, rest, &values)?,
            false => rest.split_once(" at ").map_or((rest, None), |(n, at)| (n, Some(at))),
        };
        let number = (!numbers.is_empty()).then(|| check_statistic(name, written, &mut numbers));
        let (number, text) = (number.transpose()?, Value::parse(written, None)?);
        if let Some(address) = address {
            require!(matches!(name, "min" | "max"), "only `min` and `max` have an address");
            let is_it = |value: &Value<'_>| match number {
                Some(_) => value.number() == number,
                None => text.extent_of(value).is_some(),
            };
            require!(values_at(address)?.iter().any(is_it), "the {name} is not at {address}");
        }
    }
    Ok(())
}

/// Checks the first or last string by code point. Gives it as written, and any address after it.
fn check_text_end<'t>(
    name: &str,
    rest: &'t str,
    values: &[Value<'_>],
) -> Result<(&'t str, Option<&'t str>)> {
    let texts = values.iter().filter(|value| matches!(value, Value::Text(_)));
    let end = match name {
        "min" => texts.min_by_key(|value| value.text()),
        "max" => texts.max_by_key(|value| value.text()),
        _ => None,
    };
    let end = end.ok_or_else(|| untrue!("the field has no {name}"))?;
    // The string may have " at " in it too, so each reading is tried.
    let split = |(at, word): (usize, &str)| (&rest[..at], Some(&rest[at + word.len()..]));
    let mut readings = [(rest, None)].into_iter().chain(rest.match_indices(" at ").map(split));
    let is_end =
        |written| Value::parse(written, None).is_ok_and(|text| text.extent_of(end).is_some());
    readings.find(|(written, _)| is_end(written)).ok_or_else(|| untrue!("wrong {name}"))
}

fn check_counts(parts: &[&str], values: &[Value<'_>], missing: usize) -> Result {
    let (mut listed, mut stated_missing, mut stated_others) = (Vec::new(), None, 0);
    for (index, part) in parts.iter().enumerate() {
        let others = part.strip_prefix('+').and_then(|rest| count(rest.strip_suffix(" values")?));
        match (times(part), others) {
            (Some(("(missing)", times)), _) if stated_missing.is_none() => {
                stated_missing = Some(times)
            }
            (Some((written, times)), _) => listed.push((Value::parse(written, None)?, times)),
            (None, Some(others)) if index + 1 == parts.len() => stated_others = others,
            _ => return Err(untrue!("unreadable count `{}`", start(part))),
        }
    }

    let mut tally = HashMap::new();
    values
        .iter()
        .enumerate()
        .for_each(|(first, value)| tally.entry(value).or_insert((first, 0)).1 += 1);
    let mut unlisted: Vec<_> = tally.into_iter().collect();
    unlisted.sort_by_key(|(_, (first, _))| *first);
    // A cut string may stand for several values, so the whole ones take theirs first.
    listed.sort_by_key(|(written, _)| excerpt::is_cut(written.text()));
    for (written, times) in listed {
        let found = (unlisted.iter()).position(|(value, (_, actual))| {
            *actual == times && written.extent_of(value).is_some()
        });
        unlisted
            .remove(found.ok_or_else(|| untrue!("wrong count of `{}`", start(written.text())))?);
    }
    require!(unlisted.len() == stated_others, "{} values are not listed", unlisted.len());
    require!(stated_missing.unwrap_or(0) == missing, "{missing} items lack the field");
    Ok(())
}
