//! Scores that other programs measured, for the dashboard.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::results::read_json;

/// For each line of a chart and each column, a percentage. A column that is a number is a budget.
pub(crate) type Shares = BTreeMap<String, BTreeMap<String, f64>>;

/// One chart's worth of scores.
pub(crate) struct Scores {
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) shares: Shares,
}

/// One document's part in one column of `cargo xtask eval`.
#[derive(Deserialize)]
struct Score {
    /// Such as `{"screens":1000}`.
    column: Value,
    earned: f64,
    cases: usize,
}

impl Scores {
    /// The scorer's file has a line for each tool.
    pub(crate) fn of_scorer(file: &Path) -> Result<Self> {
        let note = "The share of the scorer's evidence that each budget in tokens shows.".into();
        Ok(Scores { title: "Evidence against budget".into(), note, shares: read_json(file)? })
    }

    /// The chart is named after the file, and has a line each for needles, lookups and screens.
    pub(crate) fn of_eval(file: &Path) -> Result<Self> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let note = "The share that each budget in tokens shows, with the number of cases.".into();
        let shares = shares(&read_json::<Vec<Score>>(file)?);
        Ok(Scores { title: format!("Scores on {name}"), note, shares })
    }
}

fn shares(scores: &[Score]) -> Shares {
    let mut sums = BTreeMap::<(&str, String), (f64, usize)>::new();
    for score in scores {
        for (measure, budget) in score.column.as_object().into_iter().flatten() {
            let (earned, cases) = sums.entry((measure, budget.to_string())).or_default();
            (*earned, *cases) = (*earned + score.earned, *cases + score.cases);
        }
    }
    let mut shares = Shares::new();
    for ((measure, budget), (earned, cases)) in sums.into_iter().filter(|(_, sum)| sum.1 > 0) {
        let line = shares.entry(format!("{measure} ({cases})")).or_default();
        line.insert(budget, 100.0 * earned / cases as f64);
    }
    shares
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn cases_are_summed_over_documents_and_a_column_without_a_budget_is_left_out() {
        let score = |column, earned, cases| Score { column, earned, cases };
        let scores = [
            score(json!({"needles": 500}), 1.0, 1),
            score(json!({"needles": 500}), 0.0, 3),
            score(json!({"screens": 1000}), 0.5, 1),
            score(json!("steady"), 1.0, 1),
        ];
        let expected = json!({"needles (4)": {"500": 25.0}, "screens (1)": {"1000": 50.0}});
        assert_eq!(json!(shares(&scores)), expected);
    }
}
