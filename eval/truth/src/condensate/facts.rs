//! A condensate's `facts`: statistics over all matches of a path.

use std::borrow::Cow;
use std::collections::HashMap;

use jsonfit_core::{Kind, Node};

use super::{items, members};
use crate::Shown;
use crate::numbers::{Number, check_statistic, label};
use crate::path::{Path, Selector, count, key};
use crate::untrue::{Result, require, start, untrue};

/// Checks the facts that are `stated` of one path.
pub(super) fn check(path: &Path, stated: Node<'_>, source: Node<'_>, shown: &mut Shown) -> Result {
    let values = path.select(source);
    require!(!values.is_empty(), "the path matches nothing");
    let mut numbers = None;
    for fact in members(stated)? {
        let name = key(fact);
        let is = |actual: usize| count(fact.spelling()) == Some(actual);
        let is_true = match &*name {
            "count" => is(values.len()),
            "distinct" => is(tally(&values).len()),
            "nulls" => is(values.iter().filter(|value| value.kind() == Kind::Null).count()),
            "counts" => {
                check_counts(fact, &values, stated.get("distinct").is_some())?;
                values.iter().for_each(|value| shown.add_counted(*value));
                continue;
            }
            "example_at" => {
                members(fact)?.try_for_each(|places| check_examples(path, places, source))?;
                continue;
            }
            _ => {
                let numbers: &mut Vec<_> = numbers
                    .get_or_insert_with(|| values.iter().copied().filter_map(Number::of).collect());
                check_statistic(&name, &label(fact), numbers)?;
                continue;
            }
        };
        require!(is_true, "wrong {name}");
    }
    Ok(())
}

fn tally<'d>(values: &[Node<'d>]) -> HashMap<Cow<'d, str>, usize> {
    let mut tally = HashMap::new();
    values.iter().for_each(|value| *tally.entry(label(*value)).or_default() += 1);
    tally
}

fn check_counts(counts: Node<'_>, values: &[Node<'_>], may_be_partial: bool) -> Result {
    let mut unlisted = tally(values);
    for stated in members(counts)? {
        let value = key(stated);
        let actual = unlisted.remove(&*value).unwrap_or(0);
        require!(
            count(stated.spelling()) == Some(actual),
            "`{}` occurs {actual} times",
            start(&value)
        );
    }
    require!(may_be_partial || unlisted.is_empty(), "partial counts without `distinct`");
    Ok(())
}

/// `places` are indexes or keys under the path's first wildcard, and its own key is their value.
fn check_examples(path: &Path, places: Node<'_>, source: Node<'_>) -> Result {
    require!(path.wildcards() > 0, "`example_at` needs a wildcard");
    let value = key(places);
    for place in items(places)? {
        let selector = match place.as_str() {
            Some(name) => Selector::Name(name.into_owned()),
            None => Selector::Index(
                count(place.spelling()).ok_or_else(|| untrue!("an example has no index or key"))?,
            ),
        };
        let is_there = path.filled([selector]).select(source).iter().any(|at| label(*at) == value);
        require!(is_there, "`{}` is not at {}", start(&value), place.spelling());
    }
    Ok(())
}
