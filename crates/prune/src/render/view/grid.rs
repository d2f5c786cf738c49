//! Lays out a table's cells, and says once what many rows share: a value, or the start of a path.

use jsonfit_text::rough_tokens;

use super::value::Value;
use crate::tuning::layout::{LEAST_SAVING, PREFIX_BYTES, ROWS_PER_WHERE};
use crate::tuning::size::LINE_BYTES;

/// One column's label, and its value in each row.
pub(super) struct Strip<'d> {
    pub(super) label: String,
    pub(super) values: Vec<Option<Value<'d>>>,
    /// Whether it may move into `where` lines.
    pub(super) may_lift: bool,
}

#[derive(Default)]
pub(super) struct Grid<'d> {
    pub(super) strips: Vec<Strip<'d>>,
}

impl Grid<'_> {
    /// The lines above the rows. Then for each row, any `where` line before it, and its cells.
    pub(super) fn lay_out(&self, rows: usize) -> (Vec<String>, Vec<(Option<String>, String)>) {
        let lifted = self.lifted(rows);
        let kept = (0..self.strips.len()).filter(|at| !lifted.contains(at));
        let kept: Vec<_> = kept.map(|at| (&self.strips[at], self.strips[at].prefix())).collect();
        let mut head =
            vec![kept.iter().fold("at".to_owned(), |line, (strip, _)| line + " | " + &strip.label)];
        for (strip, prefix) in kept.iter().filter(|(_, prefix)| !prefix.is_empty()) {
            head.push(format!(
                "{} starts with: {}",
                strip.label,
                Value::Text((*prefix).into()).spelled()
            ));
        }
        let cells = |row: usize| -> String {
            let mut line = String::with_capacity(LINE_BYTES);
            for (strip, prefix) in &kept {
                match &strip.values[row] {
                    Some(value) if prefix.is_empty() => line.extend([" | ", &value.spelled()]),
                    Some(value) => line.extend([" | ", &value.after(prefix.len())]),
                    None => line.push_str(" |"),
                }
            }
            line
        };
        (head, self.conditions(&lifted, rows).into_iter().zip((0..rows).map(cells)).collect())
    }

    /// The columns that take fewer tokens in `where` lines. Those that change least are tried first.
    fn lifted(&self, rows: usize) -> Vec<usize> {
        let changes =
            |at: usize| self.strips[at].values.windows(2).filter(|it| it[0] != it[1]).count();
        let is_steady =
            |&at: &usize| self.strips[at].may_lift && (changes(at) + 1) * ROWS_PER_WHERE <= rows;
        let mut steady: Vec<_> = (0..self.strips.len()).filter(is_steady).collect();
        steady.sort_by_key(|&at| changes(at));
        let (mut lifted, mut best, mut in_cells) = (Vec::new(), 0.0, 0.0);
        for at in steady.into_iter().take(self.strips.len().saturating_sub(1)) {
            let mut tried = [&lifted[..], &[at]].concat();
            tried.sort_unstable();
            let lines: Vec<_> = self.conditions(&tried, rows).into_iter().flatten().collect();
            let with_this = in_cells + self.strips[at].price();
            let saving = with_this - lines.iter().map(|line| rough_tokens(line) + 1.0).sum::<f32>();
            if lines.len() * ROWS_PER_WHERE <= rows
                && saving > best + LEAST_SAVING / tried.len() as f32
            {
                (lifted, best, in_cells) = (tried, saving, with_this);
            }
        }
        lifted
    }

    /// For each row, the line that goes before it if the lifted columns change there.
    fn conditions(&self, lifted: &[usize], rows: usize) -> Vec<Option<String>> {
        let strips = || lifted.iter().map(|&at| &self.strips[at]);
        let line = |row: usize| {
            let condition = |strip: &Strip<'_>| {
                Some(format!("{}: {}", strip.label, strip.values[row].as_ref()?.spelled()))
            };
            match strips().filter_map(condition).collect::<Vec<_>>().join(" | ") {
                all if all.is_empty() => "otherwise".to_owned(),
                all => format!("where {all}"),
            }
        };
        let changes = |row: usize| {
            strips().any(|strip| {
                strip.values[row].as_ref()
                    != row.checked_sub(1).and_then(|it| strip.values[it].as_ref())
            })
        };
        (0..rows).map(|row| changes(row).then(|| line(row))).collect()
    }
}

impl Strip<'_> {
    /// About the tokens of its cells.
    fn price(&self) -> f32 {
        let price =
            |it: &Option<Value<'_>>| it.as_ref().map_or(0.0, |it| rough_tokens(&it.spelled()));
        self.values
            .chunk_by(PartialEq::eq)
            .map(|run| (1.0 + price(&run[0])) * run.len() as f32)
            .sum()
    }

    /// The folders that all its texts start with. Each keeps its last folder, as that is a part of
    /// how people name a file.
    fn prefix(&self) -> &str {
        let texts: Vec<_> = self
            .values
            .iter()
            .filter_map(|value| match value {
                Some(Value::Text(text)) => Some(&**text),
                _ => None,
            })
            .collect();
        // A list of several values is spelled already, and may have texts in it.
        let has_lists = self
            .values
            .iter()
            .flatten()
            .any(|it| matches!(it, Value::Other(other) if other != "null"));
        let Some(first) = texts.first().filter(|_| texts.len() >= ROWS_PER_WHERE && !has_lists)
        else {
            return "";
        };
        let is_slash = |c| matches!(c, '/' | '\\');
        let is_common = |prefix: &&str| {
            let rest = |text: &'_ str| {
                text.strip_prefix(*prefix)
                    .map(|rest| rest.contains(is_slash) && !rest.starts_with("[+"))
            };
            !prefix.contains('…') && texts.iter().all(|text| rest(text) == Some(true))
        };
        let prefixes = first.rmatch_indices(is_slash).map(|(at, _)| &first[..=at]);
        let mut long = prefixes.take_while(|prefix| prefix.len() >= PREFIX_BYTES);
        long.find(is_common).filter(|_| !self.label.starts_with('=')).unwrap_or_default()
    }
}
