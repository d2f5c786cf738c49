//! Copies JSON from standard input without its secrets, and lists where they were.

use std::io::{Read, stdin};

use jsonfit_redact::Redactor;
use jsonfit_redact::core::{Dialect, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    stdin().read_to_end(&mut bytes)?;
    let document = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).read(&bytes)?;
    let redacted = Redactor::default().redact(document)?;
    print!("{}", redacted.document().source());
    for redaction in redacted.redactions() {
        eprintln!("{} {}", redaction.rule, redaction.path);
    }
    Ok(())
}
