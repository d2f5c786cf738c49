//! What a run leaves behind.

use std::{fs, path::Path};

use anyhow::Result;
use serde_json::{Value, json};

use crate::results::Results;
use crate::scores::Scores;
use crate::targets::{self, Target, Verdict};
use crate::{baseline, dashboard, units};

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) results: Results,
    pub(crate) baseline: Option<Results>,
    pub(crate) scores: Vec<Scores>,
}

/// A line of the table of targets.
pub(crate) struct Row<'r> {
    pub(crate) target: Target,
    pub(crate) verdict: Option<Verdict<'r>>,
    pub(crate) change: Option<f64>,
}

impl Row<'_> {
    pub(crate) fn outcome(&self) -> &'static str {
        self.verdict.as_ref().map_or("not measured", |v| if v.is_met { "met" } else { "missed" })
    }
}

impl Report {
    pub(crate) fn rows(&self) -> Vec<Row<'_>> {
        let (now, then) = (&self.results, self.baseline.as_ref());
        let row = |target: Target| Row {
            verdict: target.judge(now),
            change: then.and_then(|then| baseline::target_change(&target, now, then)),
            target,
        };
        targets::all().into_iter().map(row).collect()
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        fs::write(folder.join("results.json"), serde_json::to_vec_pretty(&self.results)?)?;
        fs::write(folder.join("github-action-benchmark.json"), format!("{:#}\n", self.action()))?;
        Ok(fs::write(folder.join("index.html"), dashboard::page(self).into_string())?)
    }

    pub(crate) fn markdown(&self) -> String {
        let header = ["What", "At most", "Measured", "Result", "Worst case", "Since baseline"];
        let columns = header.len() - usize::from(self.baseline.is_none());
        let line = |cells: [&str; 6]| format!("| {} |\n", cells[..columns].join(" | "));
        let mut table = line(header) + &line(["---"; 6]);
        for row in self.rows() {
            let verdict = row.verdict.as_ref();
            table += &line([
                &row.target.what,
                &units::times(row.target.most),
                &verdict.map(Verdict::measured).unwrap_or_default(),
                row.outcome(),
                &markdown_text(&verdict.and_then(Verdict::worst).unwrap_or_default()),
                &row.change.map(units::change).unwrap_or_default(),
            ]);
        }
        table
    }

    /// For github-action-benchmark's `customSmallerIsBetter`. Ratios carry across CI machines.
    fn action(&self) -> Value {
        let entries = self.rows().into_iter().filter_map(|Row { target, verdict, .. }| {
            let (value, extra) = (verdict?.value, format!("target: at most {}", target.most));
            Some(json!({"name": target.what, "unit": "ratio", "value": value, "extra": extra}))
        });
        entries.collect()
    }
}

/// A file's name must not end its cell or become markup.
fn markdown_text(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '\\' | '|' | '<' | '[' | '`' | '*' | '_' | '&' | '~' => format!("\\{character}"),
        _ if character.is_control() => " ".into(),
        _ => character.into(),
    });
    escaped.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::JQ;
    use crate::results::{Group, OURS};

    fn report() -> Report {
        let odd = "a|<b>\n";
        let rows = [(OURS, odd, 1.0), (JQ, odd, 1.0), (OURS, "c", 1.0), (JQ, "c", 16.0)];
        Report { results: Results::example(Group::Command, &rows), ..Report::default() }
    }

    #[test]
    fn the_table_has_every_target_and_names_stay_in_their_cell() {
        let table = report().markdown();
        assert!(table.contains("`jq -c .` | 0.5× | 0.25× | met | 1× on a\\|\\<b>  |\n"), "{table}");
        assert_eq!(table.matches("not measured").count(), targets::all().len() - 1);
    }

    #[test]
    fn the_action_gets_only_what_was_measured() {
        let entries = report().action();
        assert_eq!(entries.as_array().unwrap().len(), 1);
        assert!((entries[0]["value"].as_f64().unwrap() - 0.25).abs() < 1e-9);
    }
}
