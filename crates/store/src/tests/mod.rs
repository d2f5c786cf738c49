//! The tests live inside the crate so that they can age and damage rows in any backend.

mod contract;
mod default;
mod file;
#[cfg(feature = "postgres")]
mod postgres;
#[cfg(unix)]
mod processes;

use crate::{Blob, Ref, Store};

/// Bytes that compression cannot shrink, the same for the same seed.
fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn put(store: &dyn Store, content: &[u8]) -> Ref {
    let blob = Blob::new(content);
    let reference = blob.reference();
    store.put(&[blob]).unwrap();
    reference
}

fn ref_of(content: &[u8]) -> Ref {
    Blob::new(content).reference()
}

/// Asserts that a result is an error of the given shape, and shows it if not.
macro_rules! assert_fails {
    ($result:expr, $pattern:pat) => {{
        let result = $result.map(drop);
        assert!(matches!(result, Err($pattern)), "{result:?}");
    }};
}
use assert_fails;
