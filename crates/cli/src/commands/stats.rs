//! `jsonfit stats`.

use jsonfit_hosts::{Places, Usage};

use crate::failure::{Exit, Outcome};
use crate::output::{print, print_json};

const EXAMPLES: &str = "\
Examples:
  jsonfit stats
  jsonfit stats --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Stats {
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub(crate) fn run(self) -> Outcome {
        let usage = Usage::read(&Places::find())?;
        if self.json { print_json(&usage) } else { print(usage.to_string()) }?;
        Ok(Exit::Done)
    }
}
