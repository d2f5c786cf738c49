//! `jsonfit probe`.

use std::ffi::OsString;
use std::time::Duration;

use jsonfit_probe::{Bounds, Claim, Dialect, Program};

use crate::failure::{Exit, Outcome};
use crate::flags::Given;
use crate::output::{note, print};
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  jsonfit probe --claim round-trip -- python3 -m json.tool
  jsonfit probe --claim accepts --bounds 'depth<=100' --rejects-outside -- ./validate";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Probe {
    /// accepts, round-trip or idempotent
    #[arg(long)]
    claim: Claim,
    /// Make only documents within bounds such as 'depth<=100'
    #[arg(long)]
    bounds: Option<Bounds>,
    /// strict, python or lenient [default: python]
    #[arg(long, value_name = "NAME")]
    dialect: Option<Dialect>,
    /// Also require the program to refuse the document one past each bound
    #[arg(long, requires = "bounds")]
    rejects_outside: bool,
    /// The time for each document, in seconds or with a unit
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time)]
    timeout: Duration,
    /// The seed of the random documents [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many random documents to try [default: 100]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// The program and its arguments
    #[arg(value_name = "CMD", last = true, required = true)]
    command: Vec<OsString>,
}

impl Probe {
    pub(crate) fn run(self) -> Outcome {
        let probe = jsonfit_probe::Probe::new()
            .given(self.bounds, jsonfit_probe::Probe::bounds)
            .given(self.dialect, jsonfit_probe::Probe::dialect)
            .given(self.seed, jsonfit_probe::Probe::seed)
            .given(self.cases, jsonfit_probe::Probe::cases)
            .rejects_outside(self.rejects_outside);
        let mut words = self.command.into_iter();
        let program =
            Program::new(words.next().unwrap_or_default()).args(words).time_limit(self.timeout);
        let verdict = progress::during(|| probe.run(self.claim, &program))?;
        print(format!("{verdict}\n"))?;
        let Some(counterexample) = verdict.counterexample() else { return Ok(Exit::Done) };
        note(&counterexample.failure);
        Ok(Exit::Refused)
    }
}

fn parse_time(text: &str) -> Result<Duration, humantime::DurationError> {
    let unit = if text.ends_with(|c: char| c.is_ascii_digit()) { "s" } else { "" };
    humantime::parse_duration(&[text, unit].concat())
}
