//! Input that would take too much time or memory is refused, or is plain text.

use jsonfit_formats::{ErrorKind, Format, Reading, find_json, read};

#[track_caller]
fn refused(text: &str, format: Format) -> ErrorKind {
    assert!(matches!(read(text.into(), Format::Auto), Ok(Reading::Text(_))));
    read(text.into(), format).unwrap_err().kind().clone()
}

#[test]
fn aliases_that_multiply() {
    let level = |n| format!("a{}: &a{0}\n{}", n + 1, format!("  - *a{n}\n").repeat(9));
    let text = "a0: &a0 x\n".to_owned() + &String::from_iter((0..30).map(level));
    assert!(matches!(refused(&text, Format::Yaml), ErrorKind::TooLarge(_)));
}

#[test]
fn merges_that_multiply() {
    let level = |n| format!("a{}: &a{0}\n  l:\n    <<: *a{n}\n  r:\n    <<: *a{n}\n", n + 1);
    let text = "a0: &a0\n  x: 1\n".to_owned() + &String::from_iter((0..60).map(level));
    assert!(matches!(refused(&text, Format::Yaml), ErrorKind::TooLarge(_)));
}

#[test]
fn a_long_header_over_many_rows() {
    let text = format!("a,{}\n{}", "b".repeat(20_000), "1,2\n".repeat(5000));
    assert!(matches!(refused(&text, Format::Csv), ErrorKind::TooLarge(_)));
}

#[test]
fn depth() {
    let xml = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
    assert_eq!(refused(&xml, Format::Xml), ErrorKind::TooDeep(256));
    assert_eq!(refused(&("- ".repeat(100_000) + "x"), Format::Yaml), ErrorKind::TooDeep(256));
}

#[test]
fn the_search_for_json_never_goes_back() {
    for opening in ["[", "[\"", "[/* ", "[//", "{x", "\"[", "{'a':(", "[1]", "{'a':<"] {
        let text = opening.repeat(200_000) + "\"}{";
        assert!(find_json(&text).len() <= 1, "{opening}");
        assert_eq!(read(text.as_str().into(), Format::Auto).unwrap().text(), text);
    }
}
