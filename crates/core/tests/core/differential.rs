//! Other parsers accept the same texts and find the same values.

use std::io::Write;
use std::process::{Command, Stdio};

use jsonfit_core::{Document, ErrorKind, HazardKind, Kind, Node, Reader};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::texts::{damaged, seeded, valid};
use crate::{lenient, python, skip};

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

/// Whether the document has something that jsonfit keeps and serde_json refuses.
fn is_beyond_serde(document: &Document<'_>) -> bool {
    document.hazards().iter().any(|hazard| hazard.kind != HazardKind::UnsafeInteger)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn valid_text_has_the_same_value(text in valid()) {
        let document = Document::parse(&text).unwrap();
        let expected: Value = serde_json::from_str(&text).unwrap();
        prop_assert_eq!(&value(document.root()), &expected);
        prop_assert_eq!(&document.deserialize::<Value>().unwrap(), &expected);
        prop_assert_eq!(&simd_json::serde::from_slice::<Value>(&mut text.clone().into_bytes()).unwrap(), &expected);
        for node in document.root().subtree() {
            prop_assert_eq!(node.spelling().parse::<Value>().unwrap(), value(node));
        }
    }

    #[test]
    fn damaged_text_is_judged_as_serde_json_judges_it(bytes in damaged()) {
        match (Reader::new().allow_duplicates(true).read(&bytes), serde_json::from_slice::<Value>(&bytes)) {
            (Ok(document), Ok(expected)) => prop_assert_eq!(value(document.root()), expected),
            (Ok(document), Err(_)) => prop_assert!(is_beyond_serde(&document)),
            (Err(error), theirs) => prop_assert!(theirs.is_err() && error.position().is_some()),
        }
    }

    #[test]
    fn what_has_no_hazard_simd_json_accepts(bytes in damaged()) {
        if Reader::new().read(&bytes).is_ok_and(|document| document.hazards().is_empty()) {
            prop_assert!(simd_json::to_tape(&mut bytes.clone()).is_ok());
        }
    }

    #[test]
    fn lenient_reading_agrees_with_strict_and_gives_json(bytes in damaged()) {
        let minified = |reader: Reader, bytes: &[u8]| reader.read(bytes).ok().map(|read| read.root().minified());
        let (strictly, leniently) = (minified(Reader::new(), &bytes), minified(lenient(), &bytes));
        prop_assert!(strictly.is_none() || strictly == leniently);
        if let Some(text) = leniently {
            prop_assert_eq!(minified(python(), text.as_bytes()), Some(text));
        }
    }

    #[test]
    fn every_proper_prefix_is_cut_off(text in valid(), index: prop::sample::Index) {
        let whole = format!("[{text}]");
        let error = Reader::new().read(&whole.as_bytes()[..=index.index(whole.len() - 1)]).unwrap_err();
        prop_assert_eq!(error.kind(), &ErrorKind::CutOff);
    }
}

/// Each line is a text and jsonfit's minified reading of it, in hex. Prints those it disputes.
const REFEREE: &str = "
import json, sys
def read(text):
    try:
        return json.dumps(json.loads(bytes.fromhex(text).decode()), sort_keys=True)
    except ValueError:
        return None
for line in sys.stdin.read().splitlines():
    text, ours = line.split(',')
    if read(text) != read(ours) or (ours and read(ours) is None):
        print(bytes.fromhex(text))
";

#[test]
fn the_python_dialect_is_what_python_reads() {
    let mut command = Command::new("python3");
    let Ok(mut referee) =
        command.args(["-c", REFEREE]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    else {
        return skip("python3");
    };
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let (strategy, mut runner) = (damaged(), TestRunner::new(seeded(1)));
    let generated = (0..3000).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let chosen =
        ["[NaN,Infinity,-Infinity]", "-NaN", "+Infinity", "nan", r#"{"a":1,"a":2}"#, "1 2"];
    for bytes in generated.chain(chosen.map(Vec::from)) {
        let ours = python().read(&bytes).map(|read| read.root().minified()).unwrap_or_default();
        writeln!(referee.stdin.as_mut().unwrap(), "{},{}", hex(&bytes), hex(ours.as_bytes()))
            .unwrap();
    }
    let output = referee.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stdout), "");
}
