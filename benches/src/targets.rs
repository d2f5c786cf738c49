//! The targets. Each is a ratio of two figures from one run, and lower is better.

use std::ops::Range;

use crate::generate::{MB, Output, Shape};
use crate::measure::{
    ALLOWANCE, BUDGETS, CAP, EARLIER, HEADSON, HUGE, INPUT, JQ, OUR_VIEW, PEERS, PROGRAMS,
    RUN_LENGTHS, SIZES, SORT, TIKTOKEN,
};
use crate::operation::Operation::{self, Fit, FitStored, Inspect, Parse, Serde, SimdAndHash, View};
use crate::results::{Group, OURS, Ratio, Results, geometric_mean};
use crate::units;

const FIVE_TIMES_FASTER: f64 = 0.2;
/// What ten times the work may cost.
const LINEAR: f64 = 12.0;
/// A fixed cost of 1 ms where it was 2 to 3.
const LESS_FIXED_COST: f64 = 0.4;

const LARGE: Range<usize> = MB..usize::MAX;
/// Most of what agents see.
const USUAL: Range<usize> = MB / 50..MB / 5;

pub(crate) struct Target {
    pub(crate) what: String,
    pub(crate) most: f64,
    group: Group,
    /// Subject and yardstick.
    pairs: Vec<(String, String)>,
    over: Over,
    /// If only some files count: their bytes.
    sizes: Option<Range<usize>>,
}

/// How the ratios of many inputs become one.
#[derive(Clone, Copy)]
enum Over {
    Mean,
    Worst,
    /// The worst for this input.
    Input(&'static str),
}

pub(crate) struct Verdict<'r> {
    pub(crate) value: f64,
    pub(crate) is_met: bool,
    /// What `value` was made of, worst first. It is never empty.
    pub(crate) ratios: Vec<Ratio<'r>>,
}

pub(crate) fn all() -> Vec<Target> {
    let mut targets = Vec::from(library());
    let what = "the command, cold, store on, against `jq -c .`";
    targets.push(Target::new(what, 0.5, Group::Command, [(OURS, JQ)], Over::Mean));
    targets.push(Target::new(
        "the same with `view`",
        0.5,
        Group::Command,
        [(OUR_VIEW, JQ)],
        Over::Mean,
    ));
    targets.extend([("fit", OURS), ("view", OUR_VIEW)].map(|(name, subject)| {
        let what = format!("`jsonfit {name}` on 20 to 200 kB, against the earlier release's `fit`");
        Target::new(what, LESS_FIXED_COST, Group::Command, [(subject, EARLIER)], Over::Mean)
            .on(USUAL)
    }));
    targets.extend(PROGRAMS.map(|(name, _)| {
        let what = format!("`get --jq` on rows, against jq: {name}");
        Target::new(what, 1.0, Group::Jq, [(OURS, JQ)], Over::Input(name))
    }));
    targets.extend(PEERS.map(|peer| {
        let what = format!("Python `fit` against {peer}");
        Target::new(what, FIVE_TIMES_FASTER, Group::Python, [(OURS, peer)], Over::Mean)
    }));
    let what = "Python `fit` against headson, on the worst file";
    targets.push(Target::new(what, 1.0, Group::Python, [(OURS, HEADSON)], Over::Worst));
    let what = "`count` against tiktoken-rs";
    targets.push(Target::new(
        what,
        FIVE_TIMES_FASTER,
        Group::Count,
        [(OURS, TIKTOKEN)],
        Over::Mean,
    ));
    let what = "`count` of 2,000,000 of one character, against 200,000";
    targets.push(Target::new(what, LINEAR, Group::Runs, steps(&RUN_LENGTHS), Over::Worst));
    targets.extend(HUGE.map(|(bytes, _)| {
        let size = units::bytes(bytes as f64);
        let what = format!("peak memory on {size}, against twice the input plus 16 bytes a node");
        let pair = (bytes, format!("{ALLOWANCE} {bytes}"));
        Target::new(what, 1.0, Group::Memory, [pair], Over::Worst)
    }));
    targets.extend(Shape::ALL.map(|shape| {
        let what = format!("ten times the input: {}", shape.name());
        Target::new(what, LINEAR, Group::Growth, steps(&SIZES), Over::Input(shape.name()))
    }));
    targets.extend(steps(&BUDGETS).map(|(more, fewer)| {
        let what = format!("ten times the budget: {fewer} to {more} tokens");
        Target::new(what, LINEAR, Group::Budget, [(more, fewer)], Over::Mean)
    }));
    targets.extend(other_formats());
    targets
}

fn other_formats() -> impl Iterator<Item = Target> {
    let target = |what, most, group, yardstick| {
        Target::new(what, most, group, [(OURS, yardstick)], Over::Worst)
    };
    let growth = Output::ALL.map(|output| {
        let what = format!("`view`, ten times the {}", output.name());
        Target::new(what, LINEAR, Group::Formats, steps(&SIZES), Over::Input(output.name()))
    });
    [
        target("`view` of a 100 MB log, store on, against `sort`", 1.0, Group::Log, SORT),
        target("its peak memory, against the log's size", 3.0, Group::ViewMemory, INPUT),
        target(
            "peak memory on multiplying aliases and deep XML, against 64 MB",
            1.0,
            Group::ViewMemory,
            CAP,
        ),
    ]
    .into_iter()
    .chain(growth)
}

