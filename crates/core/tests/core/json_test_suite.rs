//! JSONTestSuite: `y_` files are JSON, `n_` files are not, and `i_` files may be either.

use std::fs;
use std::path::Path;

use jsonfit_core::{ErrorKind, Reader};

use crate::{lenient, python, skip};

#[test]
fn strict_reading_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/jsontestsuite");
    let Ok(files) = fs::read_dir(folder) else { return skip("shared/jsontestsuite") };
    let mut duplicates = 0;
    for file in files.map(Result::unwrap) {
        let (name, bytes) =
            (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap());
        match (&name[..2], Reader::new().read(&bytes)) {
            ("y_", Err(error)) => {
                assert!(matches!(error.kind(), ErrorKind::DuplicateKey { .. }), "{name}: {error}");
                duplicates += 1;
            }
            ("n_", Ok(_)) => panic!("{name} was accepted"),
            _ => {}
        }
        for reader in [python(), lenient()] {
            if let Ok(document) = reader.read(&bytes) {
                let minified = document.root().minified();
                assert_eq!(crate::read(python(), document.root().pretty()), minified, "{name}");
            }
        }
    }
    assert_eq!(duplicates, 2);
}
