//! The JSON Schema is tight.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::schema_of;

#[test]
fn named_types_are_definitions() {
    let tree = json!({"id": 1, "parts": [{"id": 2, "parts": []}]});
    assert_snapshot!(schema_of(tree).json_schema(), @r##"{"$schema":"https://json-schema.org/draft/2020-12/schema","$ref":"#/$defs/Part","$defs":{"Part":{"type":"object","properties":{"id":{"type":"integer"},"parts":{"type":"array","items":{"$ref":"#/$defs/Part"}}},"required":["id","parts"],"additionalProperties":false}}}"##);
}

#[test]
fn any_wrong_type_or_missing_key_fails() {
    let source = json!({
        "rows": [[1, "2024-01-31"], [2, "2024-02-01"]],
        "byId": {"17": {"link": "https://example.com", "state": "up", "none": []}},
        "events": [{"type": "move", "x": 1, "y": 2}, {"type": "key", "name": "a"}],
    });
    let schema: Value = serde_json::from_str(&schema_of(&source).json_schema()).unwrap();
    assert!(jsonschema::draft202012::meta::is_valid(&schema));
    let validator = jsonschema::draft202012::new(&schema).unwrap();
    assert!(validator.is_valid(&source));
    for (pointer, wrong) in [
        ("/rows/0/0", json!(1.5)),
        ("/rows/0/1", json!("soon")),
        ("/rows/0", json!([1])),
        ("/rows/0", json!([1, "2024-01-31", 2])),
        ("/byId/17/link", json!("nowhere")),
        ("/byId/17/state", json!("sideways")),
        ("/byId/17/none", json!([1])),
        ("/byId/17", json!({"state": "up", "none": []})),
        ("/events/0/type", json!("key")),
        ("/events/1", json!({"type": "key", "name": "a", "extra": 1})),
    ] {
        let mut changed = source.clone();
        *changed.pointer_mut(pointer).unwrap() = wrong;
        assert!(!validator.is_valid(&changed), "{changed}");
    }
}
