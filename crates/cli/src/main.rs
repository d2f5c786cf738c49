//! The `jsonfit` command.

fn main() -> std::process::ExitCode {
    jsonfit_cli::run(std::env::args_os()).into()
}
