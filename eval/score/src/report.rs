//! Words the scores.

use std::collections::BTreeMap;

use crate::{interval::Estimate, score::Score};

/// A smaller loss is only the rounding of a saved number.
const ROUNDING: f64 = 1e-9;

/// `scores` are sorted by column.
pub(crate) fn render(scores: &[Score], baseline: Option<&[Score]>, lists_missed: bool) -> String {
    let saved = baseline.into_iter().flatten();
    let saved: BTreeMap<_, _> = saved.map(|old| ((old.column, &old.document), old)).collect();
    // A document whose labels changed in number cannot be compared.
    let before = |new: &Score| {
        saved.get(&(new.column, &new.document)).copied().filter(|old| old.cases == new.cases)
    };

    let mut lines = Vec::new();
    for score in scores.iter().filter(|_| lists_missed) {
        let Score { document, column, missed, .. } = score;
        lines.extend(missed.iter().map(|what| format!("missed {document}, {column}: {what}")));
    }
    lines.extend(scores.iter().filter_map(|new| worse(before(new)?, new)));
    for column in scores.chunk_by(|a, b| a.column == b.column) {
        let mut line = level(column);
        if baseline.is_some() {
            let gain = |new: &Score| Some((new.earned - before(new)?.earned, new.cases));
            line += &change(&column.iter().filter_map(gain).collect::<Vec<_>>());
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn worse(old: &Score, new: &Score) -> Option<String> {
    let percent = |score: &Score| 100.0 * score.earned / score.cases as f64;
    (new.earned < old.earned - ROUNDING).then(|| {
        let lost: Vec<_> = new.missed.iter().filter(|what| !old.missed.contains(what)).collect();
        let lost: String = lost.iter().map(|what| format!("; {what}")).collect();
        let (from, to) = (percent(old), percent(new));
        format!("worse {}, {}: {from:.0}% to {to:.0}%{lost}", new.document, new.column)
    })
}

fn level(column: &[Score]) -> String {
    let documents: Vec<_> = column.iter().map(|score| (score.earned, score.cases)).collect();
    let Estimate { percent, low, high } = Estimate::of(&documents).expect("a column has scores");
    let cases: usize = column.iter().map(|score| score.cases).sum();
    format!("{:<14} {percent:5.1}% ({low:5.1} to {high:5.1}) of {cases:<4}", column[0].column)
}

/// Each document is set against itself, so this interval is much narrower than the level's.
fn change(gains: &[(f64, usize)]) -> String {
    let Some(Estimate { percent, low, high }) = Estimate::of(gains) else {
        return " not in the baseline".to_owned();
    };
    format!(" {percent:+5.1} ({low:+5.1} to {high:+5.1}) on {} documents", gains.len())
}
