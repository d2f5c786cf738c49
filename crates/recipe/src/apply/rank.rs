//! Finds a list's best rows in one pass: by tier, then by the order, then by place.

use std::cmp::Ordering;

use foldhash::HashMap;
use jsonfit_core::Node;

use super::Items;
use super::column::is_duration;
use super::order::Key;
use super::reader::reader;
use super::tiers::Sorter;
use crate::language::{Order, Table, Term};
use crate::screen::{Column, Computed, Row, Tier};

#[derive(Default)]
pub(super) struct Ranking<'d> {
    pub(super) rows: Vec<Row<'d>>,
    /// Only those that have an item.
    pub(super) tiers: Vec<Tier>,
    pub(super) order: Option<String>,
}

#[derive(Clone)]
struct Contender<'d> {
    item: Node<'d>,
    /// One past the last, for an item in no tier.
    tier: usize,
    key: Option<Key<'d>>,
    /// Its place among the distinct rows, if equal rows are said once.
    kind: Option<usize>,
}

pub(super) fn rank<'d>(
    items: &Items<'d>,
    table: &Table,
    columns: &[Column<'d>],
    most_rows: usize,
) -> Ranking<'d> {
    if most_rows == 0 {
        return Ranking::default();
    }
    let mut sorter = Sorter::new(items, &table.first);
    let (read, is_descending, is_version) = match &table.order {
        Some(Order::By { term, is_descending, is_version, .. }) => {
            (reader(items, term), *is_descending, *is_version)
        }
        _ => (None, false, false),
    };
    let is_backwards = table.order == Some(Order::Last);
    let mut best = Best::new(most_rows, |one: &Contender<'d>, other: &Contender<'d>| {
        let places = one.item.id().cmp(&other.item.id());
        (one.tier.cmp(&other.tier))
            .then_with(|| Key::compare(one.key.as_ref(), other.key.as_ref(), is_descending))
            .then(if is_backwards { places.reverse() } else { places })
    });
    let (mut counts, mut equals) = (vec![0; table.first.len() + 1], Equals::default());
    let is_in_order = table.first.is_empty() && read.is_none() && !is_backwards && !table.says_once;
    for item in items.nodes().take(if is_in_order { most_rows } else { usize::MAX }) {
        let tier = sorter.tier(item);
        counts[tier] += 1;
        if best.cutoff.as_ref().is_some_and(|worst| worst.tier < tier) && !table.says_once {
            continue;
        }
        let key = read.as_ref().and_then(|read| Key::of(read(item), is_version));
        let contender = Contender { item, tier, key, kind: None };
        match table.says_once {
            true => equals.add(contender, columns, best.compare),
            false => best.add(contender),
        }
    }
    equals.leaders.into_iter().for_each(|leader| best.add(leader));

    let best = best.sorted();
    let filled_before = |tier: usize| counts[..tier].iter().filter(|&&count| count > 0).count();
    let rows = best.iter().map(|row| Row {
        item: row.item,
        tier: (row.tier < table.first.len()).then(|| filled_before(row.tier)),
        copies: row.kind.map_or(1, |kind| equals.copies[kind]),
    });
    let tiers = table.first.iter().zip(&counts).filter(|&(_, &count)| count > 0);
    let key = best.iter().find_map(|row| row.key.as_ref());
    Ranking {
        rows: rows.collect(),
        tiers: tiers.map(|(urgent, &count)| Tier { label: urgent.label.clone(), count }).collect(),
        order: table.order.as_ref().and_then(|order| describe(order, key)),
    }
}

/// An order by something that no row has is no order.
fn describe(order: &Order, key: Option<&Key<'_>>) -> Option<String> {
    let Order::By { label, term, is_descending, .. } = order else {
        return Some(if *order == Order::First { "from the start" } else { "from the end" }.into());
    };
    let extreme = key?.extreme(*is_descending);
    let words = Vec::from_iter(term.caption().split(|c: char| !c.is_alphanumeric() && c != '_'));
    Some(match (label, term) {
        (Some(label), _) => format!("{label} first"),
        _ if is_duration(term) => {
            if *is_descending { "slowest first" } else { "quickest first" }.into()
        }
        (_, Term::Length(inner) | Term::Count(inner))
            if inner.caption().bytes().all(|b| b.is_ascii_alphanumeric()) =>
        {
            format!("{} {} first", if *is_descending { "most" } else { "fewest" }, inner.caption())
        }
        _ if matches!(key, Some(Key::Text(_))) => format!("{extreme} {}", words.join(" ")),
        _ => format!("{extreme} {} first", words.join(" ")),
    })
}

/// Keeps the best few of any number of values, in linear time.
struct Best<T, F> {
    most: usize,
    compare: F,
    kept: Vec<T>,
    /// `most` values are at least as good as this.
    cutoff: Option<T>,
}

impl<T: Clone, F: Fn(&T, &T) -> Ordering> Best<T, F> {
    fn new(most: usize, compare: F) -> Self {
        Best { most, compare, kept: Vec::new(), cutoff: None }
    }

    fn add(&mut self, value: T) {
        if self.cutoff.as_ref().is_some_and(|worst| (self.compare)(&value, worst).is_gt()) {
            return;
        }
        self.kept.push(value);
        if self.kept.len() / 2 >= self.most {
            self.cutoff =
                Some(self.kept.select_nth_unstable_by(self.most - 1, &self.compare).1.clone());
            self.kept.truncate(self.most);
        }
    }

    fn sorted(mut self) -> Vec<T> {
        self.kept.sort_unstable_by(&self.compare);
        self.kept.truncate(self.most);
        self.kept
    }
}

/// The distinct rows, each with the best of the items that have it.
#[derive(Default)]
struct Equals<'d> {
    kinds: HashMap<String, usize>,
    leaders: Vec<Contender<'d>>,
    copies: Vec<usize>,
}

impl<'d> Equals<'d> {
    fn add(
        &mut self,
        mut contender: Contender<'d>,
        columns: &[Column<'d>],
        compare: impl Fn(&Contender<'d>, &Contender<'d>) -> Ordering,
    ) {
        // No value's spelling has a NUL, so the parts cannot run together.
        let mut row = String::new();
        for cell in columns.iter().map(|column| (column.read)(contender.item)) {
            match cell.computed {
                Some(Computed::Number(number)) => row.push_str(&number.to_string()),
                Some(Computed::Text(text)) => row.push_str(&text),
                None => row.extend(cell.nodes.iter().flat_map(|node| [node.spelling(), ","])),
            }
            row.push('\0');
        }
        let kind = *self.kinds.entry(row).or_insert(self.leaders.len());
        contender.kind = Some(kind);
        if kind == self.leaders.len() {
            self.leaders.push(contender);
            self.copies.push(0);
        } else if compare(&contender, &self.leaders[kind]).is_lt() {
            self.leaders[kind] = contender;
        }
        self.copies[kind] += 1;
    }
}
