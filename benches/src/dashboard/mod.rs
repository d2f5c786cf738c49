//! One HTML page that needs no other file and runs no script. maud escapes all text in it.

mod axis;
mod chart;
mod panels;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::measure::{JQ, PYTHON_TOOLS, TIKTOKEN};
use crate::operation::Operation::{self, Fit, FitStored, Inspect, Parse, Serde, SimdAndHash};
use crate::report::Report;
use crate::results::{Group, OURS, Results};
use crate::units;

pub(crate) fn page(report: &Report) -> Markup {
    let Results { machine, quick, files, failures, .. } = &report.results;
    let rows = report.rows();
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
                h2 { "Targets: " (count("met")) " met, " (count("missed")) " missed" }
                div.card {
                    p.quiet { "Each is a ratio of two figures from this run. Lower is better." }
                    (tables::targets(&rows, report.baseline.is_some()))
                }
                (speed(&report.results))
                (stages(&report.results))
                (memory(&report.results))
                (growth(&report.results))
                (totals(report))
            }
        }
    }
}

fn speed(results: &Results) -> Markup {
    let library = [Parse, Inspect, Fit, FitStored, Serde, SimdAndHash].map(Operation::name);
    let panel = |group, subjects: &[&str], ours| panels::speed(results, group, subjects, ours);
    html! {
        h2 { "Speed against peers" }
        p.quiet { "A dot is a file and the upright line their geometric mean, in MB/s. Right is faster." }
        div.pair {
            (card("Rust", "Fitting to 4,000 tokens, beside parsers that only parse.", panel(Group::Library, &library, 4)))
            (card("Python", "One call. A hollow dot was stopped at the time limit, so it belongs further left.", panel(Group::Python, &PYTHON_TOOLS, 1)))
            (card("The command", "From start to exit, with the store on, beside jq -c .", panel(Group::Command, &[OURS, JQ], 1)))
            (card("Counting tokens", "o200k, with the vocabulary loaded.", panel(Group::Count, &[OURS, TIKTOKEN], 1)))
        }
    }
}

fn stages(results: &Results) -> Markup {
    let note = "Each stage timed alone, where 1× (dashed) is serde_json building a Value. \
        The diamond is the whole fit without a store, which also has no hash.";
    html! {
        h2 { "Time by stage" }
        (card("Every file, largest first", note, panels::stages(results)))
    }
}

fn memory(results: &Results) -> Markup {
    let input = results.of(Group::PeerMemory).next().map_or("one document", |figure| &figure.input);
    let peers = format!("MB on {input}, with the interpreter. ≥ marks a call that was stopped.");
    let huge = "The command, where 1× (dashed) is twice the input plus 16 bytes a node.";
    html! {
        h2 { "Peak memory" }
        div.pair {
            (card("Against peers", &peers, panels::peer_memory(results)))
            (card("On huge documents", huge, panels::huge_memory(results)))
        }
    }
}

fn growth(results: &Results) -> Markup {
    html! {
        h2 { "Growth" }
        div.pair {
            (card("Time against size", "Linear growth climbs one grid line at each step.", panels::growth(results)))
            (card("Time against budget", "The budget is in tokens.", panels::budget(results)))
        }
    }
}

fn totals(report: &Report) -> Markup {
    let evidence = report.evidence.as_ref().map(panels::evidence);
    let note =
        "The share of the scorer's evidence that each budget in tokens shows. It needs --scores.";
    html! {
        h2 { "Evidence and totals" }
        div.pair {
            (card("Evidence against budget", note, evidence))
            (card("Criterion", "One pass over all the files.", tables::criterion(report)))
        }
    }
}

fn card(title: &str, note: &str, content: Option<Markup>) -> Markup {
    html! {
        section.card {
            h3 { (title) }
            p.quiet { (note) }
            (content.unwrap_or_else(|| html! { p.absent { "Not measured in this run." } }))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let name = r#""><em>R&D</em>.json"#;
        let rows = Operation::ALL.map(|operation| (operation.name(), name, 1.0));
        let mut results = Results::example(Group::Library, &rows);
        results.failures.push(name.into());
        let evidence = Some([(name.into(), [("500".into(), 50.0)].into())].into());
        let page = page(&Report { results, evidence, baseline: None }).into_string();
        assert!(page.contains("<title>&quot;&gt;&lt;em&gt;R&amp;D&lt;/em&gt;.json</title>"));
        assert!(!page.contains("<em>") && !page.contains("NaN"));
    }

    #[test]
    fn a_run_without_figures_draws_nothing() {
        let page = page(&Report::default()).into_string();
        assert!(page.contains("Not measured") && !page.contains("<svg"));
    }
}
