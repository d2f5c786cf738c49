//! Writes the tables that the library includes, so that nothing is loaded at run time.

mod classes;
#[path = "../src/layout.rs"]
mod layout;
mod vocabulary;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/layout.rs");
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let tables = [
        ("o200k", vocabulary::files(&tiktoken_rs::o200k_base()?)),
        ("cl100k", vocabulary::files(&tiktoken_rs::cl100k_base()?)),
        ("classes", classes::files()),
    ];
    for (table, files) in tables {
        for (extension, bytes) in files {
            fs::write(folder.join(table).with_extension(extension), bytes)?;
        }
    }
    Ok(())
}
