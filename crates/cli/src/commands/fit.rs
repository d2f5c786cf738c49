//! `jsonfit fit`, and what it shares with `get` and `view`: a report, an output and its status.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use jsonfit::{Error, Fitted, Fitter, Input, Options, Status};

use crate::config;
use crate::failure::{Exit, Failure, Outcome};
use crate::flags::FitFlags;
use crate::operand::Operand;
use crate::output::{json_line, note, print};

const EXAMPLES: &str = "\
Examples:
  jsonfit fit pods.json -t 2000 --about 'why does checkout restart?'
  jsonfit fit pods.json --fields metadata.name,status.phase
  jsonfit fit page.json --keep '$.next_cursor' --report report.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Fit {
    /// The document [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    fitting: Fitting,
}

impl Fit {
    pub(crate) fn run(self) -> Outcome {
        self.fitting.run(Operand::new(self.file.as_deref()), |fitter, input| fitter.fit(input))
    }
}

#[derive(Args)]
pub(super) struct Fitting {
    #[command(flatten)]
    pub(super) flags: FitFlags,
    #[command(flatten)]
    reporting: Reporting,
}

impl Fitting {
    pub(super) fn run(
        &self,
        operand: Operand<'_>,
        work: impl FnOnce(&Fitter, Input<'_>) -> Result<Fitted, Error>,
    ) -> Outcome {
        self.reporting.run(self.flags.options(), &[operand], |fitter| {
            operand.with_input(fitter, |input| work(fitter, input)).map_err(Failure::or_view)
        })
    }
}

#[derive(Args)]
pub(super) struct Reporting {
    /// Write sizes, cuts and redactions to this file, as JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    report: Option<PathBuf>,
}

impl Reporting {
    /// Prints what `work` makes of `operands`, and writes its report.
    pub(super) fn run(
        &self,
        options: Options,
        operands: &[Operand<'_>],
        work: impl FnOnce(&Fitter) -> Result<Fitted, Failure>,
    ) -> Outcome {
        if self.report.as_ref().is_some_and(|report| operands.iter().any(|it| it.is_file(report))) {
            return Err(Failure::ReportOverInput);
        }
        let fitter = config::fitter(options.report(self.report.is_some()))?;
        let fitted = work(&fitter.with_default_budget().with_jq_worker(crate::jq_worker()))?;
        // The output goes first: it may be the only copy of what came down a pipe.
        print(&fitted.text)?;
        let exit = conclude(&fitted);
        if let (Some(path), Some(report)) = (&self.report, &fitted.report) {
            let written = json_line(report).and_then(|line| fs::write(path, line));
            written.map_err(|cause| Failure::Report { path: path.clone(), cause })?;
        }
        Ok(exit)
    }
}

fn conclude(fitted: &Fitted) -> Exit {
    fitted.notes.iter().for_each(note);
    fitted.misses.iter().for_each(note);
    if let Some(source) = fitted.source {
        note(format_args!("the document with all its fields has the ref {source}"));
    }
    let exit = match fitted.status {
        Status::Done => return Exit::Done,
        Status::OverBudget(_) => Exit::OverBudget,
        Status::StoreFailed(_) => Exit::StoreFailed,
        _ => return Exit::Refused,
    };
    note(&fitted.status);
    exit
}
