//! What paths mean here beyond the RFC.

use jsonfit_query::{Error, Query};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{ask, at, read, try_ask};

#[test]
fn forgives_what_people_and_jq_write() {
    let document = r#"{"items":[{"a-b":1},{"a-b":2}],"x y":3,"$ref":4,"200":5}"#;
    for (path, expected) in [
        (".items[1]", r#"{"a-b":2}"#),
        ("items[0].a-b", "1"),
        (".items[].a-b", "[1,2]"),
        (".items.[0].a-b", "1"),
        (".items[?.a-b > 1].a-b", "[2]"),
        (r#"."x y""#, "3"),
        ("['x y']", "3"),
        ("$ref", "4"),
        ("$.$ref", "4"),
        (" $.200 ", "5"),
        ("..a-b", "[1,2]"),
        (".", document),
        ("", document),
    ] {
        assert_eq!(ask(document, at(path)), expected, "{path}");
        assert!(Query::parse(path).is_err(), "{path}");
    }
}

#[test]
fn a_child_step_enters_held_json_and_descent_does_not() {
    let document = r#"{"body":"{\"rows\":[{\"n\":1},{\"n\":2}]}","n":0}"#;
    assert_eq!(ask(document, at("$.body.rows[1].n")), "2");
    assert_eq!(ask(document, at("$.body.rows[?@.n<2]")), r#"[{"n":1}]"#);
    assert_eq!(ask(document, at("$.body.rows..n")), "[1,2]");
    assert_eq!(ask(document, at("$..n")), "[0]");
    assert_eq!(ask(document, at("$..rows")), "[]");
}

#[test]
fn numbers_are_compared_exactly_and_kept_as_spelled() {
    let document =
        "[9007199254740992,9007199254740993,1.50,15e-1,1e999,2e999,Infinity,NaN,-0,1e-999]";
    for (test, expected) in [
        ("@==9007199254740993", "[9007199254740993]"),
        ("@>1 && @<9007199254740993", "[9007199254740992,1.50,15e-1]"),
        ("@==1.5", "[1.50,15e-1]"),
        ("@==10e998", "[1e999]"),
        ("@>1e999", "[2e999,Infinity]"),
        ("@==0", "[-0]"),
        ("@>0 && @<1", "[1e-999]"),
        ("@!=@", "[NaN]"),
    ] {
        assert_eq!(ask(document, at(&format!("$[?{test}]"))), expected, "{test}");
    }
    let negatives = "[-9007199254740993,-9007199254740992]";
    assert_eq!(ask(negatives, at("$[?@<-9007199254740992]")), "[-9007199254740993]");
}

#[test]
fn the_last_of_duplicate_keys_counts() {
    assert_eq!(ask(r#"{"a":{"b":1},"a":{"b":2}}"#, at("$..b")), "[2]");
}

#[test]
fn a_miss_says_how_far_it_got() {
    let document = r#"{"jobs":[{"id":1,"state":"ok"},{"id":2,"log":""}]}"#;
    for (path, is_absent, expected) in [
        ("$.job", true, r#"it gets as far as $, an object; the keys there are "jobs""#),
        ("$.jobs[2].id", true, "it gets as far as $.jobs, an array of length 2"),
        ("$.jobs[0].id.x", true, "it gets as far as $.jobs[0].id, a number"),
        ("$.jobs[*].ms", false, r#"$.jobs[*], an object; the keys there are "id", "state", "log""#),
        ("$.jobs[?@.ms]", false, r#"length 2; the keys there are "id", "state", "log""#),
    ] {
        let answer = try_ask(document, at(path)).unwrap();
        assert_eq!((answer.text.as_str(), answer.is_absent), ("[]", is_absent));
        assert!(answer.misses[0].to_string().ends_with(expected), "{}", answer.misses[0]);
    }
}

#[test]
fn a_syntax_error_names_its_place() {
    let error = Query::forgiving("$.é[?@.a = 1]").unwrap_err();
    assert!(matches!(error, Error::Syntax { column: 10, .. }), "{error}");
}

#[test]
fn a_list_splits_only_at_its_own_commas() {
    let list = Query::list(r#"a, b['c,d'],"e,\"f",g[0,1],"#).unwrap();
    let texts: Vec<_> = list.iter().map(Query::to_string).collect();
    assert_eq!(texts, ["a", "b['c,d']", r#""e,\"f""#, "g[0,1]"]);
}

const PIECES: &[&str] = &[
    "$", "@", ".", "..", "[", "]", "[?", "(", ")", "*", ",", ":", "-1", "0", "a", "é", "'", "\"",
    "\\", "\\u", "d800", "==", "<", "!", "&&", " ", "length(", "match(", "1e", "'a'",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_refused_or_answered_with_json(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..8),
    ) {
        let text = pieces.concat();
        match Query::forgiving(&text) {
            Ok(_) => drop(read(&ask(r#"{"a":[0,{"a":"é"}],"é":"[1]"}"#, at(&text)))),
            Err(_) => prop_assert!(Query::parse(&text).is_err()),
        }
    }
}
