//! Takes the figures. Each module has the groups that share a way of measuring.

mod command;
mod count;
mod formats;
mod growth;
mod jq;
mod library;
mod memory;
mod python;
mod stages;
mod worker;

use std::cell::OnceCell;
use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

pub use self::stages::criterion;
pub(crate) use self::{
    command::{EARLIER, JQ, OUR_VIEW},
    count::{RUN_LENGTHS, TIKTOKEN},
    formats::{CAP, INPUT, SORT},
    growth::{BUDGETS, SIZES},
    jq::PROGRAMS,
    memory::{ALLOWANCE, HUGE},
    python::{HEADSON, PEERS, TOOLS as PYTHON_TOOLS},
};
use crate::Args;
use crate::race::race;
use crate::results::{Figure, Group, Results};
use crate::sample::{self, Folder, Sample};

/// This package's folder.
const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// What the groups share.
struct Session<'a> {
    args: &'a Args,
    out: &'a Path,
    /// Beside the results, since a store in a temporary folder that is in memory would sync for free.
    scratch: &'a Path,
    samples: Vec<Sample>,
    python: OnceCell<worker::Python>,
}

/// Measures the groups that `args` asks for. One that fails does not stop the others.
pub(crate) fn all(args: &Args, out: &Path) -> Result<Results> {
    let scratch = tempfile::tempdir_in(out)?;
    let Folder { samples, skipped } = samples(args.folder.clone(), scratch.path(), args.quick)?;
    let files = samples.iter().map(|sample| (sample.name.clone(), sample.text.len())).collect();
    let mut results =
        Results { machine: machine(), quick: args.quick, files, skipped, ..Results::default() };
    let session = Session { args, out, scratch: scratch.path(), samples, python: OnceCell::new() };

    for group in Group::value_variants() {
        if args.only.is_empty() || args.only.contains(group) {
            let start = Instant::now();
            match session.measure(*group) {
                Ok(figures) => results.figures.extend(figures),
                Err(error) => results.failures.push(format!("{group} failed: {error:#}")),
            }
            eprintln!("{group}: {:.0?}", start.elapsed());
        }
    }
    Ok(results)
}

impl Session<'_> {
    fn measure(&self, group: Group) -> Result<Vec<Figure>> {
        match group {
            Group::Criterion => stages::measure(self),
            Group::Library => library::measure(self),
            Group::Command => command::measure(self),
            Group::Jq => jq::measure(self),
            Group::Python => python::measure(self),
            Group::Count => count::files(self),
            Group::Runs => count::runs(self),
            Group::Memory => memory::huge(self),
            Group::PeerMemory => memory::peers(self),
            Group::Growth => growth::sizes(self),
            Group::Budget => growth::budgets(self),
            Group::Log => formats::against_sort(self),
            Group::ViewMemory => formats::peaks(self),
            Group::Formats => formats::sizes(self),
        }
    }

    /// Races runners on one input. Each comes with its subject.
    fn race<S: ToString, R>(
        &self,
        (group, input): (Group, &str),
        runners: &[(S, R)],
        mut run: impl FnMut(&R) -> Result<Duration>,
    ) -> Result<Vec<Figure>> {
        let (rounds, laps) = match group {
            // Their yardsticks are slow, and the margins wide.
            Group::Jq | Group::Python | Group::Count | Group::Log => (3, 1),
            _ => (5, 2),
        };
        let rounds = if self.args.quick { 2 } else { rounds };
        let best = race(runners, (rounds, laps), |(subject, runner)| {
            run(runner).with_context(|| format!("{} on {input}", subject.to_string()))
        })?;
        let figures = runners.iter().zip(best).map(|((subject, _), best)| {
            Figure::new(group, subject.to_string(), input, best.as_secs_f64())
        });
        Ok(figures.collect())
    }
}

fn samples(folder: Option<PathBuf>, scratch: &Path, quick: bool) -> Result<Folder> {
    let folder = folder.map_or_else(|| sample::generate_folder(scratch), Ok)?;
    let Folder { samples, skipped } = sample::read_folder(&folder)?;
    Ok(Folder {
        samples: samples.into_iter().step_by(if quick { 5 } else { 1 }).collect(),
        skipped,
    })
}

/// The folder of this program, where cargo also puts the `jsonfit` command.
pub(crate) fn programs() -> Result<PathBuf> {
    Ok(env::current_exe()?.parent().context("this program is in no folder")?.into())
}

/// Runs a command that must succeed. Its output goes to standard error, to keep the table apart.
fn run_aside(command: &mut Command) -> Result<()> {
    finish(command.stdout(io::stderr()))
}

fn finish(command: &mut Command) -> Result<()> {
    let status = command.stdin(Stdio::null()).status();
    let program = command.get_program();
    let status = status.with_context(|| format!("cannot start {program:?}"))?;
    ensure!(status.success(), "{program:?} failed ({status})");
    Ok(())
}

fn machine() -> String {
    let about = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = about.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let model = model.map_or(consts::ARCH, |(_, name)| name);
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!("{model}, {cores} cores, {}", consts::OS)
}
