//! The command inside another program, with a budget of that program's choosing.
//!
//! `echo '[1, 2]' | cargo run -p jsonfit-cli --example embed`

fn main() -> std::process::ExitCode {
    jsonfit_cli::run(["jsonfit", "fit", "--tokens", "500"]).into()
}
