//! `jsonfit run`.

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};

use clap::Args;
use jsonfit::{Fitted, Format, Part, Status};

use crate::child::{self, Ended, MOST_BYTES};
use crate::config;
use crate::failure::{Exit, Failure, Outcome};
use crate::flags::ViewFlags;
use crate::output::{note, print};

const EXAMPLES: &str = "\
Examples:
  jsonfit run -- cargo test
  jsonfit run -t 1000 --about 'which pod restarts?' -- kubectl get pods -A -o json
  jsonfit run -- sh -c 'make 2>&1'

The exit code is the command's: 128 plus the signal's number if one ended it,
127 if it was not found, and 126 if it could not be started.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    /// The program and its arguments, which no shell reads
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    flags: ViewFlags,
}

impl Run {
    pub(crate) fn run(self) -> Outcome {
        // Wrong flags are refused before the command has had any effect.
        let fitter = config::fitter(self.flags.options())?.with_default_budget();
        let redactor = config::fitter(self.flags.secrets().input(Format::Text))?;
        let ended = child::run(&self.command)
            .map_err(|cause| Failure::Start { program: self.command[0].clone().into(), cause })?;
        // The command cannot be run again, so no fault in the view may lose its output or status.
        let view = panic::catch_unwind(AssertUnwindSafe(|| fitter.view_parts(parts(&ended))));
        let view =
            view.ok().and_then(|view| view.map_err(|cause| Failure::from(cause).explain()).ok());
        let view = view.map_or_else(|| redactor.view_parts(parts(&ended)), Ok);
        if let Err(failure) = view.map_err(Failure::from).and_then(|view| show(&view)) {
            failure.explain();
        }
        if [&ended.output, &ended.errors].iter().any(|stream| stream.len() == MOST_BYTES) {
            note(format_args!("only the first {} MiB of each stream were kept", MOST_BYTES >> 20));
        }
        Ok(Exit::Command(ended.code))
    }
}

fn parts(ended: &Ended) -> impl Iterator<Item = Part<'_>> {
    let streams = [("stdout", &ended.output), ("stderr", &ended.errors)];
    streams
        .into_iter()
        .filter(|(_, bytes)| !bytes.is_empty())
        .map(|(name, bytes)| Part::new(name, &bytes[..]))
}

fn show(view: &Fitted) -> Result<(), Failure> {
    print(&view.text)?;
    view.misses.iter().for_each(note);
    if !matches!(view.status, Status::Done) {
        note(&view.status);
    }
    Ok(())
}
