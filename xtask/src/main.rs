//! The project's own automation. To add a task, give it a module and a row in [`Task`].

mod api;
mod check;
mod cleanroom;
mod fast;
mod fetch;
mod fuzz;
#[cfg(target_os = "linux")]
mod hosts;
#[cfg(unix)]
mod manual;
mod measure;
mod packages;
#[cfg(unix)]
mod postgres;
mod python;
mod run;
mod venv;
#[cfg(unix)]
mod verify;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// The project's own automation.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting and lints.
    Fast,
    /// `fast`, then the tests that need no server.
    Check,
    /// Download the crates and the Python and npm packages that `verify` needs.
    Fetch,
    /// Offline: every check but `cleanroom`, and every test with PostgreSQL up.
    #[cfg(unix)]
    Verify,
    /// Measure against the targets and the peers, and write a dashboard.
    #[command(disable_help_flag = true)]
    Bench(measure::Args),
    /// Score needles and screens on labelled documents.
    #[command(disable_help_flag = true)]
    Eval(measure::Args),
    /// Fuzz one target or all, minimise what is found, and print a summary.
    Fuzz(fuzz::Args),
    /// Run Claude Code, Codex, Gemini CLI and OpenCode against a scripted model, in isolation.
    #[cfg(target_os = "linux")]
    Hosts(hosts::Args),
    /// Install the last commit from crates, git and a wheel; use it; and remove it.
    Cleanroom,
    /// Compare each crate's public API with its snapshot.
    Api(api::Args),
    /// Check what each published crate holds and depends on.
    Packages,
    /// Run the shell examples in README.md and docs/.
    #[cfg(unix)]
    Manual,
    /// Lint all Python, then build the wheel and test it in a fresh environment.
    Python,
    /// Run a command beside a throwaway PostgreSQL server, its URL in JSONFIT_TEST_POSTGRES.
    #[cfg(unix)]
    Postgres(postgres::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Fast => fast::run(),
        Task::Check => check::run(),
        Task::Fetch => fetch::run(),
        #[cfg(unix)]
        Task::Verify => verify::run(),
        Task::Bench(args) => measure::bench(&args),
        Task::Eval(args) => measure::eval(&args),
        Task::Fuzz(args) => fuzz::run(&args),
        #[cfg(target_os = "linux")]
        Task::Hosts(args) => hosts::run(&args),
        Task::Cleanroom => cleanroom::run(),
        Task::Api(args) => api::run(&args),
        Task::Packages => packages::run(),
        #[cfg(unix)]
        Task::Manual => manual::run(),
        Task::Python => python::run(),
        #[cfg(unix)]
        Task::Postgres(args) => postgres::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}
