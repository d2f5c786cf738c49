//! How much of a screen an output holds.

use std::fmt;

use jsonfit_truth::{Extent, Shown};

use super::{Cell, Row, Screen};

/// A string that is cut counts once this much of it is shown.
const ENOUGH_CHARS: usize = 40;
/// The rows wanted of the first, second and third list. The lists weigh in this ratio too.
const WANTED_ROWS: [usize; 3] = [10, 5, 5];
const PARTS: [(&str, f64); 3] = [("summary", 0.25), ("counts", 0.15), ("rows", 0.6)];

/// The share of each of [`PARTS`], if the screen has that part.
pub(crate) struct Shares([Option<f64>; 3]);

impl Shares {
    pub(crate) fn total(&self) -> f64 {
        let parts = self.0.iter().zip(PARTS).filter_map(|(share, (_, w))| Some(((*share)?, w)));
        weighted_mean(parts).unwrap_or(0.0)
    }
}

impl fmt::Display for Shares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |(share, (name, _)): (&Option<f64>, (&str, f64))| {
            share.map(|share| format!("{name} {:.0}%", 100.0 * share))
        };
        f.write_str(&self.0.iter().zip(PARTS).filter_map(named).collect::<Vec<_>>().join(", "))
    }
}

impl Screen {
    pub(crate) fn shares(&self, shown: &Shown) -> Shares {
        let summary = self.summary.iter().filter_map(|cells| share(cells, |c| c.is_in(shown)));
        let is_told = |cells: &Vec<Cell>| {
            share(cells, |cell| cell.is_counted(shown)) > Some(0.5)
                || cells.iter().all(|cell| cell.is_in(shown))
        };
        let lists = self.lists.iter().zip(WANTED_ROWS);
        let rows = lists.filter_map(|(rows, n)| Some((best_rows(rows, n, shown)?, n as f64)));
        Shares([mean(summary), share(&self.counted, is_told), weighted_mean(rows)])
    }
}

/// The mean credit of the first `wanted` rows, taking the best shown among those of equal rank.
fn best_rows(rows: &[Row], wanted: usize, shown: &Shown) -> Option<f64> {
    let best_first = |equals: &[Row]| {
        let mut credits: Vec<_> = equals.iter().map(|row| row.credit(shown)).collect();
        credits.sort_by(|a, b| b.total_cmp(a));
        credits
    };
    mean(rows.chunk_by(|a, b| a.rank == b.rank).flat_map(best_first).take(wanted))
}

impl Row {
    /// The share of its columns that is shown, but nothing without a name.
    fn credit(&self, shown: &Shown) -> f64 {
        let has = |column: &Vec<Cell>| column.iter().any(|cell| cell.is_in(shown));
        let columns = share(self.names.iter().chain(&self.fields), has);
        columns.filter(|_| self.names.iter().any(has)).unwrap_or(0.0)
    }
}

impl Cell {
    fn is_in(self, shown: &Shown) -> bool {
        match self {
            Cell::Value(node) => shown.extent(node) >= Some(Extent::Chars(ENOUGH_CHARS)),
            Cell::Key(member) => shown.has_key(member),
        }
    }

    fn is_counted(self, shown: &Shown) -> bool {
        matches!(self, Cell::Value(node) if shown.is_counted(node))
    }
}

fn share<T>(all: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> Option<f64> {
    mean(all.into_iter().map(|one| f64::from(holds(one))))
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    weighted_mean(values.map(|value| (value, 1.0)))
}

fn weighted_mean(values: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (sum, weights) = values.fold((0.0, 0.0), |(sum, all), (x, w)| (sum + x * w, all + w));
    (weights > 0.0).then(|| sum / weights)
}

#[cfg(test)]
mod tests {
    use jsonfit_core::Document;
    use serde_json::{Value, json};

    use super::*;

    /// The shares that a view of some rows of twelve jobs earns. Job 11 failed, and job N took N ms.
    fn shares(list: Value, columns: &str, rows: &[String]) -> String {
        let job =
            |n: usize| (format!("j{n}"), json!({"ok": n != 11, "ms": n, "log": "x".repeat(50)}));
        let jobs: serde_json::Map<_, _> = (0..12).map(job).collect();
        let source = json!({"host": "a", "jobs": jobs}).to_string();
        let source = Document::parse(&source).unwrap();
        let view = format!(
            "# jsonfit unstored: \n(also host)\n## jobs[*]: {} of 12\nat | {columns}\n{}\n(also ok, ms, log)\n",
            rows.len(),
            rows.join("\n")
        );
        let shown = jsonfit_truth::check_view(&view, source.root()).unwrap();
        let mut label = json!({"file": "", "lists": [list]});
        label["lists"][0]["items"] = json!("$.jobs.*");
        let screen = Screen::new(&serde_json::from_value(label).unwrap(), source.root()).unwrap();
        screen.shares(&shown).to_string()
    }

    #[test]
    fn rows_earn_by_rank_and_by_column() {
        let rows: Vec<_> = (0..5).map(|n| format!("j{n} | {n}")).collect();
        for (list, expected) in [
            (json!({"name": ["@key"]}), "rows 50%"),
            (json!({"name": ["@key"], "fields": ["@.ms", "@.ok", "^.host", "@.no"]}), "rows 25%"),
            (json!({"name": ["@.log"], "fields": ["@.ms"]}), "rows 0%"),
            (json!({"name": ["@key"], "order": "@.ms"}), "rows 50%"),
            (json!({"name": ["@key"], "order": "-@.ms"}), "rows 30%"),
            (json!({"name": ["@key"], "first": ["@.ms>4"]}), "rows 30%"),
            (json!({"name": ["@key"], "first": ["@.ok==false"], "rest": false}), "rows 0%"),
            (json!({"name": ["@key"], "first": ["@.ms<2"], "rest": false}), "rows 100%"),
            (json!({"name": ["@key"], "count_by": ["@.ok"]}), "counts 0%, rows 50%"),
        ] {
            assert_eq!(shares(list.clone(), "ms", &rows), expected, "{list}");
        }
    }

    #[test]
    fn a_cut_string_counts_from_forty_characters() {
        for (kept, expected) in [(39, "rows 0%"), (40, "rows 10%")] {
            let row = format!("j0 | {}…[+{} chars]", "x".repeat(kept), 50 - kept);
            assert_eq!(shares(json!({"name": ["@.log"]}), "log", &[row]), expected);
        }
    }

    #[test]
    fn the_parts_that_a_screen_has_share_its_weight() {
        let is = |shares, expected: f64| (Shares(shares).total() - expected).abs() < 1e-9;
        assert!(is([Some(1.0), Some(0.0), Some(0.5)], 0.55));
        assert!(is([None, Some(1.0), Some(0.0)], 0.2));
    }
}
