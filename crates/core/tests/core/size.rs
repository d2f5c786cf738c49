//! Deep and wide input. A quadratic step would not finish, and a recursive one would overflow.

use std::thread;

use jsonfit_core::{Document, ErrorKind, Reader};

use crate::{python, read, within};

fn on_stack(bytes: usize, work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
}

#[test]
fn any_depth_that_is_allowed_is_handled() {
    on_stack(128 << 10, || {
        let text = r#"[{"a":"#.repeat(50_000) + "1e999" + &"}]".repeat(50_000);
        let document = within("depth<=100000").read(text.as_bytes()).unwrap();
        assert_eq!(document.depth(), 100_000);
        assert_eq!(document.root().minified(), text);
        assert_eq!(document.hazards()[0].path.as_str(), format!("${}", "[0].a".repeat(50_000)));
        assert!(document.deserialize::<serde_json::Value>().is_err());
    });
}

#[test]
fn deserializing_the_deepest_default_document_does_not_overflow() {
    on_stack(2 << 20, || {
        let text = r#"{"a":"#.repeat(1024) + "1" + &"}".repeat(1024);
        let value: serde_json::Value = Document::parse(&text).unwrap().deserialize().unwrap();
        assert_eq!(value.pointer(&"/a".repeat(1024)), Some(&1.into()));
    });
}

#[test]
fn endless_brackets_are_refused_at_the_limit() {
    let message = read(Reader::new(), vec![b'['; 10 << 20]);
    assert_eq!(message, "the input exceeds depth<=1024 at line 1, column 1025");
}

#[test]
fn a_duplicate_is_found_in_a_huge_object() {
    let members: String = (0..200_000).map(|key| format!("\"{key}\":0,")).collect();
    let error = Reader::new().read(format!("{{{members}\"0\":0}}").as_bytes()).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::DuplicateKey { first, .. } if first.column == 2));
}

#[test]
fn one_key_may_stand_any_number_of_times() {
    assert_eq!(read(python(), format!("{{{}\"a\":1}}", "\"a\":0,".repeat(200_000))), r#"{"a":1}"#);
}
