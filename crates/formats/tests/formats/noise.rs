//! JSON as tools print it.

use jsonfit_formats::{Format, Note, find_json};

use crate::converted;

#[test]
fn json_is_found_and_the_text_around_it_is_kept() {
    let table: [(&str, &str, &[&str]); 12] = [
        ("Warning: old\n{\"a\":1}\n", r#"{"a":1}"#, &["Warning: old\n"]),
        ("{\"a\":1}\nDone in 3s\n", r#"{"a":1}"#, &["Done in 3s\n"]),
        ("\x1b[1m{\x1b[34m\"a\"\x1b[0m: 1}\x1b[0m\n", r#"{"a":1}"#, &[]),
        ("Here:\n```json\n{\"a\":1}\n```\n", r#"{"a":1}"#, &["Here:\n"]),
        ("data: {\"a\":1}\n\ndata: {\"a\":2}\n", r#"[{"a":1},{"a":2}]"#, &["data: "]),
        (
            "web-1 | {\"a\":1}\ndb-1  | {\"a\":2}\n",
            r#"[{"a":1,"_prefix":"web-1 |"},{"a":2,"_prefix":"db-1  |"}]"#,
            &[],
        ),
        ("10:00:01 {\n10:00:02   \"a\": 1\n10:00:02 }\n", r#"{"a":1}"#, &["10:00:01 "]),
        ("{\"a\":1}\npanic: oh\n{\"a\":2}\n", r#"[{"a":1},{"a":2}]"#, &["panic: oh\n"]),
        (r#""{\"a\":[1]}""#, r#"{"a":[1]}"#, &[]),
        ("{'a': None, 'b': (True, 'it\\'s')}\n", r#"{"a":null,"b":[true,"it's"]}"#, &[]),
        ("{'at': Decimal('1.5')}", r#"{"at":"Decimal('1.5')"}"#, &[]),
        (r#"{"rows":[{"a":1},{"a":2,"b":12"#, r#"{"rows":[{"a":1},{"a":2}]}"#, &[r#","b":12"#]),
    ];
    for (text, json, others) in table {
        let read = converted(text, Format::Auto);
        let around = read.before.iter().chain(&read.after).map(|range| &text[range.clone()]);
        assert_eq!(read.document.root().minified(), json);
        assert_eq!(Vec::from_iter(around), others, "{text:?}");
    }
    assert_eq!(converted(r#"{"a":1,"b":"x"#, Format::Auto).notes, [Note::CutOff]);
}

#[test]
fn json_is_found_in_place_wherever_it_stands() {
    let table: [(&str, &[&str]); _] = [
        (" {\"a\":1}\n", &["{\"a\":1}"]),
        ("Found 2:\n[1,\n 2]\nDone.", &["[1,\n 2]"]),
        ("```json\n{\"a\":\"}```\\\"\"}\n```", &["{\"a\":\"}```\\\"\"}"]),
        ("rows\n{\"a\":1}\n{\"a\":2}\nend [3]", &["{\"a\":1}\n{\"a\":2}", "[3]"]),
        ("[INFO] ก {\"a\":-Infinity}", &["{\"a\":-Infinity}"]),
        ("{ // why }\n \"a\": /* ] */ 1, }", &["{ // why }\n \"a\": /* ] */ 1, }"]),
        ("[\"unclosed\n[1]", &["[1]"]),
        ("[1] [ก [2]", &["[1]", "[2]"]),
        ("{\"cut\":[{\"a\":1},{\"a\"", &[]),
        ("[\"\\", &[]),
        ("fn main() { run() }", &[]),
        // A comment ends at a lone carriage return, as it does for the parser.
        ("a {\"a\":1 // one\r, \"b\":2} z", &["{\"a\":1 // one\r, \"b\":2}"]),
        ("a {\"a\":1 // one\rtwo\n} z", &[]),
    ];
    for (text, expected) in table {
        let found = Vec::from_iter(find_json(text).into_iter().map(|it| &text[it.range]));
        assert_eq!(found, expected, "in {text:?}");
    }
}

#[test]
fn json_in_code_is_marked() {
    let table = [
        ("x = {\"a\":1}", true),
        ("f(1, {\"a\":1})", true),
        ("+{\"a\":1}\n", true),
        ("@@ -1 +1 @@\n {\"a\":1}\n", true),
        ("cat <<END\n{\"a\":1}\nEND\n", true),
        ("It gave {\"a\":1}, which is wrong.", false),
    ];
    for (text, expected) in table {
        assert_eq!(find_json(text)[0].is_in_code, expected, "{text:?}");
    }
}
