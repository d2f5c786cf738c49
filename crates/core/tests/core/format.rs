use jsonfit_core::{Document, push_quoted};
use proptest::prelude::*;
use serde_json::Value;

use crate::texts::{seeded, valid};
use crate::{lenient, read};

#[test]
fn pretty_has_one_child_a_line() {
    let document = Document::parse(r#"{"z":[1.50,{},[ ]],"a":{"b":null}}"#).unwrap();
    let expected = r#"{
  "z": [
    1.50,
    {},
    []
  ],
  "a": {
    "b": null
  }
}"#;
    assert_eq!(document.root().pretty(), expected);
    assert_eq!(document.root().get("a").unwrap().minified(), r#"{"b":null}"#);
}

#[test]
fn numbers_keep_their_spelling_and_strings_their_value() {
    assert_eq!(read(lenient(), "[ -0, 1.0E+02, 1e-999 ]"), "[-0,1.0E+02,1e-999]");
    assert_eq!(
        read(lenient(), r#""\u0041\/\u000A\u001F\ud83d\ude00\u0022""#),
        r#""A/\n\u001f😀\"""#
    );
    assert_eq!(read(lenient(), r#""\uDC00\uD800\u0041\uD800""#), r#""\udc00\ud800A\ud800""#);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn formatting_loses_nothing_and_is_idempotent(text in valid()) {
        let document = Document::parse(&text).unwrap();
        let (minified, pretty) = (document.root().minified(), document.root().pretty());
        for formatted in [&minified, &pretty] {
            prop_assert_eq!(formatted.parse::<Value>().unwrap(), text.parse::<Value>().unwrap());
            let again = Document::parse(formatted).unwrap();
            prop_assert_eq!((&again.root().minified(), &again.root().pretty()), (&minified, &pretty));
        }
    }

    #[test]
    fn quoting_is_that_of_serde_json(characters: Vec<char>) {
        let (text, mut quoted) = (String::from_iter(characters), String::new());
        push_quoted(&mut quoted, &text);
        prop_assert_eq!(quoted, Value::from(text).to_string());
    }
}
