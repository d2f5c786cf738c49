//! `jsonfit man`.

use std::path::PathBuf;
use std::{fs, io};

use clap::CommandFactory;

use super::Cli;
use crate::failure::{Exit, Outcome};
use crate::output::written;

const EXAMPLES: &str = "\
Examples:
  jsonfit man | man -l -
  jsonfit man --into ~/.local/share/man/man1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Man {
    /// Write a page for each command into this folder instead
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

impl Man {
    pub(crate) fn run(self) -> Outcome {
        written(match self.into {
            Some(folder) => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), folder)),
            None => clap_mangen::Man::new(Cli::command()).render(&mut io::stdout().lock()),
        })?;
        Ok(Exit::Done)
    }
}
