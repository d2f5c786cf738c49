//! Prints the tokens on standard input, in each encoding.

use std::io;

use jsonfit_tokens::{Encoding, Tokenizer};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    for encoding in [Encoding::O200k, Encoding::Cl100k] {
        println!("{encoding}: {}", encoding.count(&text));
    }
    Ok(())
}