fn library() -> [Target; 6] {
    let target = |what, most, ours: Operation, yardstick: Operation| {
        Target::new(what, most, Group::Library, [(ours.name(), yardstick.name())], Over::Mean)
    };
    let both = [Fit, View].map(|ours| (ours.name(), Serde.name()));
    [
        target("parse against serde_json", 0.3, Parse, Serde),
        target("`fit`, no store, 1 MB and more, against serde_json", 1.0, Fit, Serde).on(LARGE),
        target("the same with the SQLite store", 1.5, FitStored, Serde).on(LARGE),
        target("`view`, no store, 1 MB and more, against serde_json", 1.0, View, Serde).on(LARGE),
        Target::new("either on the worst such file", 3.0, Group::Library, both, Over::Worst)
            .on(LARGE),
        target("`inspect` against simd-json plus SHA-256", 1.0, Inspect, SimdAndHash),
    ]
}

/// Each amount with the one before it.
fn steps(amounts: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    amounts.windows(2).map(|pair| (pair[1], pair[0]))
}

impl Target {
    fn new(
        what: impl Into<String>,
        most: f64,
        group: Group,
        pairs: impl IntoIterator<Item = (impl ToString, impl ToString)>,
        over: Over,
    ) -> Self {
        let pairs = pairs.into_iter().map(|(a, b)| (a.to_string(), b.to_string())).collect();
        Target { what: what.into(), most, group, pairs, over, sizes: None }
    }

    fn on(self, sizes: Range<usize>) -> Self {
        Target { sizes: Some(sizes), ..self }
    }

    /// `None` if the run did not measure it.
    pub(crate) fn judge<'r>(&self, results: &'r Results) -> Option<Verdict<'r>> {
        let ratios = self.pairs.iter().flat_map(|(a, b)| results.ratios(self.group, a, b));
        let counts = |ratio: &Ratio<'_>| match self.over {
            Over::Mean | Over::Worst => true,
            Over::Input(name) => ratio.input == name,
        };
        let has_size = |ratio: &Ratio<'_>| {
            let bytes = results.files.get(ratio.input);
            self.sizes.as_ref().is_none_or(|sizes| bytes.is_some_and(|it| sizes.contains(it)))
        };
        let mut ratios: Vec<_> = ratios.filter(counts).filter(has_size).collect();
        ratios.sort_by(|a, b| b.value.total_cmp(&a.value));
        let value = match self.over {
            Over::Mean => geometric_mean(ratios.iter().map(|r| r.value))?,
            Over::Worst | Over::Input(_) => ratios.first()?.value,
        };
        Some(Verdict { value, is_met: value <= self.most, ratios })
    }
}

impl Verdict<'_> {
    pub(crate) fn measured(&self) -> String {
        let is_bound = self.ratios.iter().any(|ratio| ratio.is_bound);
        format!("{}{}", if is_bound { "under " } else { "" }, units::times(self.value))
    }

    /// The input with the highest ratio, if there is a choice.
    pub(crate) fn worst(&self) -> Option<String> {
        let Ratio { input, value, .. } = self.ratios[0];
        let has_others = self.ratios.iter().any(|ratio| ratio.input != input);
        has_others.then(|| format!("{} on {input}", units::times(value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge<'r>(what: &str, results: &'r Results) -> Option<Verdict<'r>> {
        all().iter().find(|target| target.what.contains(what)).unwrap().judge(results)
    }

    #[test]
    fn a_mean_is_geometric_and_leaves_out_inputs_without_a_yardstick() {
        let rows =
            [(OURS, "a", 1.0), (JQ, "a", 8.0), (OURS, "b", 9.0), (JQ, "b", 2.0), (OURS, "c", 99.0)];
        let results = Results::example(Group::Command, &rows);
        let verdict = judge("jq", &results).unwrap();
        assert_eq!((verdict.measured().as_str(), verdict.is_met), ("0.75×", false));
        assert_eq!(verdict.worst().unwrap(), "4.5× on b");
        assert!(judge("tiktoken", &results).is_none());
    }

    #[test]
    fn fit_is_judged_on_large_files_only() {
        let (fit, serde) = (Fit.name(), Serde.name());
        let rows = [(fit, "a", 9.0), (serde, "a", 1.0), (fit, "b", 1.0), (serde, "b", 2.0)];
        let mut results = Results::example(Group::Library, &rows);
        assert!(judge("no store", &results).is_none());
        results.files.insert("b".into(), MB);
        let verdict = judge("no store", &results).unwrap();
        assert_eq!((verdict.measured().as_str(), verdict.is_met), ("0.5×", true));
    }

    #[test]
    fn the_earlier_release_is_compared_on_usual_files_only() {
        let rows = [(OURS, "a", 9.0), (EARLIER, "a", 1.0), (OURS, "b", 1.0), (EARLIER, "b", 4.0)];
        let mut results = Results::example(Group::Command, &rows);
        results.files.extend([("a".into(), MB), ("b".into(), MB / 10)]);
        assert_eq!(judge("earlier", &results).unwrap().measured(), "0.25×");
    }

    #[test]
    fn growth_is_judged_by_its_worst_step() {
        let [small, middle, large] = SIZES.map(|size| size.to_string());
        let rows = [(&*small, "rows", 1.0), (&middle, "rows", 2.0), (&large, "rows", 26.0)];
        let results = Results::example(Group::Growth, &rows);
        let verdict = judge("input: rows", &results).unwrap();
        assert_eq!((verdict.value, verdict.is_met), (13.0, false));
        assert!(judge("input: deep", &results).is_none());
    }

    #[test]
    fn a_stopped_peer_makes_the_ratio_a_bound() {
        let mut results =
            Results::example(Group::Python, &[(OURS, "a", 0.1), ("headson", "a", 2.0)]);
        results.figures[1].stopped = true;
        assert_eq!(judge("headson", &results).unwrap().measured(), "under 0.05×");
    }
}
