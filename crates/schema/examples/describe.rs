//! Prints the type of the JSON on standard input: whole, in 200 bytes, and as JSON Schema.

use jsonfit_schema::core::Document;
use jsonfit_schema::{Profile, infer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let document = Document::parse(&text)?;
    let schema = infer(&Profile::of(document.root()));
    println!("{}", schema.notation());
    println!("{}", schema.folded(200, &str::len));
    println!("{}", schema.json_schema());
    Ok(())
}
