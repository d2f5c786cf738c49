use jsonfit_core::{Document, Lineage, Path, Reader};

use crate::{lenient, python};

#[test]
fn numbers_read_as_the_nearest_double() {
    for text in
        ["0", "-0", "-12", "999999999999999", "9007199254740993", "1.5e3", "1e999", "-Infinity"]
    {
        let found = lenient().read(text.as_bytes()).unwrap().root().as_f64().unwrap();
        assert_eq!(found.to_bits(), text.parse::<f64>().unwrap().to_bits(), "{text}");
    }
}

#[test]
fn members_are_found_by_their_decoded_name() {
    let document = python().read(br#"{"a":1,"\u0061":2,"q\"\n":3,"in":{"b":4}}"#).unwrap();
    let get = |name| document.root().get(name).map(|node| node.spelling());
    assert_eq!([get("a"), get("q\"\n"), get("b"), get("z")], [Some("2"), Some("3"), None, None]);
    assert_eq!(
        (document.root().children().count(), document.root().children_as_spelled().count()),
        (3, 4)
    );
}

#[test]
fn key_spans_pass_over_comments() {
    let document = lenient()
        .read(
            br#"{/*"x"*/"a":"v", // "y"
        "\u0062":{"c":0}}"#,
        )
        .unwrap();
    let keys: Vec<_> = document.root().key_spans().map(|(span, _)| document.text(span)).collect();
    assert_eq!(keys, [r#""a""#, r#""\u0062""#]);
}

#[test]
fn a_node_is_found_by_offset_and_has_a_path() {
    let text = r#"{"a":[0,{"b c":[7]}]}"#;
    let document = Document::parse(text).unwrap();
    let seven = document.node_at(text.find('7').unwrap());
    assert_eq!(Lineage::of(&document).path(seven).as_str(), "$.a[1]['b c'][0]");
}

#[test]
fn names_in_paths_are_quoted_where_they_must_be() {
    for (name, expected) in
        [("é_1", "$.é_1"), ("", "$['']"), ("1a", "$['1a']"), ("\\\"'\n", r#"$['\\"\'\n']"#)]
    {
        assert_eq!(Path::root().name(name).as_str(), expected);
    }
}

#[test]
fn a_value_in_memory_can_be_read() {
    let value = serde_json::json!({"a": [1, "é", null]});
    let document = Reader::new().read_value(&value).unwrap();
    assert_eq!(document.deserialize::<serde_json::Value>().unwrap(), value);
}
