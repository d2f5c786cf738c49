use jsonfit_core::{Document, Reader};

use crate::{lenient, read};

/// Refused in every dialect: the input, the cause, the line and the column.
const NOT_JSON: &[(&[u8], &str, usize, usize)] = &[
    (b"", "the input is empty", 1, 1),
    (b" \n", "the input is empty", 2, 1),
    (b"{\"a\":", "the input is cut off", 1, 6),
    (b"[\"ab\n", "the input is cut off", 2, 1),
    (b"[1,\n tru", "the input is cut off", 2, 5),
    (b"[-Inf", "the input is cut off", 1, 6),
    (b"[\"a\xe4\xb8", "the input is cut off", 1, 4),
    (b"\n<!DOCTYPE html><p>{}", "the input is HTML or XML, not JSON", 2, 1),
    (b"{'a': 1}", "JSON needs double quotes, but there is a single quote", 1, 2),
    (b"{\"a\": 'b'}", "JSON needs double quotes, but there is a single quote", 1, 7),
    (b"Warning: old\n{}", "there is text before the JSON", 1, 1),
    (b"HTTP/1.1 200 OK\r\n\r\n[]", "there is text before the JSON", 1, 1),
    (b"```json\n{}\n```", "a Markdown code fence is around the JSON", 1, 1),
    (b"2024-05-01 start\n{}", "there is text before the JSON", 1, 1),
    (b"[INFO] start\n{}", "there is text before the JSON", 1, 1),
    (b"[1/5] start\n{}", "there is text before the JSON", 1, 1),
    (b"[12:00:01] start\n{}", "there is text before the JSON", 1, 1),
    (b"{}\nDone", "there is text after the JSON", 2, 1),
    (b"{} n", "there is text after the JSON", 1, 4),
    (b"[]]", "there is text after the JSON", 1, 3),
    (b"[\n\"caf\xe9\"]", "invalid UTF-8", 2, 5),
    (b"[\"\xef\xbf\xbd\",\"\xff\"]", "invalid UTF-8", 1, 7),
    (b"[\x001\0]\0", "invalid UTF-8 (a NUL: binary, or UTF-16 with no byte-order mark)", 1, 2),
    (b"[01]", "a malformed number", 1, 2),
    (b"[1.]", "a malformed number", 1, 4),
    (b"[\"\\x\"]", "an invalid escape in a string", 1, 3),
    (b"[\"\\u12\"]", "an invalid escape in a string", 1, 3),
    (b"[\"a\tb\"]", "a raw line break or control character in a string", 1, 4),
    (b"[None]", "expected a value", 1, 2),
    (b"not found", "expected a value", 1, 1),
    (b"[\n  x,\n[]]", "expected a value", 2, 3),
    (b"{a:1}", "expected a key in double quotes", 1, 2),
    (b"{\"a\" 1}", "expected `:`", 1, 6),
    (b"[1 t", "expected `,` or `]`", 1, 4),
    ("{\"é😀\":1]".as_bytes(), "expected `,` or `}`", 1, 8),
];

#[test]
fn what_is_not_json_is_named_and_placed() {
    for (bytes, cause, line, column) in NOT_JSON {
        for reader in [Reader::new(), lenient()] {
            let expected = format!("{cause} at line {line}, column {column}");
            assert_eq!(read(reader, bytes), expected, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn lenient_input_can_be_faulty_too() {
    for (bytes, expected) in [
        (&b"// only"[..], "the input is empty at line 1, column 8"),
        (b"// note\n{\"a\":", "the input is cut off at line 2, column 6"),
        (b"[1] /* open", "the input is cut off at line 1, column 12"),
        (b"1\n{\"a\":1}\n{\"a\"", "the input is cut off at line 3, column 5"),
        (b"{}\nlog line\n{}", "there is text after the JSON at line 2, column 1"),
        (b"\xff\xfe[\0\0\xdc]\0", "invalid UTF-16LE at line 1, column 2"),
        (b"\xff\xfe[\0]", "the input is cut off at line 1, column 2"),
    ] {
        assert_eq!(read(lenient(), bytes), expected);
    }
}

#[test]
fn a_setting_that_would_accept_the_input_is_named() {
    for (text, cause) in [
        ("\u{FEFF}1", "a byte-order mark at line 1, column 1"),
        ("[1 // x\n]", "a comment at line 1, column 4"),
        ("[1, ]", "a trailing comma at line 1, column 3"),
        ("[-Infinity]", "a non-finite number at line 1, column 2"),
        ("{}\n{}", "a second value at line 2, column 1"),
    ] {
        assert_eq!(read(Reader::new(), text), format!("{cause}; the lenient dialect accepts this"));
    }
}

#[test]
fn a_duplicate_key_has_both_places_and_is_not_quoted() {
    assert_eq!(
        read(lenient(), "{\"x\":0, /* \"k\" */ \"k\":1,\n \"\\u006b\":2}"),
        "a duplicate key: the key at line 1, column 19 stands again at line 2, column 2; \
         if duplicates are allowed, the last counts"
    );
}

#[test]
fn deserializing_names_the_type_but_no_value() {
    #[derive(Debug, serde::Deserialize)]
    enum Colour {
        Red,
    }
    let document = Document::parse("[\n\"private\"]").unwrap();
    let item = document.root().children().next().unwrap();
    assert_eq!(
        item.deserialize::<Colour>().unwrap_err().to_string(),
        "the value does not deserialize (expected `Red`) at line 2, column 1"
    );
    let error = document.deserialize::<Vec<u8>>().unwrap_err();
    assert!(!format!("{error} {error:?} {document:?} {item:?}").contains("private"));
}

#[test]
fn deserializing_refuses_what_it_would_mangle() {
    for text in [
        "1e999",
        "NaN",
        r#""\ud800""#,
        r#""\ud800 and more text""#,
        r#""\udc00""#,
        r#""\ud800\ud800""#,
        r#""\ud800\u0000""#,
        r#"{"\ud800":0}"#,
        "123456789012345678901234567890",
    ] {
        let document = lenient().read(text.as_bytes()).unwrap();
        let result = document.deserialize::<serde_json::Value>();
        assert!(result.is_err(), "{text} became {result:?}");
    }
}
