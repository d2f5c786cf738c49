//! Keeps a text in the store at the given path or URL (or in memory), and reads it back.

use jsonfit_store::{Blob, Error, Options};

fn main() -> Result<(), Error> {
    let options = Options::new().namespace("example");
    let store = match std::env::args_os().nth(1) {
        Some(location) => options.open(location),
        None => options.open_memory(),
    };

    let blob = Blob::new(br#"{"kept":true}"#);
    let reference = blob.reference();
    store.put(&[blob])?;

    println!("{reference}: {}", String::from_utf8_lossy(&store.get(reference)?));
    println!("{:#?}", store.stats()?);
    Ok(())
}
