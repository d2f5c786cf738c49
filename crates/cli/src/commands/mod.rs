//! One module for each command.

mod completions;
mod count;
mod doctor;
mod fit;
mod get;
mod hook;
mod init;
mod inspect;
mod man;
mod mcp;
mod probe;
mod recipe;
mod redact;
mod restore;
mod run;
mod schema;
mod stats;
mod store;
mod view;

use std::ffi::OsString;
use std::path::Path;

use clap::{Parser, Subcommand};

use crate::failure::Outcome;
use crate::output::note;

const AFTER_HELP: &str = "\
Examples:
  kubectl get pods -A -o json | jsonfit view -t 1000
  jsonfit run -- make test
  kubectl get pods -A -o json | jsonfit -t 2000
  jsonfit pods.json --about 'why does checkout restart?'
  jsonfit get 3f9a0c2e71d4b8a5 '$.items[212].status'
  jsonfit get pods.json --count-by status.phase

Exit codes:
  0  done
  1  input refused, ref unknown or expired, or claim falsified
  2  wrong usage
  3  the budget cannot be met; the smallest output is printed
  4  the store failed; nothing is cut";

/// Fit any JSON into a token budget, for a language model to read
#[derive(Parser)]
#[command(name = "jsonfit", bin_name = "jsonfit", version, after_help = AFTER_HELP)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    fit: fit::Fit,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Show any input as plain lines, within a budget
    View(view::View),
    /// Run a command, and show its output within a budget
    Run(run::Run),
    /// Fit a document into a budget (the default command)
    Fit(fit::Fit),
    /// Select, find, sort, count or run jq in a stored document or a file
    Get(get::Get),
    /// Print the whole source of a ref or an output
    Restore(restore::Restore),
    /// Check a document and measure it
    Inspect(inspect::Inspect),
    /// Print the whole schema
    Schema(schema::Schema),
    /// List, check and infer recipes, which say what to show of a document
    Recipe(recipe::Recipe),
    /// Replace secrets, and keep every other byte
    Redact(redact::Redact),
    /// Count a file's tokens
    Count(count::Count),
    /// Test a claim about a program that reads JSON on standard input
    Probe(probe::Probe),
    /// Look after the store
    Store(store::Store),
    /// Be an MCP server, or a proxy that fits another server's results
    Mcp(mcp::Mcp),
    /// Set up a coding agent, so that its tools' results are fitted
    Init(init::Init),
    /// Answer a coding agent's event; init sets this up
    Hook(hook::Hook),
    /// Check the path, the store, the config and each agent
    Doctor(doctor::Doctor),
    /// Show what the hooks have saved, by day and by tool
    Stats(stats::Stats),
    /// Print a shell's completion script
    Completions(completions::Completions),
    /// Print the manual page
    Man(man::Man),
}

/// The commands of the first release. Any other word has always named a file.
#[rustfmt::skip]
const FIRST_COMMANDS: &[&str] = &[
    "fit", "get", "restore", "inspect", "schema", "redact", "count", "probe", "store", "mcp",
    "completions", "man", "help",
];

impl Cli {
    /// Parses the arguments. A later command with no operand gives way to a file of its name.
    pub(crate) fn read(arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        if let [program, word, flags @ ..] = &arguments[..]
            && let Some(name) = word.to_str()
            && Command::has_subcommand(name)
            && !FIRST_COMMANDS.contains(&name)
            && Path::new(name).is_file()
            && let Ok(fit) =
                Cli::try_parse_from([program, &"fit".into(), word].into_iter().chain(flags))
        {
            note(format_args!("fitting the file named {name}; for the command, give an operand"));
            return Ok(fit);
        }
        Cli::try_parse_from(arguments)
    }

    pub(crate) fn run(self) -> Outcome {
        match self.command.unwrap_or(Command::Fit(self.fit)) {
            Command::View(command) => command.run(),
            Command::Run(command) => command.run(),
            Command::Fit(command) => command.run(),
            Command::Get(command) => command.run(),
            Command::Restore(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Schema(command) => command.run(),
            Command::Recipe(command) => command.run(),
            Command::Redact(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Probe(command) => command.run(),
            Command::Store(command) => command.run(),
            Command::Mcp(command) => command.run(),
            Command::Init(command) => command.run(),
            Command::Hook(command) => command.run(),
            Command::Doctor(command) => command.run(),
            Command::Stats(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use jsonfit::{GetOptions, Options};

    use super::Cli;

    #[test]
    fn the_flags_of_get_are_the_options_of_the_library() {
        let mut cli = Cli::command();
        cli.build();
        let get = cli.find_subcommand("get").unwrap();
        let longs = get.get_arguments().filter_map(|flag| flag.get_long());
        let mut flags: Vec<_> = longs.map(|long| long.replace('-', "_")).collect();
        flags.sort();
        let mut names = [Options::NAMES, GetOptions::NAMES, &["help"]].concat();
        names.sort();
        names.dedup();
        names.retain(|&name| name != "path");
        assert_eq!(flags, names);
    }
}
