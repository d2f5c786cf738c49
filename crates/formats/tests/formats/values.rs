//! The JSON of each format.

use jsonfit_formats::{Format, Note, decode, is_binary, read};

use crate::{converted, json};

#[test]
fn yaml() {
    let table = [
        ("a: 1\nb: [x, 2.50, ~, true]\n", r#"{"a":1,"b":["x",2.50,null,true]}"#),
        ("on: no\nmode: 0644\nv: '1'\n", r#"{"on":"no","mode":"0644","v":"1"}"#),
        ("---\na: 1\n---\n---\nb: 2\n...\n", r#"[{"a":1},{"b":2}]"#),
        ("a: |\n  x\n  y\nb: >-\n  x\n  y\n", r#"{"a":"x\ny\n","b":"x y"}"#),
        ("a: &x {p: 1}\nb: *x\n", r#"{"a":{"p":1},"b":{"p":1}}"#),
        ("a: &x {p: 1, q: 1}\nb:\n  <<: *x\n  q: 2\n", r#"{"a":{"p":1,"q":1},"b":{"p":1,"q":2}}"#),
        ("a: !Ref b\nc: !!str 1\n", r#"{"a":{"!Ref":"b"},"c":"1"}"#),
        ("\u{FEFF}é: \"\\u00e9\\n\"\r\n1: x\r\n", r#"{"é":"é\n","1":"x"}"#),
    ];
    for (text, expected) in table {
        assert_eq!(json(text, Format::Yaml), expected);
    }
}

#[test]
fn tables() {
    let table = [
        ("a,b\n1,x\n2,y\n", r#"[{"a":1,"b":"x"},{"a":2,"b":"y"}]"#),
        ("a;b\r\n1,5;x\r\n", r#"[{"a":"1,5","b":"x"}]"#),
        ("a\tb\n\"5\t6\"\t7\n", r#"[{"a":"5\t6","b":7}]"#),
        ("id,n\n007,1\n123,\n", r#"[{"id":"007","n":1},{"id":"123","n":null}]"#),
        ("a,b\n\"x,\"\"y\"\"\nz\",2\n", r#"[{"a":"x,\"y\"\nz","b":2}]"#),
        ("a,a,\n1,2,3,4\n", r#"[{"a":1,"a_2":2,"_3":3,"_4":4}]"#),
        ("Sales in May\n\na,b\n1,2\n\n3,4\n", r#"[{"a":1,"b":2},{"a":3,"b":4}]"#),
        ("a,b\n", "[]"),
    ];
    for (text, expected) in table {
        assert_eq!(json(text, Format::Csv), expected);
    }
    assert_eq!(json("a,x\tb\n1,2\t3\n", Format::Tsv), r#"[{"a,x":"1,2","b":3}]"#);
    assert_eq!(converted("Sales in May\n\na,b\n1,2\n3,4\n", Format::Csv).before, Some(0..13));
}

#[test]
fn xml() {
    let table = [
        (
            r#"<suite name="a"><case ms="3">slow</case><log>ok</log></suite>"#,
            r#"{"suite":{"name":"a","case":[{"ms":3,"text":"slow"}],"log":"ok"}}"#,
        ),
        ("<a><b>1</b><c/><b>2</b></a>", r#"{"a":{"b":[1,2],"c":""}}"#),
        ("<modules><module>x</module></modules>", r#"{"modules":{"module":["x"]}}"#),
        (r#"<a id="1"><id>x</id></a>"#, r#"{"a":{"@id":1,"id":"x"}}"#),
        ("<a>x &lt; &#233;<![CDATA[ <y> ]]>z</a>", r#"{"a":"x < é <y> z"}"#),
        (r#"<?xml version="1.0"?><!-- c --><n:a n:b="007"/>"#, r#"{"n:a":{"n:b":"007"}}"#),
        (
            "<plist><dict><key>a</key><array><true/><real>1.5</real></array><key>b</key><string>2</string></dict></plist>",
            r#"{"a":[true,1.5],"b":"2"}"#,
        ),
        ("<a>1</a><a>2</a>", r#"[{"a":1},{"a":2}]"#),
        (r#"<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>"#, r#"{"a":"&e;"}"#),
    ];
    for (text, expected) in table {
        assert_eq!(json(text, Format::Xml), expected);
    }
}

#[test]
fn an_error_has_its_cause_and_place_and_nothing_from_the_text() {
    let table = [
        ("<a>\n<swordfish></a>", Format::Xml, "does not match its start tag at line 2"),
        ("<a><swordfish>", Format::Xml, "it is cut off at line 1"),
        ("a,b\n\"swordfish,1\n2,3\n", Format::Csv, "a quote is never closed at line 2, column 1"),
        ("a: 1\nb: *swordfish\n", Format::Yaml, "at line 2"),
        ("a: [swordfish\nb: 1\n", Format::Yaml, "cannot be read as YAML"),
        ("# swordfish\n", Format::Yaml, "it is empty"),
    ];
    for (text, format, expected) in table {
        let message = read(text.into(), format).unwrap_err().to_string();
        assert!(message.contains(expected) && !message.contains("swordfish"), "{message}");
    }
}

#[test]
fn a_key_that_occurs_twice_is_noted() {
    let yaml = converted("db:\n  port: 1\n  port: 2\n", Format::Yaml);
    let note = Note::of_duplicates(&yaml.document).unwrap().to_string();
    assert_eq!(note, "the key $.db.port occurs twice; the last value counts");
}

#[test]
fn bytes() {
    assert_eq!(decode(b"caf\xe9"[..].into()), ("caf\u{FFFD}".into(), true));
    assert_eq!(decode(b"\xff\xfea\0"[..].into()), ("a".into(), false));
    assert!(is_binary("\u{FFFD}PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"));
    assert!(!is_binary("./a.txt\0./b.txt\0./c.txt\0./d.txt\0"));
    assert!(!is_binary("\x1b[1ma\x1b[0m\x08\x08\x08\x08\r\n"));
}
