//! A proxy with a budget of 1,000 tokens: `cargo run --example proxy -- SERVER ARGUMENTS…`.

use std::process::Command;

use jsonfit_mcp::Proxy;
use jsonfit_mcp::jsonfit::{Fitter, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = std::env::args_os().skip(1);
    let mut server = Command::new(words.next().ok_or("name the server's command")?);
    server.args(words);
    let fitter = Fitter::new(Options::new().tokens(1000))?;
    Proxy::builder(fitter).redact_stderr(true).build().run(server)?;
    Ok(())
}
