//! The page's tables.

use maud::{Markup, html};

use crate::baseline::subject_change;
use crate::report::{Report, Row};
use crate::results::Group;
use crate::targets::Verdict;
use crate::units::{change, seconds, times};

pub(super) fn targets(rows: &[Row<'_>], has_baseline: bool) -> Markup {
    html! {
        table {
            tr {
                th { "What" } th.number { "At most" } th.number { "Measured" } th { "Result" }
                th { "Worst case" } @if has_baseline { th.number { "Since baseline" } }
            }
            @for row in rows {
                @let verdict = row.verdict.as_ref();
                tr {
                    td { (with_code(&row.target.what)) }
                    td.number { (times(row.target.most)) }
                    td.number.strong { (verdict.map(Verdict::measured).unwrap_or_default()) }
                    td { span.badge.(row.outcome()) { (row.outcome()) } }
                    td.quiet { (verdict.and_then(Verdict::worst).unwrap_or_default()) }
                    @if has_baseline { (change_cell(row.change)) }
                }
            }
        }
    }
}

pub(super) fn criterion(Report { results, baseline, .. }: &Report) -> Option<Markup> {
    results.of(Group::Criterion).next()?;
    Some(html! {
        table {
            tr {
                th { "Operation" } th.number { "Median" }
                @if baseline.is_some() { th.number { "Since baseline" } }
            }
            @for figure in results.of(Group::Criterion) {
                tr {
                    td { (figure.subject) } td.number { (seconds(figure.value)) }
                    @if let Some(then) = baseline {
                        (change_cell(subject_change(figure.group, &figure.subject, results, then)))
                    }
                }
            }
        }
    })
}

/// A change of under a tenth is left plain, since noise alone can make one.
fn change_cell(ratio: Option<f64>) -> Markup {
    let (is_better, is_worse) = ratio.map_or((false, false), |ratio| (ratio < 0.9, ratio > 1.1));
    html! { td.number.better[is_better].worse[is_worse] { (ratio.map(change).unwrap_or_default()) } }
}

/// Markdown's backticks as `code`.
fn with_code(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
