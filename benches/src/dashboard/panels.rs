//! Figures into charts. A panel whose figures are missing is `None`.

use maud::{Markup, html};

use super::chart::{self, Bar, Dot, FULL, HALF, Scale, Series};
use crate::measure::{ALLOWANCE, BUDGETS, HUGE, SIZES};
use crate::operation::Operation::{self, Fit, Hash, Infer, Parse, Prune, Redact, Serde, Store};
use crate::results::{Figure, Group, OURS, Results, geometric_mean};
use crate::scores::Shares;
use crate::units::{bytes, digits, seconds, times};

const OUR_COLOUR: usize = 0;
const PEER_COLOUR: usize = 6;

/// Megabytes a second on each file. The first `ours` subjects are jsonfit's.
pub(super) fn speed(
    results: &Results,
    group: Group,
    subjects: &[&str],
    ours: usize,
) -> Option<Markup> {
    let rows = subjects.iter().enumerate().map(|(index, &subject)| {
        let figures = results.of(group).filter(|figure| figure.subject == subject);
        let dots = figures.filter_map(|Figure { input, value, stopped, .. }| {
            let value = *results.files.get(input)? as f64 / 1e6 / value;
            Some(Dot { name: input, value, is_bound: *stopped })
        });
        let colour = if index < ours { OUR_COLOUR } else { PEER_COLOUR };
        Series { name: subject.into(), colour, points: dots.collect() }
    });
    let rows = Vec::from_iter(rows.filter(|row: &Series<Dot<'_>>| !row.points.is_empty()));
    (!rows.is_empty()).then(|| chart::dots(&rows, |value| format!("{} MB/s", digits(value))))
}

pub(super) fn stages(results: &Results) -> Option<Markup> {
    const STAGES: [Operation; 6] = [Parse, Redact, Infer, Prune, Hash, Store];
    let rows = results.files.iter().filter_map(|(name, &size)| {
        let time = |operation: Operation| {
            Some(results.find(Group::Library, operation.name(), name)?.value)
        };
        let share = |operation| Some(time(operation)? / time(Serde)?);
        let parts = STAGES.into_iter().enumerate().map(|(colour, stage)| {
            let counted_already = if matches!(stage, Prune) { share(Infer)? } else { 0.0 };
            Some((colour, stage.name(), (share(stage)? - counted_already).max(0.0)))
        });
        let parts = parts.collect::<Option<_>>()?;
        Some((size, Bar { name, parts, mark: share(Fit), note: bytes(size as f64) }))
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|(size, _)| std::cmp::Reverse(*size));
    let rows: Vec<_> = rows.into_iter().map(|(_, bar)| bar).collect();
    let legend = chart::legend(STAGES.map(Operation::name).into_iter().enumerate());
    (!rows.is_empty()).then(|| html! { (legend) (chart::bars(&rows, FULL, Some(1.0), times)) })
}

pub(super) fn peer_memory(results: &Results) -> Option<Markup> {
    let rows = results.of(Group::PeerMemory).map(|Figure { subject, value, stopped, .. }| {
        let colour = if subject.starts_with(OURS) { OUR_COLOUR } else { PEER_COLOUR };
        let note = format!("{}{}", if *stopped { "≥ " } else { "" }, bytes(*value));
        Bar { name: subject, parts: vec![(colour, "peak", value / 1e6)], mark: None, note }
    });
    let rows: Vec<_> = rows.collect();
    (!rows.is_empty()).then(|| chart::bars(&rows, HALF, None, digits))
}

pub(super) fn huge_memory(results: &Results) -> Option<Markup> {
    let mut peaks = Vec::new();
    for (size, _) in HUGE {
        let subject = size.to_string();
        for ratio in results.ratios(Group::Memory, &subject, &format!("{ALLOWANCE} {size}")) {
            let peak = results.find(Group::Memory, &subject, ratio.input)?.value;
            peaks.push((format!("{}, {}", ratio.input, bytes(size as f64)), ratio.value, peak));
        }
    }
    let rows = peaks.iter().map(|(name, ratio, peak)| Bar {
        name,
        parts: vec![(OUR_COLOUR, "peak", *ratio)],
        mark: None,
        note: bytes(*peak),
    });
    (!peaks.is_empty()).then(|| chart::bars(&rows.collect::<Vec<_>>(), HALF, Some(1.0), times))
}

/// jsonfit's time on each input, as a multiple of the yardstick's.
pub(super) fn against(results: &Results, group: Group, yardstick: &str) -> Option<Markup> {
    let rows = results.ratios(group, OURS, yardstick).into_iter().filter_map(|ratio| {
        let note = seconds(results.find(group, OURS, ratio.input)?.value);
        Some(Bar {
            name: ratio.input,
            parts: vec![(OUR_COLOUR, "time", ratio.value)],
            mark: None,
            note,
        })
    });
    let rows: Vec<_> = rows.collect();
    (!rows.is_empty()).then(|| chart::bars(&rows, HALF, Some(1.0), times))
}

pub(super) fn growth(results: &Results, group: Group, inputs: &[&str]) -> Option<Markup> {
    let series = inputs.iter().enumerate().map(|(colour, &name)| {
        let point =
            |size: usize| Some((size as f64, results.find(group, &size.to_string(), name)?.value));
        Some(Series {
            name: name.into(),
            colour,
            points: SIZES.into_iter().map(point).collect::<Option<_>>()?,
        })
    });
    Some(chart::lines(&series.collect::<Option<Vec<_>>>()?, Scale::Log, [bytes, seconds]))
}

pub(super) fn budget(results: &Results) -> Option<Markup> {
    type Summary = fn(Vec<f64>) -> Option<f64>;
    let summaries: [(&str, Summary); 2] = [
        ("geometric mean", geometric_mean),
        ("slowest file", |times| times.into_iter().reduce(f64::max)),
    ];
    let series = summaries.into_iter().enumerate().map(|(colour, (name, summary))| {
        let point = |tokens: usize| {
            let figures = results.of(Group::Budget).filter(|f| f.subject == tokens.to_string());
            Some((tokens as f64, summary(figures.map(|figure| figure.value).collect())?))
        };
        Some(Series {
            name: name.into(),
            colour,
            points: BUDGETS.into_iter().map(point).collect::<Option<_>>()?,
        })
    });
    Some(chart::lines(&series.collect::<Option<Vec<_>>>()?, Scale::Log, [digits, seconds]))
}

pub(super) fn shares(shares: &Shares) -> Markup {
    let series = shares.iter().zip((1..=PEER_COLOUR).cycle()).map(|((tool, columns), colour)| {
        let budgets =
            columns.iter().filter_map(|(column, &kept)| Some((column.parse().ok()?, kept)));
        let mut points: Vec<(f64, f64)> = budgets.collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series {
            name: tool.clone(),
            colour: if tool == OURS { OUR_COLOUR } else { colour },
            points,
        }
    });
    let percent = |kept| format!("{}%", digits(kept));
    chart::lines(&series.collect::<Vec<_>>(), Scale::Linear, [digits, percent])
}
