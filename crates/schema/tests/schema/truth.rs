//! Whatever the document, everything that is said of it is true.

use jsonfit_core::{Kind, Node};
use jsonfit_schema::{Profile, infer};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::read;

/// Few keys, so that records at different paths meet, and each of them trips some rule.
fn key() -> impl Strategy<Value = String> {
    let names = &["type", "status", "id", "name", "children", "value", "labels", "properties"][..];
    let odd = &["", "it's", "a\\b", "a b", "a\nb", "2024", "a/b", "ก", "…", "$ref", "x-y"][..];
    prop_oneof![9 => select(names), 1 => select(odd)].prop_map(String::from)
}

fn tag() -> impl Strategy<Value = Value> {
    select(&["add", "neg", "ok", "failed"][..]).prop_map(Value::from)
}

fn scalar() -> impl Strategy<Value = Value> {
    let texts = &[
        "",
        "it's",
        "a\"b",
        "7",
        "2024-01-31",
        "2024-01-31T09:30:00Z",
        "https://example.com/a",
        "123e4567-e89b-12d3-a456-426614174000",
    ][..];
    prop_oneof![
        tag(),
        select(texts).prop_map(Value::from),
        select(vec![json!(null), json!(true), json!(false), json!(1.5), json!({}), json!([])]),
        (-1..4).prop_map(Value::from),
    ]
}

fn document() -> impl Strategy<Value = Value> {
    scalar().prop_recursive(8, 160, 4, |inner| {
        let object =
            || prop::collection::btree_map(key(), inner.clone(), 0..6).prop_map(|m| json!(m));
        let tagged = || {
            (tag(), object()).prop_map(|(tag, mut object)| {
                object["type"] = tag;
                object
            })
        };
        // Rules about literals, tuples and tags wait until they have seen things recur.
        let repeated =
            |(items, count): (Vec<Value>, usize)| items.into_iter().cycle().take(count).collect();
        let row = (scalar(), inner.clone()).prop_map(|pair| json!(pair));
        prop_oneof![
            3 => object(),
            3 => tagged(),
            2 => prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            1 => (prop::collection::vec(tagged(), 2..4), 2..7_usize).prop_map(repeated),
            1 => (prop::collection::vec(scalar(), 1..3), 2..24_usize).prop_map(repeated),
            1 => prop::collection::vec(row, 2..4).prop_map(Value::from),
            1 => (inner.clone(), 1..9).prop_map(|(core, n)| (0..n).fold(core, |v, _| json!([v]))),
            1 => (inner.clone(), tag(), 1..7).prop_map(|(core, tag, n)| {
                (0..n).fold(core, |v, _| json!({"type": tag, "value": v}))
            }),
            1 => inner.clone().prop_map(|held| held.to_string().into()),
        ]
    })
}

fn count_with_held(root: Node<'_>) -> usize {
    root.subtree().map(|node| 1 + node.held().map_or(0, count_with_held)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_node_is_in_one_field(value in document()) {
        let text = value.to_string();
        let document = read(&text);
        let profile = Profile::of(document.root());
        let mut all = Vec::new();
        for field in profile.fields() {
            prop_assert!(field.nodes().is_sorted() && !field.nodes().is_empty());
            prop_assert!(field.parent().is_none_or(|up| up.id() < field.id()));
            prop_assert!(field.nodes().iter().all(|&id| field.has(document.node(id).kind())));
            all.extend_from_slice(field.nodes());
        }
        all.sort();
        prop_assert!(all.is_sorted_by(|a, b| a < b));
        prop_assert_eq!(all.len(), count_with_held(document.root()));
    }

    #[test]
    fn notations_and_their_names_are_true(value in document(), percent in 0..100_usize) {
        let text = value.to_string();
        let document = read(&text);
        let profile = Profile::of(document.root());
        let schema = infer(&profile);
        let whole = schema.notation();
        let most = whole.as_str().len() * percent / 100;
        let folded = schema.folded(most, &str::len);
        prop_assert!(!whole.is_folded() && !whole.as_str().contains('\n'));
        prop_assert!(folded.as_str().len() <= most || folded.as_str() == "…");
        prop_assert!(folded.is_folded(), "{} is not {}", folded, whole);
        prop_assert_eq!(&schema.folded(whole.as_str().len(), &str::len), &whole);
        for notation in [whole, folded] {
            let types = jsonfit_truth::Types::parse(notation.as_str()).unwrap();
            prop_assert!(types.accepts(document.root()), "{}", notation);
            for field in profile.fields() {
                let Some(name) = notation.name_of(field.id()) else { continue };
                let nodes = field.nodes().iter().map(|&id| document.node(id));
                for object in nodes.filter(|node| node.kind() == Kind::Object) {
                    prop_assert!(types.name_accepts(name, object), "{} in {}", name, notation);
                }
            }
        }
    }

    #[test]
    fn a_document_satisfies_its_json_schema(value in document()) {
        let schema = serde_json::from_str(&crate::schema_of(&value).json_schema());
        // serde_json stops at 128 levels.
        prop_assume!(!schema.as_ref().is_err_and(|e| e.to_string().contains("recursion limit")));
        let schema: Value = schema.unwrap();
        prop_assert!(jsonschema::draft202012::new(&schema).unwrap().is_valid(&value), "{}", schema);
    }
}
