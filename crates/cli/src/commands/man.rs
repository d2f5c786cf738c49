//! `jsonfit man`.

use std::io;

use clap::CommandFactory;

use super::Cli;
use crate::failure::{Exit, Failure, Outcome};
use crate::output::written;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  jsonfit man | man -l -\n  jsonfit man --into ~/.local/share/man/man1"
)]
pub(crate) struct Man {
    /// Write a page for each command into this folder instead
    #[arg(long, value_name = "FOLDER")]
    into: Option<std::path::PathBuf>,
}

impl Man {
    pub(crate) fn run(self) -> Outcome {
        match self.into {
            Some(folder) => {
                clap_mangen::generate_to(Cli::command(), folder).map_err(Failure::Output)
            }
            None => written(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout().lock())),
        }?;
        Ok(Exit::Done)
    }
}
