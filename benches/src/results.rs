//! A run's figures, as `results.json` holds them, and the ratios between them.

use std::collections::BTreeMap;
use std::{fmt, fs, path::Path};

use anyhow::{Context, Result};
use clap::ValueEnum;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The subject that is ours, in the groups that compare tools.
pub(crate) const OURS: &str = "jsonfit";

/// Figures that are taken together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Group {
    /// Criterion: each stage and the whole, over all the files at once.
    Criterion,
    /// Each stage and the whole on each file, against serde_json and simd-json.
    Library,
    /// The cold command against jq.
    Command,
    /// `get --jq` against jq.
    Jq,
    /// Python's fit against each peer.
    Python,
    /// Counting tokens against tiktoken-rs.
    Count,
    /// Counting tokens in long runs of one character.
    Runs,
    /// The command's peak memory on huge documents.
    Memory,
    /// Each tool's peak memory on one document.
    PeerMemory,
    /// Time against size, for each shape.
    Growth,
    /// Time against budget.
    Budget,
    /// `view` of a huge log against sort.
    Log,
    /// The peak memory of `view`.
    ViewMemory,
    /// Time against size, for each format that is not JSON.
    Formats,
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// One measurement.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Figure {
    pub(crate) group: Group,
    /// What varies within a race: the tool, operation, size or budget.
    pub(crate) subject: String,
    /// What a race has in common: the file or shape.
    pub(crate) input: String,
    /// Bytes in the three memory groups, and seconds in the others.
    pub(crate) value: f64,
    /// The call was stopped at a time limit, so its true value is no less than this.
    pub(crate) stopped: bool,
}

impl Figure {
    pub(crate) fn new(group: Group, subject: impl ToString, input: &str, value: f64) -> Self {
        Figure { group, subject: subject.to_string(), input: input.into(), value, stopped: false }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub(crate) machine: String,
    pub(crate) quick: bool,
    /// The bytes of each file.
    pub(crate) files: BTreeMap<String, usize>,
    pub(crate) figures: Vec<Figure>,
    /// Why groups that were asked for have no figures.
    pub(crate) failures: Vec<String>,
    /// The files that jsonfit or a yardstick refused, each with the reason.
    #[serde(default)]
    pub(crate) skipped: Vec<String>,
}

/// One figure over another of the same input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio<'r> {
    pub(crate) input: &'r str,
    pub(crate) value: f64,
    /// The divisor was stopped, so the true ratio is no more than this.
    pub(crate) is_bound: bool,
}

impl Results {
    pub(crate) fn of(&self, group: Group) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(move |figure| figure.group == group)
    }

    pub(crate) fn find(&self, group: Group, subject: &str, input: &str) -> Option<&Figure> {
        self.of(group).find(|figure| figure.subject == subject && figure.input == input)
    }

    /// `subject` over `yardstick`, for each input that has both.
    pub(crate) fn ratios(&self, group: Group, subject: &str, yardstick: &str) -> Vec<Ratio<'_>> {
        let figures = self.of(group).filter(|figure| figure.subject == subject);
        let ratios = figures.filter_map(|Figure { input, value, .. }| {
            let divisor = self.find(group, yardstick, input)?;
            Some(Ratio { input, value: value / divisor.value, is_bound: divisor.stopped })
        });
        ratios.collect()
    }
}

pub(crate) fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs: Vec<f64> = values.into_iter().map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {path:?}"))
}

#[cfg(test)]
impl Results {
    /// From rows of subject, input and value.
    pub(crate) fn example(group: Group, rows: &[(&str, &str, f64)]) -> Self {
        let figure = |&(subject, input, value)| Figure::new(group, subject, input, value);
        let files = rows.iter().map(|(_, input, _)| (input.to_string(), 1000)).collect();
        Results { figures: rows.iter().map(figure).collect(), files, ..Results::default() }
    }
}
