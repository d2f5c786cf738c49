//! The crate, through its public interface.

mod bounds;
mod dialects;
mod differential;
mod errors;
mod format;
mod held;
mod inspect;
mod json_test_suite;
mod nodes;
mod size;
mod texts;

use jsonfit_core::{Dialect, Reader};

fn lenient() -> Reader {
    Reader::new().dialect(Dialect::Lenient)
}

fn python() -> Reader {
    Reader::new().dialect(Dialect::Python)
}

fn within(bounds: &str) -> Reader {
    lenient().bounds(bounds.parse().unwrap())
}

/// The minified document, or the error's message.
fn read(reader: Reader, bytes: impl AsRef<[u8]>) -> String {
    reader
        .read(bytes.as_ref())
        .map_or_else(|error| error.to_string(), |read| read.root().minified())
}

fn skip(missing: &str) {
    assert!(std::env::var_os("JSONFIT_NO_SKIP").is_none(), "{missing} is missing");
    eprintln!("skipped: {missing} is missing");
}
