//! The strict parser accepts what serde_json and simd-json accept, and finds the same values.
#![no_main]

use jsonfit_core::{Document, HazardKind, Kind, Node, Reader};
use jsonfit_fuzz::Source;
use serde_json::Value;

/// serde_json refuses documents from this depth on.
const SERDE_DEPTH: usize = 128;

libfuzzer_sys::fuzz_target!(|source: Source| {
    let ours = Reader::new().allow_duplicates(true).read(&source.bytes);
    match (ours, serde_json::from_slice::<Value>(&source.bytes)) {
        (Ok(document), Ok(theirs)) => {
            assert_eq!(value(document.root()), theirs);
            agrees_with_simd_json(&document);
        }
        (Ok(document), Err(error)) => assert!(is_beyond_serde(&document), "{error}"),
        (Err(error), Ok(_)) => panic!("only jsonfit refuses it: {error}"),
        (Err(error), Err(_)) => {
            assert!(error.position().is_none_or(|place| place.offset <= source.bytes.len()));
        }
    }
});

/// Built from the tape alone.
fn value(node: Node<'_>) -> Value {
    let member = |child: Node<'_>| (child.key().unwrap().name().into_owned(), value(child));
    match node.kind() {
        Kind::Null => Value::Null,
        Kind::Boolean => node.as_bool().into(),
        Kind::Number => node.spelling().parse().unwrap(),
        Kind::String => node.as_str().into(),
        Kind::Array => node.children().map(value).collect(),
        Kind::Object => node.children().map(member).collect(),
    }
}

fn is_beyond_serde(document: &Document<'_>) -> bool {
    document.depth() >= SERDE_DEPTH
        || document.hazards().iter().any(|hazard| hazard.kind != HazardKind::UnsafeInteger)
}

fn agrees_with_simd_json(document: &Document<'_>) {
    if document.hazards().is_empty() {
        let mut bytes = document.source().as_bytes().to_vec();
        let theirs: Value = simd_json::serde::from_slice(&mut bytes).expect("it has no hazard");
        assert!(is_same(document.root(), &theirs), "simd-json reads {theirs}");
        assert_eq!(document.deserialize::<Value>().unwrap(), theirs);
    }
}

/// Numbers are compared as doubles, since the two libraries differ on what is an integer.
fn is_same(node: Node<'_>, theirs: &Value) -> bool {
    match theirs {
        Value::Number(number) => node.as_f64() == number.as_f64(),
        Value::Array(items) => {
            node.children().count() == items.len()
                && node.children().zip(items).all(|(item, theirs)| is_same(item, theirs))
        }
        Value::Object(members) => {
            node.children().count() == members.len()
                && members.iter().all(|(key, theirs)| {
                    node.get(key).is_some_and(|member| is_same(member, theirs))
                })
        }
        _ => value(node) == *theirs,
    }
}
