//! Redaction gives JSON of the same shape, leaves no planted secret, and is idempotent.
#![no_main]

use arbitrary::Arbitrary;
use jsonfit::redact::Redactor;
use jsonfit_core::{Dialect, Document, Reader};
use jsonfit_fuzz::{Source, Text, assert_no_secret, read};

#[derive(Arbitrary, Debug)]
enum Case {
    Document(Source),
    Text([Text; 3]),
}

libfuzzer_sys::fuzz_target!(|case: Case| match case {
    Case::Document(source) => check_document(&source),
    Case::Text(words) => check_text(&words.map(|word| word.0).concat()),
});

fn check_document(source: &Source) {
    let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
    let Ok(document) = reader.read(&source.bytes) else { return };
    let (redactor, before) = (Redactor::default(), shape(&document));
    let redacted = redactor.redact(document).unwrap();
    let once = redacted.document().source();
    assert_eq!(shape(&read(once)), before, "{once}");
    if source.is_intact {
        assert_no_secret(once);
        assert_no_secret(&format!("{redacted:?} {:?}", redacted.redactions()));
    }
    assert_eq!(redactor.redact(read(once)).unwrap().document().source(), once);
}

fn check_text(text: &str) {
    let redactor = Redactor::default();
    let once = redactor.redact_text(text);
    assert_eq!(redactor.redact_text(&once), once, "{text:?}");
}

fn shape(document: &Document<'_>) -> Vec<(bool, usize)> {
    document.root().subtree().map(|node| (node.is_container(), node.children().count())).collect()
}
