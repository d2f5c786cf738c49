//! JSON held in strings, and edits at every level of it.

use jsonfit_core::{Document, Edit, ErrorKind, Lineage, Span};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::texts::{seeded, valid};
use crate::within;

#[test]
fn only_a_whole_container_is_held() {
    for (text, held) in [
        (r#""{\"a\":NaN}""#, Some(r#"{"a":NaN}"#)),
        (r#""\n [1] \r\n""#, Some("[1]")),
        (r#""\u005b1\u005d""#, Some("[1]")),
        (r#""[INFO] done [1]""#, None),
        (r#""[1] [2]""#, None),
        (r#"" 1\u0020""#, None),
        (r#""[\"\ud800\"]""#, None),
    ] {
        let document = Document::parse(text).unwrap();
        assert_eq!(document.root().held().map(|node| node.minified()).as_deref(), held, "{text}");
    }
}

#[test]
fn held_json_past_a_limit_stays_text() {
    let is_held = |bounds| within(bounds).read(br#""[[1]]""#).unwrap().root().held().is_some();
    assert_eq!(
        ["depth<=3", "depth<=2", "nodes<=4", "nodes<=3"].map(is_held),
        [true, false, true, false]
    );
}

#[test]
fn a_held_node_knows_its_string_and_path() {
    let document = Document::parse(r#"{"body":"{\"ids\":[7]}"}"#).unwrap();
    let seven = document.nodes().last().unwrap();
    assert_eq!(seven.holder().unwrap().id(), document.root().get("body").unwrap().id());
    assert_eq!(Lineage::of(&document).path(seven).as_str(), "$.body.ids[0]");
}

#[test]
fn parts_of_a_string_map_to_their_spelling() {
    let document = Document::parse(r#""a\u00e9\n\ud83d\ude00z""#).unwrap();
    let spans = document.spans_in(document.root().span(), vec![1..3, 4..9]);
    let spelled: Vec<_> = spans.into_iter().map(|span| document.text(span)).collect();
    assert_eq!(spelled, [r"\u00e9", r"\ud83d\ude00z"]);
}

#[test]
fn edits_that_overlap_or_stray_are_refused() {
    for spans in [[(1, 3), (2, 4)], [(1, 2), (4, 9)], [(1, 2), (4, 3)]] {
        let edits = spans.map(|(start, end)| Edit { span: Span { start, end }, text: "0".into() });
        assert_eq!(
            Document::parse("[1234]").unwrap().splice(&edits).unwrap_err().kind(),
            &ErrorKind::Edits
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_edit_at_any_level_changes_only_its_span(neighbour in valid(), levels in 0..4_usize) {
        let wrapped = |target: &str| {
            let inner = format!(r#"{{"before":{neighbour},"target":{target}}}"#);
            (0..levels).fold(inner, |text, _| json!([Value::from(text)]).to_string())
        };
        let source = wrapped("123");
        let document = Document::parse(&source).unwrap();
        let target = document.nodes().find(|node| node.key().is_some_and(|key| key.name() == "target"));
        let edit = Edit { span: target.unwrap().span(), text: r#""x\n""#.into() };
        let edits = document.source_edits(vec![edit]);
        prop_assert_eq!(document.splice(&edits).unwrap().into_source(), wrapped(r#""x\n""#));
    }
}
