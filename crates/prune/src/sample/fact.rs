//! Statistics of one column over all of a list's items, shown or not.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use jsonfit_core::{Document, Kind, Node, NodeId};
use jsonfit_recipe::internal::{Column, List, Source};
use jsonfit_schema::Field;
use jsonfit_schema::internal::numbers;

use crate::tuning::fact::{ALL_LISTED, COMMONEST_LISTED, LABEL_BYTES, MOST_DISTINCT};

pub(crate) struct Fact<'d> {
    pub(crate) table: usize,
    pub(crate) column: Column<'d>,
    pub(crate) statistic: Statistic<'d>,
}

pub(crate) enum Statistic<'d> {
    /// How often values occur, how many values are not listed, and how many items have none.
    Counts {
        listed: Vec<(Node<'d>, usize)>,
        unlisted: usize,
        missing: usize,
    },
    Range {
        min: Node<'d>,
        median: Node<'d>,
        max: Node<'d>,
    },
    /// How many values there are, and how many of them are null.
    Presence {
        count: usize,
        nulls: usize,
    },
}

impl<'d> Statistic<'d> {
    /// All the values if they are few. Else the commonest, the rarest and the `wanted` one.
    pub(crate) fn counts(
        document: &'d Document<'d>,
        list: &List<'d>,
        column: &Column<'d>,
        wanted: Option<Node<'d>>,
    ) -> Option<Self> {
        let (values, missing) = values(document, list, column)?;
        let tally: Vec<_> = match column.field.and_then(Field::tally) {
            Some(tally) => tally.iter().map(|it| (document.node(it.first), it.count)).collect(),
            None => tally(values.iter().map(|&id| document.node(id)))?,
        };
        // Containers are in no tally, so a tally that misses some values has met one.
        let is_complete = tally.iter().map(|(_, count)| count).sum::<usize>() == values.len();
        let is_short = tally.len() <= ALL_LISTED;
        let is_listed = |at: usize, value: Node<'d>| {
            let is_wanted = wanted.is_some_and(|wanted| wanted.spelling() == value.spelling());
            value.spelling().len() <= LABEL_BYTES
                && !value.has_lone_surrogate()
                && (is_short || at < COMMONEST_LISTED || at + 1 == tally.len() || is_wanted)
        };
        let places = tally.iter().enumerate();
        let listed: Vec<_> =
            places.filter(|(at, (value, _))| is_listed(*at, *value)).map(|(_, it)| *it).collect();
        let has_repeats = is_short || tally[0].1 > 1;
        // JSON has each value as a key, where `"1"` and `1` would be one.
        let others = tally.iter().filter(|it| it.0.kind() != Kind::String);
        let others: HashSet<_> = others.map(|it| it.0.spelling()).collect();
        let is_twin = |text: Cow<'d, str>| others.contains(&*text);
        let has_twins =
            !others.is_empty() && tally.iter().filter_map(|it| it.0.as_str()).any(is_twin);
        (is_complete && has_repeats && !has_twins && !listed.is_empty())
            .then(|| Statistic::Counts { unlisted: tally.len() - listed.len(), listed, missing })
    }

    pub(crate) fn range(
        document: &'d Document<'d>,
        list: &List<'d>,
        column: &Column<'d>,
    ) -> Option<Self> {
        let found = numbers(document, &values(document, list, column)?.0)?;
        let [min, median, max] = [found.min, found.median, found.max].map(|id| document.node(id));
        Some(Statistic::Range { min, median, max })
    }

    pub(crate) fn presence(
        document: &'d Document<'d>,
        list: &List<'d>,
        column: &Column<'d>,
    ) -> Option<Self> {
        let (values, _) = values(document, list, column)?;
        let nulls = values.iter().filter(|&&id| document.node(id).kind() == Kind::Null).count();
        Some(Statistic::Presence { count: values.len(), nulls })
    }
}

/// A column's nodes in all items, and how many items have none. `None` if it is computed.
fn values<'d>(
    document: &'d Document<'d>,
    list: &List<'d>,
    column: &Column<'d>,
) -> Option<(Cow<'d, [NodeId]>, usize)> {
    if matches!(column.source, Source::Length(_)) {
        return None;
    } else if let (Some(field), Source::Path(_)) = (column.field, &column.source) {
        let missing = list.items.len().saturating_sub(field.nodes().len());
        return Some((field.nodes().into(), missing));
    }
    let (mut values, mut missing) = (Vec::new(), 0);
    for &item in list.items.iter() {
        let cell = Some((column.read)(document.node(item))).filter(|it| it.computed.is_none())?;
        missing += usize::from(cell.nodes.is_empty());
        values.extend(cell.nodes.iter().map(|node| node.id()));
    }
    Some((values.into(), missing))
}

/// The distinct scalars, the commonest first, unless they are too many to keep in memory.
fn tally<'d>(values: impl Iterator<Item = Node<'d>>) -> Option<Vec<(Node<'d>, usize)>> {
    let mut counts = HashMap::<Cow<'d, str>, (Node<'d>, usize)>::default();
    for value in values.filter(|value| !value.is_container()) {
        let spelled =
            if value.has_escapes() { value.minified().into() } else { value.spelling().into() };
        counts.entry(spelled).or_insert((value, 0)).1 += 1;
        if counts.len() > MOST_DISTINCT {
            return None;
        }
    }
    let mut tally: Vec<_> = counts.into_values().collect();
    tally.sort_unstable_by_key(|&(first, count)| (Reverse(count), first.id()));
    Some(tally)
}
