//! Prints the recipe that is inferred for a file, and what it finds there.

use jsonfit_recipe::Recipe;
use jsonfit_recipe::core::{Dialect, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("usage: infer FILE")?)?;
    let document = Reader::new().dialect(Dialect::Lenient).read(&bytes)?;
    let recipe = Recipe::infer(document.root());
    print!("{recipe}\n{}", recipe.check(document.root()));
    Ok(())
}
