//! The `jsonfit` command.

use std::env;

fn main() -> std::process::ExitCode {
    if let Ok(this) = env::current_exe() {
        jsonfit_cli::set_jq_worker(jsonfit::jq::Worker::new(this));
    }
    jsonfit_cli::run(env::args_os()).into()
}
