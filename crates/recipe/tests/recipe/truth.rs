//! Whatever the document, a screen's paths and fields are true of it.

use jsonfit_query::Query;
use jsonfit_recipe::core::{Node, NodeId, Path};
use jsonfit_recipe::internal::{Segment, Source};
use jsonfit_recipe::{Choice, Recipe};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{read, with_screen};

fn json() -> impl Strategy<Value = String> {
    let scalars =
        ["null", "false", "0", "503", "\"\"", "\"failed\"", "\"1.2\"", "\"it's\"", "\"a\\nb\""];
    let keys = [
        "name", "status", "error", "size", "children", "a b", "1.0", "it's", "first", "x=y",
        "a if b",
    ];
    prop::sample::select(scalars.to_vec()).prop_map(String::from).prop_recursive(5, 90, 6, move |inner| {
        let member = (prop::sample::select(keys.to_vec()), inner.clone()).prop_map(|(key, value)| format!("\"{key}\":{value}"));
        prop_oneof![
            3 => prop::collection::vec(inner.clone(), 0..6).prop_map(|items| format!("[{}]", items.join(","))),
            2 => (inner.clone(), 2..5_usize).prop_map(|(item, count)| crate::array(count, |_| item.clone())),
            5 => prop::collection::vec(member, 0..5).prop_map(|members| format!("{{{}}}", members.join(","))),
            1 => inner.prop_map(|held| format!("{held:?}")),
        ]
    })
}

/// By the query crate, which shares no code with the recipes' own walk.
fn matches(path: &[Segment], from: Node<'_>) -> Vec<NodeId> {
    let name = |name: &str| Path::root().name(name).as_str()[1..].to_owned();
    let text = String::from_iter(path.iter().map(|segment| match segment {
        Segment::Name(key) => name(key),
        Segment::Index(index) => format!("[{index}]"),
        Segment::Each => "[*]".into(),
        Segment::Descendant(key) => format!("..{}", name(key).trim_start_matches('.')),
    }));
    let found = Query::parse(&format!("${text}")).unwrap().select(from).unwrap();
    let mut ids = Vec::from_iter(found.into_iter().map(Node::id));
    ids.sort();
    ids
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn inferred_paths_and_fields_are_exact(json in json()) {
        with_screen(&json, &Choice::Inferred, 4, |screen| {
            for list in &screen.lists {
                let document = list.rows[0].item.document();
                assert_eq!(matches(&list.path, document.root()), &list.items[..]);
                assert!(list.field.is_none_or(|field| field.nodes() == &list.items[..]));
                for column in list.columns.iter().chain(&list.counts) {
                    let Source::Path(path) = &column.source else { continue };
                    let items = list.items.iter().map(|&id| document.node(id));
                    let read = Vec::from_iter(items.clone().flat_map(|item| (column.read)(item).nodes).map(Node::id));
                    let (mut sorted, mut found) = (read.clone(), Vec::from_iter(items.flat_map(|item| matches(path, item))));
                    sorted.sort();
                    found.sort();
                    assert_eq!(sorted, found);
                    assert!(column.field.is_none_or(|field| field.nodes() == sorted));
                }
            }
        });
    }

    #[test]
    fn an_inferred_recipe_reads_back(json in json()) {
        let text = Recipe::infer(read(&json).root()).to_string();
        prop_assume!(!text.is_empty());
        let again = Recipe::parse("inferred.toml", &text).map(|recipe| recipe.to_string());
        prop_assert_eq!(again, Ok(text));
    }
}
