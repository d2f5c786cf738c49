//! Prints standard input as JSON, or says that it is plain text.

use std::io::{Read, stdin};

use jsonfit_formats::{Format, Reading, decode, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    stdin().read_to_end(&mut bytes)?;
    let (text, _) = decode(bytes.into());
    match read(text, Format::Auto)? {
        Reading::Json(document) => println!("JSON: {}", document.root().minified()),
        Reading::Converted(_, it) => println!("{}: {}", it.name, it.document.root().minified()),
        Reading::Text(text) => println!("text: {} lines", text.lines().count()),
    }
    Ok(())
}
