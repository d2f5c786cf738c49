use jsonfit_core::{Dialect, Reader, Remedy};

use crate::{lenient, python, read};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn files_as_people_have_them_read_alike() {
    let plain = r#"[{"a":"é😀"},{"a":[1]}]"#;
    for variant in [
        format!("\u{FEFF}{plain}").into_bytes(),
        utf16(plain, u16::to_le_bytes),
        utf16(plain, u16::to_be_bytes),
        "// top\r\n[/*1*/{\"a\"/*2*/:/*3*/\"é😀\"/*4*/}, // x\n{\"a\":[1]}] // end".into(),
        r#"[{"a":"é😀",},{"a":[1 , /**/ ]},]"#.into(),
        "{\"a\":\"é😀\"}\r\n\r\n{\"a\":[1]}\r\n".into(),
        r#"{"a":"é😀"}{"a":[1]}"#.into(),
    ] {
        assert_eq!(read(lenient(), &variant), plain);
        assert_eq!(lenient().read_owned(variant.clone()).unwrap().root().minified(), plain);
        for reader in [Reader::new(), python()] {
            let remedy = reader.read(&variant).unwrap_err().remedy();
            assert_eq!(remedy, Some(Remedy::Dialect(Dialect::Lenient)));
        }
    }
}

#[test]
fn the_source_keeps_its_layout() {
    let text = "{ // note\r\n  \"a\": 1, /* b */\r\n}\r\n";
    let bytes = utf16(text, u16::to_le_bytes);
    let document = lenient().read(&bytes).unwrap();
    assert_eq!(document.source(), text);
    let comments: Vec<_> = document.comments().iter().map(|&span| document.text(span)).collect();
    assert_eq!(comments, ["// note", "/* b */"]);
}

#[test]
fn scalars_make_a_sequence_only_when_apart() {
    assert_eq!(read(lenient(), "1 2\n\"a\"\"b\"null NaN"), r#"[1,2,"a","b",null,NaN]"#);
    assert!(!lenient().read(b"[1]\n").unwrap().is_sequence());
    for text in ["1-2", "truefalse", "[,]", "[1,,]", "{,}", "1,", "# note\n1"] {
        assert!(lenient().read(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn hazards_are_kept_as_written() {
    let everywhere = r#"[1e999,123456789012345678901234567890,"\ud800"]"#;
    for reader in [Reader::new(), python(), lenient()] {
        assert_eq!(read(reader, everywhere), everywhere);
    }
    for reader in [python(), lenient()] {
        assert_eq!(read(reader, "[NaN,Infinity,-Infinity]"), "[NaN,Infinity,-Infinity]");
    }
}

#[test]
fn of_duplicate_keys_the_last_counts() {
    let text = r#"{"a":{"x":1},"b":2,"\u0061":3}"#;
    assert_eq!(
        lenient().read(text.as_bytes()).unwrap_err().remedy(),
        Some(Remedy::AllowDuplicates)
    );
    for reader in [python(), lenient().allow_duplicates(true), Reader::new().allow_duplicates(true)]
    {
        assert_eq!(read(reader, text), r#"{"b":2,"a":3}"#);
    }
}

#[test]
fn keys_are_duplicates_only_if_equal_and_in_one_object() {
    for (text, is_duplicate) in [
        (r#"{"a":{"a":0},"b":{"a":0}}"#, false),
        (r#"{"a":{"a":0},"a":0}"#, true),
        (r#"{"\ud800":0,"\ud801":0,"\ufffd":0}"#, false),
        (r#"{"\ud800":0,"\uD800":0}"#, true),
        (r#"{"😀":0,"\ud83d\ude00":0}"#, true),
        (r#"{"/":0,"\/":0}"#, true),
        (r#"{"\n":0,"\u000a":0}"#, true),
        (r#"{"":0,"":0}"#, true),
    ] {
        assert_eq!(Reader::new().read(text.as_bytes()).is_err(), is_duplicate, "{text}");
    }
}

#[test]
fn names_parse_and_print() {
    for name in ["strict", "python", "lenient"] {
        assert_eq!(name.parse::<Dialect>().unwrap().to_string(), name);
    }
    let error = "json5".parse::<Dialect>().unwrap_err();
    assert_eq!(error.to_string(), "unknown dialect; use strict, python or lenient");
}
