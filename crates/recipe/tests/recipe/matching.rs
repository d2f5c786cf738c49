//! Which recipe a document gets, and where in it.

use jsonfit_recipe::{Choice, Recipe};

use crate::{array, read, recipe, with_screen};

const BUILDS: &str = "
match = ['farm', 'builds']
summary = ['farm']
[[list]]
items = 'builds[*]'
match = ['commit', 'agent']
name = 'commit'
";
const ITEMS: &str = r#"[{"commit":"a","agent":1},{"commit":"b","agent":2}]"#;

fn own(recipes: &[(&str, &str)]) -> Choice {
    Choice::Matching(
        recipes.iter().map(|(name, toml)| Recipe::parse(name, toml).unwrap()).collect(),
    )
}

/// The first line of the report.
fn verdict(json: &str) -> String {
    recipe(BUILDS).check(read(json).root()).to_string().lines().take(1).collect()
}

#[test]
fn a_recipe_is_found_in_wrappers_and_by_its_items_alone() {
    let whole = format!(r#"{{"farm":"x","builds":{ITEMS}}}"#);
    for (json, place) in [
        (whole.clone(), "at $"),
        (format!(r#"{{"ok":true,"data":{whole}}}"#), "at $.data"),
        (format!(r#"{{"content":[{{"text":{whole:?}}}]}}"#), "at $.content[*].text"),
        (format!("[{whole},{whole}]"), "at $[*]"),
        (ITEMS.into(), "as bare items at $[*]"),
        (format!(r#"{{"page":{ITEMS}}}"#), "as bare items at $.page[*]"),
        (r#"{"commit":"a","agent":1}"#.into(), "as bare items at $"),
    ] {
        assert_eq!(verdict(&json), format!("mine matches {place}"));
    }
}

#[test]
fn look_alikes_and_side_notes_do_not_match() {
    let bulk = array(20, |at| format!(r#"{{"n":{at}}}"#));
    for json in [
        r#"{"farm":"x","builds":[{"commit":"a"},{"commit":"b"}]}"#.into(),
        r#"[{"commit":"a"},{"agent":1},{"commit":"b"}]"#.into(),
        format!(r#"{{"related":{ITEMS},"rows":{bulk}}}"#),
    ] {
        assert!(verdict(&json).starts_with("mine does not match"), "{json}");
    }
}

#[test]
fn a_wrapper_around_one_item_is_no_list_of_it() {
    let recipe = recipe("[[list]]\nitems = '[*]'\nmatch = ['commit', 'agent']\nname = 'commit'");
    let report = recipe.check(read(r#"{"data":{"commit":"a","agent":1}}"#).root()).to_string();
    assert!(report.starts_with("mine matches as bare items at $.data"), "{report}");
}

#[test]
fn a_lone_item_is_a_summary() {
    with_screen(r#"{"commit":"a","agent":1}"#, &own(&[("builds", BUILDS)]), 9, |screen| {
        assert_eq!((screen.summary[0].node.spelling(), screen.lists.len()), ("\"a\"", 0));
    });
}

#[test]
fn the_recipe_that_asks_most_wins_and_ones_own_before_any() {
    let loose = "match = 'builds'\nsummary = 'farm'";
    let json = format!(r#"{{"farm":"x","builds":{ITEMS}}}"#);
    let gets = |choice: Choice, json: &str| choice.recipe_for(read(json).root());
    assert_eq!(gets(own(&[("a", loose), ("b", BUILDS)]), &json).unwrap(), "b");
    let sarif = include_str!("../../recipes/sarif.json");
    assert_eq!(gets(own(&[("a", "match = 'runs'\nsummary = 'version'")]), sarif).unwrap(), "a");
    assert_eq!(gets(own(&[("sarif", loose)]), sarif), None);
    assert_eq!(gets(Choice::Inferred, sarif), None);
}

#[test]
fn a_recipe_that_finds_nothing_gives_way_to_inference() {
    let empty = "match = 'rows'\n[[list]]\nitems = 'rows[*]'\nname = 'absent'";
    for choice in [own(&[("a", empty)]), recipe(empty).into()] {
        with_screen(r#"{"rows":[{"name":"a"},{"name":"b"}]}"#, &choice, 9, |screen| {
            assert_eq!((&screen.recipe, screen.lists[0].rows.len()), (&None, 2));
        });
    }
}

#[test]
fn a_named_recipe_is_used_though_it_does_not_match() {
    let json = read(r#"{"data":{"builds":[{"commit":"a"},{"commit":"b"}]}}"#);
    assert_eq!(Choice::from(recipe(BUILDS)).recipe_for(json.root()).unwrap(), "mine");
}
