use jsonfit_core::tool::{self, ToolError};
use jsonfit_core::{HazardKind, inspect};
use serde_json::{json, to_string, to_value};

use crate::{lenient, python};

#[test]
fn an_inspection_serializes_in_order() {
    assert_eq!(
        to_string(&inspect(b"{}").unwrap()).unwrap(),
        r#"{"kind":"object","bytes":2,"nodes":1,"depth":1,"width":0,"#.to_owned()
            + r#""sha256":"44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"}"#
    );
}

#[test]
fn kinds_and_measures() {
    for (text, kind, nodes, depth, width) in [
        ("null", "null", 1, 0, 0),
        ("false", "boolean", 1, 0, 0),
        ("1e999", "number", 1, 0, 0),
        (r#""[[1]]""#, "string", 1, 0, 0),
        ("[[[]]]", "array", 3, 3, 1),
        (r#"{"a":0,"b":0}"#, "object", 3, 1, 2),
        ("{}\n[1]\n2", "array", 5, 2, 3),
    ] {
        let found = lenient().inspect(text.as_bytes()).unwrap();
        assert_eq!(to_value(found.kind).unwrap(), kind);
        assert_eq!((found.nodes, found.depth, found.width), (nodes, depth, width), "{text}");
    }
}

#[test]
fn bytes_are_counted_and_hashed_as_given() {
    let marked = lenient().inspect("\u{FEFF}{}".as_bytes()).unwrap();
    assert_eq!(marked.bytes, 5);
    assert_ne!(marked.sha256, inspect(b"{}").unwrap().sha256);
}

#[test]
fn hazards_have_paths() {
    let text = r#"{"fine":[9007199254740992,-9007199254740992,1e308,1e20,"\ud83d\ude00","[1e999]"],
        "n":[-1e999,9007199254740993,-123456789012345678901234567890,NaN],
        "it's":"\udc00","\ud800":0,"twice":Infinity,"twice":0}"#;
    let hazards = python().read(text.as_bytes()).unwrap().hazards();
    let found: Vec<_> = hazards.iter().map(|hazard| (hazard.path.as_str(), hazard.kind)).collect();
    let expected = [
        ("$.n[0]", HazardKind::Overflow),
        ("$.n[1]", HazardKind::UnsafeInteger),
        ("$.n[2]", HazardKind::UnsafeInteger),
        ("$.n[3]", HazardKind::NonFinite),
        (r"$['it\'s']", HazardKind::LoneSurrogate),
        ("$['\u{FFFD}']", HazardKind::LoneSurrogate),
        ("$.twice", HazardKind::NonFinite),
    ];
    assert_eq!(found, expected);
    assert_eq!(to_value(&hazards[1]).unwrap(), json!({"path": "$.n[1]", "kind": "unsafe_integer"}));
}

#[test]
fn the_tool_takes_exactly_what_its_schema_says() {
    let schema = tool::definition().input_schema;
    assert_eq!(
        (&schema["required"], &schema["additionalProperties"]),
        (&json!(["document"]), &json!(false))
    );
    assert_eq!(tool::execute(&json!({"document": "[1]"})), Ok(inspect(b"[1]").unwrap()));
    for arguments in
        [json!("[]"), json!({}), json!({"document": []}), json!({"document": "1", "more": 1})]
    {
        assert_eq!(tool::execute(&arguments), Err(ToolError::Arguments));
    }
    let refused = tool::execute(&json!({"document": "["})).unwrap_err();
    assert_eq!(refused.to_string(), "the input is cut off at line 1, column 2");
}

#[test]
fn the_manifest_is_true() {
    let manifest = tool::manifest();
    assert!(manifest.read_only && manifest.capabilities.is_empty());
    assert_eq!(manifest.name, tool::definition().name);
    let nested = |depth| json!({"document": "[".repeat(depth) + &"]".repeat(depth)});
    assert!(tool::execute(&nested(manifest.max_depth)).is_ok());
    assert!(tool::execute(&nested(manifest.max_depth + 1)).is_err());
}
