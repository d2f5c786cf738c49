//! Scores one document: runs the command, checks each output, and looks in it for the labels.

use std::{ffi::OsStr, fmt};

use anyhow::{Result, ensure};
use jsonfit_core::{Dialect, Document, Node, Reader};
use jsonfit_tokens::{Encoding, Tokenizer};
use jsonfit_truth::{Shown, check_condensate, check_lines, check_view};
use serde::{Deserialize, Serialize};

use crate::{
    jsonfit::{Form, Jsonfit},
    screen::Screen,
    set::{Labelled, Needle},
};

const LOOKUP_BUDGET: usize = 2000;
const STEADY_BUDGETS: std::ops::RangeInclusive<usize> = 300..=4000;
const STEADY_STEP: usize = 100;

const JSON: [&str; 2] = ["json", "jsonl"];
/// Files that are shown as numbered lines. The rest are converted, and their views go unchecked.
const PLAIN_TEXT: [&str; 3] = ["log", "txt", "diff"];

#[derive(Clone, Copy)]
pub(crate) enum Plan<'a> {
    Budgets(&'a [usize]),
    Steady,
}

/// What a score is of, and at which budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Column {
    Needles(usize),
    Lookups(usize),
    Screens(usize),
    /// Needles that no larger budget loses.
    Steady,
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Column::Needles(budget) => format!("needles {budget}"),
            Column::Lookups(budget) => format!("lookups {budget}"),
            Column::Screens(budget) => format!("screens {budget}"),
            Column::Steady => "steady needles".to_owned(),
        })
    }
}

/// One document's part in one column.
#[derive(Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) document: String,
    pub(crate) column: Column,
    pub(crate) earned: f64,
    /// Its needles, or 1 for its screen.
    pub(crate) cases: usize,
    /// What it lacks, in words.
    pub(crate) missed: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) scores: Vec<Score>,
    /// The runs that failed, overran their budget or said something untrue.
    pub(crate) broken: Vec<String>,
}

impl Outcome {
    pub(crate) fn add(&mut self, other: Outcome) {
        self.scores.extend(other.scores);
        self.broken.extend(other.broken);
    }
}

/// What one run gives its reader. A broken one gives nothing.
#[derive(Default)]
struct Output {
    /// Without the title or hint: a needle that stands only in a suggested command is not kept.
    text: String,
    shown: Shown,
}

struct Scorer<'a> {
    jsonfit: &'a Jsonfit<'a>,
    labelled: &'a Labelled,
    redacted: &'a str,
    /// `None` if the document is not JSON.
    root: Option<Node<'a>>,
    outcome: Outcome,
}

pub(crate) fn document(jsonfit: &Jsonfit, labelled: &Labelled, plan: Plan) -> Result<Outcome> {
    let is_json = has_extension(labelled, &JSON);
    let redacted = match jsonfit.redact(&labelled.file, is_json) {
        Ok(redacted) => redacted,
        Err(refusal) => {
            let broken = vec![format!("{} is refused, and not scored: {refusal}", labelled.name)];
            return Ok(Outcome { scores: Vec::new(), broken });
        }
    };
    let reader = Reader::new().dialect(Dialect::Lenient);
    let parsed = is_json.then(|| reader.read(redacted.as_bytes())).transpose()?;
    let root = parsed.as_ref().map(Document::root);
    let mut scorer =
        Scorer { jsonfit, labelled, redacted: &redacted, root, outcome: Outcome::default() };
    let (lookups, needles): (Vec<_>, Vec<_>) =
        labelled.needles.iter().partition(|needle| needle.question().is_some());
    match plan {
        Plan::Budgets(budgets) => {
            scorer.by_budget(&needles, budgets)?;
            scorer.lookups(&lookups);
        }
        Plan::Steady if needles.is_empty() => {}
        Plan::Steady => scorer.steadiness(&needles),
    }
    Ok(scorer.outcome)
}

