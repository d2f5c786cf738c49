//! Measures jsonfit against its targets and its peers. `docs/performance.md` has the method.
//!
//! `measure` turns samples into `Results`, a flat list of figures. Everything that is printed or
//! drawn is worked out from that list, so a saved run can be shown again or compared.

mod args;
mod baseline;
mod dashboard;
mod generate;
mod measure;
mod operation;
mod race;
mod report;
mod results;
mod sample;
mod scores;
mod targets;
mod units;

use std::fs;

use anyhow::{Result, ensure};

pub use crate::{args::Args, measure::criterion};
use crate::{report::Report, results::read_json, scores::Scores};

/// Measures, writes every output, and prints the table of targets. A missed target is not an error.
pub fn run(args: &Args) -> Result<()> {
    let out = measure::programs()?.with_file_name("bench");
    fs::create_dir_all(&out)?;

    // These are read first, so that a wrong path does not waste a run.
    let saved = out.join("baseline.json");
    let baseline = args.baseline.as_deref().or(saved.exists().then_some(&saved));
    let baseline = baseline.map(read_json).transpose()?;
    let evidence = args.scores.as_deref().map(Scores::of_scorer).into_iter();
    let scores = evidence.chain(args.eval.iter().map(|file| Scores::of_eval(file)));
    let scores = scores.collect::<Result<_>>()?;

    let results = match &args.show {
        Some(path) => read_json(path)?,
        None => measure::all(args, &out)?,
    };
    let report = Report { results, baseline, scores };
    report.write(&out)?;
    if args.save_baseline {
        fs::copy(out.join("results.json"), saved)?;
    }
    print!("{}", report.markdown());
    eprintln!("The dashboard is {}", out.join("index.html").display());
    ensure!(report.results.failures.is_empty(), "{}", report.results.failures.join("\n"));
    Ok(())
}
