//! What a dialect reads, it reads again when written out, and the wider dialects read it alike.
#![no_main]

use jsonfit_core::{Dialect, Document, Reader};
use jsonfit_fuzz::Source;

libfuzzer_sys::fuzz_target!(|source: Source| {
    let lenient = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true);
    let python = Reader::new().dialect(Dialect::Python);
    let readings = [Reader::new(), python, lenient].map(|reader| {
        let document = reader.read(&source.bytes).ok()?;
        let value = document.root().minified();
        assert_eq!(minified(reader, value.as_bytes()), value);
        assert_eq!(minified(reader, document.root().pretty().as_bytes()), value);
        Some(value)
    });
    for [narrow, wide] in readings.array_windows() {
        assert!(narrow.is_none() || narrow == wide);
    }
    if let Ok(document) = lenient.read(&source.bytes) {
        let value = document.root().minified();
        assert_eq!(minified(python, value.as_bytes()), value);
        assert_eq!(minified(lenient, &utf16(document.source())), value);
        spans_hold_their_nodes(&document, lenient);
    }
});

fn minified(reader: Reader, bytes: &[u8]) -> String {
    reader.read(bytes).unwrap().root().minified()
}

fn utf16(text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.trim_start_matches('\u{feff}').encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

fn spans_hold_their_nodes(document: &Document<'_>, reader: Reader) {
    for node in document.root().subtree().skip(1).take(40) {
        assert_eq!(minified(reader, node.spelling().as_bytes()), node.minified());
        if let Some((held, text)) = node.held().zip(node.as_str()) {
            let is_exact = !node.has_lone_surrogate();
            assert!(!is_exact || held.minified() == minified(reader, text.as_bytes()));
        }
    }
}