impl Scorer<'_> {
    fn by_budget(&mut self, needles: &[&Needle], budgets: &[usize]) -> Result<()> {
        let label = self.labelled.screen.as_ref().zip(self.root);
        let screen = label.map(|(label, root)| Screen::new(label, root)).transpose()?;
        for &budget in budgets {
            let output = self.run(budget, None);
            let missed = needles.iter().filter(|needle| !output.keeps(needle));
            self.count(Column::Needles(budget), needles, missed.map(|n| named(n)).collect());
            if let Some(screen) = &screen {
                let shares = screen.shares(&output.shown);
                let missed = (shares.total() < 1.0).then(|| shares.to_string());
                self.record(Column::Screens(budget), shares.total(), 1, Vec::from_iter(missed));
            }
        }
        Ok(())
    }

    fn lookups(&mut self, lookups: &[&Needle]) {
        let missed = lookups.iter().filter(|n| !self.run(LOOKUP_BUDGET, n.question()).keeps(n));
        let missed = missed.map(|needle| named(needle)).collect();
        self.count(Column::Lookups(LOOKUP_BUDGET), lookups, missed);
    }

    fn steadiness(&mut self, needles: &[&Needle]) {
        let budgets = STEADY_BUDGETS.step_by(STEADY_STEP);
        let outputs: Vec<_> = budgets.map(|budget| (budget, self.run(budget, None))).collect();
        let vanishing = |needle: &&Needle| {
            let mut rest = outputs.iter();
            let (there, _) = rest.find(|(_, output)| output.keeps(needle))?;
            let (gone, _) = rest.find(|(_, output)| !output.keeps(needle))?;
            Some(format!("{} is there at {there} and gone at {gone}", named(needle)))
        };
        self.count(Column::Steady, needles, needles.iter().filter_map(vanishing).collect());
    }

    fn count(&mut self, column: Column, needles: &[&Needle], missed: Vec<String>) {
        if !needles.is_empty() {
            self.record(column, (needles.len() - missed.len()) as f64, needles.len(), missed);
        }
    }

    fn record(&mut self, column: Column, earned: f64, cases: usize, missed: Vec<String>) {
        let document = self.labelled.name.clone();
        self.outcome.scores.push(Score { document, column, earned, cases, missed });
    }

    fn run(&mut self, budget: usize, question: Option<&str>) -> Output {
        self.checked_run(budget, question).unwrap_or_else(|fault| {
            let about = question.map(|text| format!(" about {text:?}")).unwrap_or_default();
            self.outcome.broken.push(format!("{} at {budget}{about}: {fault}", self.labelled.name));
            Output::default()
        })
    }

    fn checked_run(&self, budget: usize, question: Option<&str>) -> Result<Output> {
        let form = self.root.map_or(Form::View, |_| self.jsonfit.form);
        let text = self.jsonfit.show(form, &self.labelled.file, budget, question)?;
        let tokens = Encoding::O200k.count(&text).0;
        ensure!(tokens <= budget, "{tokens} tokens");
        let shown = match (self.root, form) {
            (Some(root), Form::Fit) => check_condensate(&text, root)?,
            (Some(root), Form::View) => check_view(&text, root)?,
            (None, _) => {
                let has_json = text.lines().any(|l| l.starts_with("## ") || l.starts_with("==> "));
                if has_extension(self.labelled, &PLAIN_TEXT) && !has_json {
                    check_lines(&text, self.redacted)?;
                }
                Shown::default()
            }
        };
        Ok(Output { text: without_advice(text)?, shown })
    }
}

impl Output {
    fn keeps(&self, needle: &Needle) -> bool {
        self.text.contains(&needle.evidence)
    }
}

/// An output without its titles or its hint.
fn without_advice(text: String) -> Result<String> {
    if !text.starts_with("{\"$fit\":") {
        return Ok(text.split_inclusive('\n').filter(|l| !l.starts_with("# jsonfit ")).collect());
    }
    let envelope = Document::parse(&text)?;
    Ok(envelope.root().get("hint").map_or(text.clone(), |h| text.replacen(h.spelling(), "", 1)))
}

fn named(needle: &Needle) -> String {
    format!("{} `{}`", needle.question().unwrap_or(&needle.kind), needle.evidence)
}

fn has_extension(labelled: &Labelled, extensions: &[&str]) -> bool {
    labelled.file.extension().and_then(OsStr::to_str).is_some_and(|own| extensions.contains(&own))
}
