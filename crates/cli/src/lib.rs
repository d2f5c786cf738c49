#![doc = include_str!("../README.md")]

mod child;
mod commands;
mod config;
mod failure;
mod flags;
mod jq_worker;
mod logging;
#[cfg(doctest)]
mod manual;
mod operand;
mod output;
mod progress;
mod typo;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use jsonfit::jq::Worker;

use crate::commands::Cli;
use crate::failure::{Exit, Failure};
pub use crate::jq_worker::{jq_worker, set_jq_worker};

/// Runs the command on this process's standard streams, and gives its exit code.
///
/// The first argument is the program's name. `--jq` needs the `jsonfit` binary on the `PATH`.
pub fn run(arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
    let mut arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    if matches!(&arguments[..], [_, only] if only == Worker::ARGUMENT) {
        return Worker::serve().map_or(Exit::Refused, |()| Exit::Done).code();
    }
    if arguments.len() <= 1 && io::stdin().is_terminal() {
        arguments = vec!["jsonfit".into(), "-h".into()];
    }
    logging::start();
    let typo = arguments.get(1).and_then(|word| typo::mistyped_command(word));
    let outcome = match typo.map_or_else(|| Cli::read(arguments), Err) {
        Ok(cli) => cli.run(),
        Err(help) if !help.use_stderr() => output::written(help.print()).map(|()| Exit::Done),
        Err(error) => Err(Failure::Usage(error)),
    };
    outcome.unwrap_or_else(|failure| failure.explain()).code()
}
