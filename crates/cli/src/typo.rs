//! A mistyped command, which would otherwise be taken for a file to fit.

use std::ffi::OsStr;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Subcommand};

use crate::commands::{Cli, Command};

/// The error for a first argument that names no command and no file, but is one slip of the
/// finger away from a command. clap's own measure does not find `get` in `gte`.
pub(crate) fn mistyped_command(word: &OsStr) -> Option<clap::Error> {
    let word =
        word.to_str().filter(|word| !word.starts_with('-') && !Command::has_subcommand(word))?;
    if Path::new(word).exists() {
        return None;
    }
    let mut cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let (slips, meant) = names.map(|name| (strsim::osa_distance(word, name), name)).min()?;
    let message = format!("there is no command or file '{word}'; did you mean '{meant}'?");
    (slips == 1).then(|| cli.error(ErrorKind::InvalidSubcommand, message))
}
