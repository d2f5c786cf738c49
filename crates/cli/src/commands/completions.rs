//! `jsonfit completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::failure::{Exit, Outcome};
use crate::output::print;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(jsonfit completions bash)")]
pub(crate) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "jsonfit", &mut script);
        print(script)?;
        Ok(Exit::Done)
    }
}
