//! Fits standard input into 500 tokens. What is cut goes to the default store.

use jsonfit::{Fitter, Options};

fn main() -> Result<(), jsonfit::Error> {
    let fitter = Fitter::new(Options::new().tokens(500))?;
    let fitted = fitter.fit(fitter.load(std::io::stdin())?)?;
    print!("{}", fitted.text);
    eprintln!("{}", fitted.status);
    Ok(())
}
