//! Finding, sorting, counting and projecting.

use jsonfit_query::{Error, Query, Question};
use serde_json::{Value, json};

use crate::{ask, at, query, try_ask};

const JOBS: &str = r#"{"kind":"List","meta":{"state":"done"},"jobs":[
    {"id":1,"kind":"a","state":"ok","ms":"40","owner":{"id":7,"name":"Ann"},"tags":[{"t":"x"},{"t":"y"}]},
    {"id":2,"state":"failed","ms":1.50,"owner":{"id":8,"name":"Bo"},"tags":[{"t":"x"}]},
    {"id":3,"state":"ok","ms":null},
    {"id":4,"ms":900}]}"#;

fn only(question: Question, fields: &str) -> Question {
    question.fields(Query::list(fields).unwrap())
}

#[test]
fn sorts_with_the_missing_last_either_way() {
    for path in ["$", "$.jobs", "$.jobs[*]"] {
        let sorted = only(at(path).sort(query("ms")), "id");
        assert_eq!(ask(JOBS, sorted.clone()), r#"[{"id":2},{"id":1},{"id":4},{"id":3}]"#);
        assert_eq!(ask(JOBS, sorted.descending(true)), r#"[{"id":4},{"id":1},{"id":2},{"id":3}]"#);
    }
    let mixed = r#"["b",NaN,10,true,"9",[],"a",9007199254740993,9007199254740992]"#;
    let expected = r#"["9",10,9007199254740992,9007199254740993,"a","b",true,NaN,[]]"#;
    assert_eq!(ask(mixed, at("$").sort(query("."))), expected);
    let descending = at("$").sort(query(".")).descending(true);
    assert_eq!(ask(r#"["n/a",1,2]"#, descending), r#"[2,1,"n/a"]"#);
}

#[test]
fn counts_commonest_first() {
    let expected =
        r#"[{"value":"ok","count":2},{"value":"failed","count":1},{"missing":true,"count":1}]"#;
    assert_eq!(ask(JOBS, at("$").count_by(query("state"))), expected);
    let tags = r#"[{"value":"x","count":2},{"value":"y","count":1}]"#;
    assert_eq!(ask(JOBS, at("$.jobs[:2]").count_by(query("tags.t"))), tags);
    let both = at("$").count_by(query("state")).sort(query("id"));
    assert_eq!(try_ask(JOBS, both), Err(Error::CountsAreFinal));
}

#[test]
fn projects_from_the_first_level_that_has_a_field() {
    for (path, fields, expected) in [
        ("$.jobs[0]", "owner.name,id", r#"{"id":1,"owner":{"name":"Ann"}}"#),
        ("$.jobs[0]", "tags.t", r#"{"tags":[{"t":"x"},{"t":"y"}]}"#),
        ("$.jobs[0]", "tags[1].t", r#"{"tags":[{"t":"y"}]}"#),
        ("$.jobs[1:3]", "name", r#"[{"owner":{"name":"Bo"}},{}]"#),
        ("$", "id", r#"{"jobs":[{"id":1},{"id":2},{"id":3},{"id":4}]}"#),
        ("$", "kind", r#"{"kind":"List"}"#),
        ("$..[?@.id==1 || @.id==7]", "id", r#"[{"id":1},{"id":7}]"#),
    ] {
        assert_eq!(ask(JOBS, only(at(path), fields)), expected, "{path} {fields}");
    }
    let held = r#"{"body":"[{\"a\":1,\"b\":2},{\"b\":3}]"}"#;
    assert_eq!(ask(held, only(at("$"), "a")), r#"{"body":[{"a":1},{}]}"#);
}

#[test]
fn a_field_that_no_item_has_is_a_miss() {
    for question in [only(at("$.jobs"), "id,nope"), at("$.jobs").sort(query("nope"))] {
        let misses = try_ask(JOBS, question).unwrap().misses;
        assert_eq!((misses.len(), misses[0].query.as_str()), (1, "nope"));
        assert_eq!(misses[0].keys, ["id", "kind", "state", "ms", "owner", "tags"]);
    }
}

#[test]
fn finds_items_with_their_paths() {
    for (path, text, expected) in [
        ("$", "bo", r#"[{"path":"$.jobs[1]","value":{"id":2}}]"#),
        ("$", "BO", "[]"),
        ("$", "900", r#"[{"path":"$.jobs[3]","value":{"id":4}}]"#),
        ("$.jobs[*].owner", "Ann", r#"[{"path":"$.jobs[0].owner","value":{"id":7}}]"#),
    ] {
        assert_eq!(ask(JOBS, only(at(path).find(text), "id")), expected, "{text}");
    }
    assert_eq!(ask(JOBS, at("$").find("done")), r#"[{"path":"$.meta","value":{"state":"done"}}]"#);
    let disguised = r#"{"body":"[{\"a\":\"\\u00e9\"}]"}"#;
    assert_eq!(ask(disguised, at("$").find("é")), r#"[{"path":"$.body[0]","value":{"a":"é"}}]"#);
}

#[test]
fn finds_the_lines_of_a_long_string() {
    let log = format!("{}an error, an error\r\n{}", "é\n".repeat(300), "fine\n".repeat(9));
    let found: Value =
        ask(&json!({"log": log}).to_string(), at("$").find("error")).parse().unwrap();
    let lines = json!([{"line": 301, "from": 600, "text": "an error, an error"}]);
    assert_eq!(found, json!([{"path": "$.log", "lines": lines}]));

    let found: Value = ask(&json!([[log]]).to_string(), at("$").find("error")).parse().unwrap();
    assert_eq!((&found[0]["path"], &found[0]["value"]), (&json!("$[0]"), &json!([log])));
    assert_eq!(found[0]["lines"][0]["path"], "$[0][0]");
}

#[test]
fn every_match_in_one_long_line_is_in_an_excerpt() {
    let line: String = (0..200).map(|gap| format!("{}needle", "é".repeat(gap))).collect();
    let found: Value = ask(&json!(line).to_string(), at("$").find("needle")).parse().unwrap();
    let mut places = std::collections::BTreeSet::new();
    for excerpt in found[0]["lines"].as_array().unwrap() {
        let (from, text) = (excerpt["from"].as_u64().unwrap(), excerpt["text"].as_str().unwrap());
        assert!(line.chars().skip(from as usize).collect::<String>().starts_with(text));
        let starts = text.match_indices("needle").map(|(at, _)| text[..at].chars().count());
        places.extend(starts.map(|start| from + start as u64));
    }
    assert_eq!(places.len(), 200);
    assert!(ask(&json!(line).to_string(), at("$").find("")).ends_with("needle\"}]}]"));
}

#[test]
fn skips_characters_not_bytes() {
    let text = r#""é\n\u0001\ud83d\ude00\ud800x""#;
    for (count, expected) in [(2, r#""\u0001😀\ud800x""#), (4, r#""\ud800x""#), (9, r#""""#)] {
        assert_eq!(ask(text, at("$").skip_chars(count)), expected);
    }
    assert_eq!(try_ask("[1]", at("$").skip_chars(1)), Err(Error::NotAString));
}

const MAP: &str = r#"{"b":{"n":2,"os":"mac"},"a\"":{"n":3},"c":{"n":1,"x":0}}"#;

#[test]
fn a_limit_keeps_the_first_items_members_or_counts() {
    for question in [at("$"), at("$.jobs"), at("$.jobs[*]")] {
        assert_eq!(ask(JOBS, only(question.limit(2), "id")), r#"[{"id":1},{"id":2}]"#);
    }
    let slowest = at("$").sort(query("ms")).descending(true).limit(1);
    assert_eq!(ask(JOBS, slowest), r#"[{"id":4,"ms":900}]"#);
    assert_eq!(
        ask(JOBS, at("$").count_by(query("state")).limit(1)),
        r#"[{"value":"ok","count":2}]"#
    );
    let found = only(at("$").find("ok").limit(1), "id");
    assert_eq!(ask(JOBS, found), r#"[{"path":"$.jobs[0]","value":{"id":1}}]"#);
    assert_eq!(ask(MAP, only(at("$").limit(2), "n")), r#"{"b":{"n":2},"a\"":{"n":3}}"#);
    assert_eq!(ask(JOBS, at("$.jobs").limit(0)), "[]");
    assert_eq!(ask(JOBS, at("$.kind").limit(1)), r#""List""#);
}

#[test]
fn lists_the_keys_of_a_map_or_of_its_rows() {
    for (question, expected) in [
        (at("$"), r#"["b","a\"","c"]"#),
        (at("$").sort(query("n")).limit(2), r#"["c","b"]"#),
        (at("$").find("c"), r#"["b","c"]"#),
        (at("$.*"), r#"["n","os","x"]"#),
    ] {
        let answer = try_ask(MAP, question.keys(true)).unwrap();
        assert_eq!((answer.text.as_str(), answer.is_ordered), (expected, true));
        assert!(answer.notes.is_empty());
    }
    assert_eq!(ask(JOBS, at("$.jobs").keys(true).limit(3)), r#"["id","kind","state"]"#);
    let of_a_number = try_ask(MAP, at("$.b.n").keys(true)).unwrap();
    assert_eq!(of_a_number.notes, ["there are no keys at $.b.n: no object there has any"]);
    assert_eq!(try_ask(MAP, at("$").keys(true).paths(true)), Err(Error::Conflict("keys", "paths")));
}

#[test]
fn paths_show_where_each_match_is() {
    let names = r#"[{"path":"$.jobs[0].owner.name","value":"Ann"},{"path":"$.jobs[1].owner.name","value":"Bo"}]"#;
    assert_eq!(ask(JOBS, at("$..name").paths(true)), names);
    let least = only(at("$").sort(query("n")).paths(true).limit(1), "n");
    assert_eq!(ask(MAP, least), r#"[{"path":"$.c","value":{"n":1}}]"#);
}

#[test]
fn what_has_no_effect_gets_a_note() {
    let notes = |question| try_ask(JOBS, question).unwrap().notes.join("\n");
    assert!(
        notes(at("$.jobs").sort(query("tags"))).starts_with("tags is an array in 2 of 4 items")
    );
    assert!(notes(at("$.jobs").sort(query("owner"))).ends_with("sort by a field in it"));
    assert_eq!(notes(at("$.jobs").sort(query("tags.t"))), "");
    let invalid = "a regular expression is not valid, so it matches nothing: unclosed group";
    assert_eq!(notes(at("$.jobs[?search(@.state, '(ok')]")), invalid);
    assert_eq!(notes(at("$.jobs[?!match(@.state, '(ok')]")), invalid);
    assert_eq!(notes(at("$.jobs[?search(@.state, 'ok')]")), "");
}
