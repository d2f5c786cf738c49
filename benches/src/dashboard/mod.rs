//! One HTML page that needs no other file and runs no script. maud escapes all text in it.

mod axis;
mod chart;
mod panels;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::generate::{Output, Shape};
use crate::measure::{EARLIER, JQ, OUR_VIEW, PYTHON_TOOLS, SORT, TIKTOKEN};
use crate::operation::Operation::{self, Fit, FitStored, Inspect, Parse, Serde, SimdAndHash, View};
use crate::report::Report;
use crate::results::{Group, OURS, Results};
use crate::units;

pub(crate) fn page(report: &Report) -> Markup {
    let Results { machine, quick, files, failures, skipped, .. } = &report.results;
    let mut rows = report.rows();
    rows.retain(|row| row.verdict.is_some());
    let count = |outcome| rows.iter().filter(|row| row.outcome() == outcome).count();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "jsonfit benchmarks" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "jsonfit benchmarks" }
                p.quiet {
                    (files.len()) " files, " (units::bytes(files.values().sum::<usize>() as f64))
                    " · " (machine) @if *quick { " · a quick run, so the figures are rough" }
                }
                @for failure in failures { p.worse { (failure) } }
                @for file in skipped { p.quiet { "Skipped " (file) } }
                h2 { "Targets: " (count("met")) " met, " (count("missed")) " missed" }
                div.card {
                    p.quiet { "Each is a ratio of two figures from this run. Lower is better." }
                    (tables::targets(&rows, report.baseline.is_some()))
                }
                (speed(&report.results))
                (stages(&report.results))
                (texts_and_programs(&report.results))
                (memory(&report.results))
                (growth(&report.results))
                (scores(report))
                (totals(report))
            }
        }
    }
}

fn speed(results: &Results) -> Markup {
    let library = [Parse, Inspect, Fit, FitStored, View, Serde, SimdAndHash].map(Operation::name);
    let panel = |group, subjects: &[&str], ours| panels::speed(results, group, subjects, ours);
    let cards = [
        card(
            "Rust",
            "Fitting to 4,000 tokens, beside parsers that only parse.",
            panel(Group::Library, &library, 5),
        ),
        card(
            "Python",
            "One call. A hollow dot was stopped at the time limit, so it belongs further left.",
            panel(Group::Python, &PYTHON_TOOLS, 1),
        ),
        card(
            "The command",
            "fit and view from start to exit, with the store on, beside jq -c .",
            panel(Group::Command, &[OURS, OUR_VIEW, EARLIER, JQ], 2),
        ),
        card(
            "Counting tokens",
            "o200k, with the vocabulary loaded.",
            panel(Group::Count, &[OURS, TIKTOKEN], 1),
        ),
    ];
    let note =
        "A dot is a file and the upright line their geometric mean, in MB/s. Right is faster.";
    part("Speed against peers", Some(note), cards)
}

fn stages(results: &Results) -> Markup {
    let note = "Each stage timed alone, where 1× (dashed) is serde_json building a Value. \
        The diamond is the whole fit without a store, which also has no hash.";
    html! {
        @if let Some(card) = card("Every file, largest first", note, panels::stages(results)) {
            h2 { "Time by stage" }
            (card)
        }
    }
}

fn texts_and_programs(results: &Results) -> Markup {
    let against = |group, yardstick| panels::against(results, group, yardstick);
    let cards = [
        card(
            "A huge log",
            "view with the store on, where 1× (dashed) is sort.",
            against(Group::Log, SORT),
        ),
        card("jq programs", "get --jq, where 1× (dashed) is jq.", against(Group::Jq, JQ)),
    ];
    part("Texts and jq", None, cards)
}

fn memory(results: &Results) -> Markup {
    let input = results.of(Group::PeerMemory).next().map_or("one document", |figure| &figure.input);
    let peers = format!("MB on {input}, with the interpreter. ≥ marks a call that was stopped.");
    let huge = "The command, where 1× (dashed) is twice the input plus 16 bytes a node.";
    let cards = [
        card("Against peers", &peers, panels::peer_memory(results)),
        card("On huge documents", huge, panels::huge_memory(results)),
    ];
    part("Peak memory", None, cards)
}

fn growth(results: &Results) -> Markup {
    let linear = "Linear growth climbs one grid line at each step.";
    let shapes = panels::growth(results, Group::Growth, &Shape::ALL.map(Shape::name));
    let formats = panels::growth(results, Group::Formats, &Output::ALL.map(Output::name));
    let cards = [
        card("Time against size", linear, shapes),
        card("The view of other formats", linear, formats),
        card("Time against budget", "The budget is in tokens.", panels::budget(results)),
    ];
    part("Growth", None, cards)
}

fn scores(report: &Report) -> Markup {
    let cards =
        report.scores.iter().map(|it| card(&it.title, &it.note, Some(panels::shares(&it.shares))));
    part("Needles and screens", None, cards)
}

fn totals(report: &Report) -> Markup {
    part(
        "Totals",
        None,
        [card("Criterion", "One pass over all the files.", tables::criterion(report))],
    )
}

/// A heading over the cards that were measured. With none of them it is empty.
fn part(
    heading: &str,
    note: Option<&str>,
    cards: impl IntoIterator<Item = Option<Markup>>,
) -> Markup {
    let cards = Vec::from_iter(cards.into_iter().flatten());
    html! {
        @if !cards.is_empty() {
            h2 { (heading) }
            @if let Some(note) = note { p.quiet { (note) } }
            div.pair { @for card in cards { (card) } }
        }
    }
}

fn card(title: &str, note: &str, content: Option<Markup>) -> Option<Markup> {
    content.map(|content| html! { section.card { h3 { (title) } p.quiet { (note) } (content) } })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scores::Scores;

    #[test]
    fn names_stay_text() {
        let name = r#""><em>R&D</em>.json"#;
        let rows = Operation::ALL.map(|operation| (operation.name(), name, 1.0));
        let mut results = Results::example(Group::Library, &rows);
        results.failures.push(name.into());
        let shares = [(name.into(), [("500".into(), 50.0)].into())].into();
        let scores = vec![Scores { title: name.into(), note: name.into(), shares }];
        let page = page(&Report { results, scores, baseline: None }).into_string();
        assert!(page.contains("<title>&quot;&gt;&lt;em&gt;R&amp;D&lt;/em&gt;.json</title>"));
        assert!(!page.contains("<em>") && !page.contains("NaN"));
    }

    #[test]
    fn a_run_without_figures_draws_nothing() {
        let page = page(&Report::default()).into_string();
        assert!(!page.contains("<h3") && !page.contains("<td") && !page.contains("<svg"));
    }

    #[test]
    fn a_run_shows_what_it_measured_and_names_what_it_skipped() {
        let mut results = Results::example(Group::Log, &[(OURS, "log", 3.0), (SORT, "log", 2.0)]);
        results.skipped.push("a.json: simd-json refuses it".into());
        let page = page(&Report { results, ..Report::default() }).into_string();
        assert!(page.contains("A huge log") && page.contains("1.5×") && page.contains("a.json"));
        assert!(!page.contains("jq programs") && !page.contains("Peak memory"));
    }
}
