//! Scores a `jsonfit` command on labelled documents. `docs/evaluation.md` explains the scores.

mod download;
mod interval;
mod jsonfit;
mod refit;
mod report;
mod score;
mod screen;
mod set;

use std::{
    fs,
    num::NonZero,
    path::PathBuf,
    process::ExitCode,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::{
    jsonfit::{Form, Jsonfit},
    score::{Outcome, Plan, Score},
    set::{Labelled, Set},
};

/// Scores jsonfit on labelled documents.
#[derive(Parser)]
#[command(bin_name = "cargo xtask eval")]
struct Args {
    /// Names of sets in eval/sets, or folders like those. Their documents are scored together.
    #[arg(required = true, value_name = "SET")]
    sets: Vec<PathBuf>,
    /// The command to score. The default is a release build of this checkout.
    #[arg(long, value_name = "FILE")]
    jsonfit: Option<PathBuf>,
    /// What to run on JSON. Other files always go to `view`.
    #[arg(long, value_enum, default_value = "view")]
    form: Form,
    /// More flags for each run, quoted as in a shell: --flags '--recipe none'.
    #[arg(long, allow_hyphen_values = true, default_value = "")]
    flags: String,
    /// The budgets for needles and screens.
    #[arg(long, value_delimiter = ',', default_value = "500,1000,2000,4000")]
    budgets: Vec<usize>,
    /// Instead, find the needles that are there at one budget and gone at a larger one.
    #[arg(long, conflicts_with = "budgets")]
    steady: bool,
    /// Only the documents whose name has this text.
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// List each needle that is not kept, and each screen that is not complete.
    #[arg(long)]
    missed: bool,
    /// Write each document's scores to this file.
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Compare with a file from --save, and list the documents that got worse.
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Instead, fit the weights of inferred recipes to the screens. --save writes the examples.
    #[arg(long)]
    refit: bool,
    /// Instead, download the documents that the sets lack.
    #[arg(long)]
    download: bool,
    /// The server that has each document at REPO/COMMIT/PATH.
    #[arg(long, value_name = "URL", default_value = "https://raw.githubusercontent.com")]
    from: String,
}

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("eval: {error:#}");
    ExitCode::FAILURE
}

fn run(args: &Args) -> Result<()> {
    let sets = args.sets.iter().map(|name| Set::find(name)).collect::<Result<Vec<_>>>()?;
    if args.download {
        return sets.iter().try_for_each(|set| download::complete(set, &args.from));
    }
    let mut documents = Vec::new();
    for set in &sets {
        documents.extend(set.documents(&args.only)?);
    }
    ensure!(!documents.is_empty(), "there is no document to score");
    if args.refit {
        return refit::run(&documents, args.save.as_deref());
    }
    let baseline: Option<Vec<Score>> = args.baseline.as_deref().map(set::read_json).transpose()?;

    let Outcome { scores, broken } = score_all(args, &documents)?;
    print!("{}", report::render(&scores, baseline.as_deref(), args.missed || args.steady));
    if let Some(file) = &args.save {
        fs::write(file, serde_json::to_string_pretty(&scores)?)
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    broken.iter().for_each(|fault| println!("BROKEN {fault}"));
    ensure!(broken.is_empty(), "{} runs broke a promise", broken.len());
    Ok(())
}

/// Each core takes the next document, and has a home and a store of its own.
fn score_all(args: &Args, documents: &[Labelled]) -> Result<Outcome> {
    let flags = shlex::split(&args.flags).context("--flags has an open quote")?;
    let plan = if args.steady { Plan::Steady } else { Plan::Budgets(&args.budgets) };
    let next = AtomicUsize::new(0);
    let work = || -> Result<Outcome> {
        let jsonfit = Jsonfit::new(args.jsonfit.as_deref(), args.form, &flags)?;
        let mut outcome = Outcome::default();
        while let Some(document) = documents.get(next.fetch_add(1, Ordering::Relaxed)) {
            outcome.add(score::document(&jsonfit, document, plan).context(document.name.clone())?);
        }
        Ok(outcome)
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let mut all = Outcome::default();
        for worker in workers {
            all.add(worker.join().expect("a worker panicked")?);
        }
        all.scores.sort_by(|a, b| (a.column, &a.document).cmp(&(b.column, &b.document)));
        all.broken.sort();
        Ok(all)
    })
}
