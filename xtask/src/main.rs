//! The project's own automation. To add a task, give it a module and a row in [`Task`].

mod bench;
mod check;
mod fast;
#[cfg(unix)]
mod postgres;
mod run;
#[cfg(unix)]
mod verify;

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
    /// Offline: `fast`, licences, API docs, and every test with PostgreSQL up.
    #[cfg(unix)]
    Verify,
    /// Measure against the targets and the peers, and write a dashboard.
    #[command(disable_help_flag = true)]
    Bench(bench::Args),
    /// Run a command beside a throwaway PostgreSQL server, its URL in JSONFIT_TEST_POSTGRES.
    #[cfg(unix)]
    Postgres(postgres::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Fast => fast::run(),
        Task::Check => check::run(),
        #[cfg(unix)]
        Task::Verify => verify::run(),
        Task::Bench(args) => bench::run(&args),
        #[cfg(unix)]
        Task::Postgres(args) => postgres::run(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}
