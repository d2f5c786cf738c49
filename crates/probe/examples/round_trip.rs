//! Tests whether a command keeps the value of the JSON that it reads.
//!
//! `cargo run --example round_trip -- jq -c .`

use jsonfit_probe::{Claim, Dialect, Probe, Program};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut command = std::env::args_os().skip(1);
    let program = Program::new(command.next().ok_or("give a command")?).args(command);
    let verdict = Probe::new().dialect(Dialect::Strict).run(Claim::RoundTrip, &program)?;
    println!("{verdict}");
    if let Some(counterexample) = verdict.counterexample() {
        eprintln!("{}", counterexample.failure);
    }
    Ok(())
}
