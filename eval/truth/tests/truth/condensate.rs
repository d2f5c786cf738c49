use jsonfit_core::Document;
use jsonfit_truth::{Extent, check_condensate};

use crate::assert_each_is_caught;

const SOURCE: &str = r#"{"jobs": [
  {"id": 1, "state": "ok", "kind": "ci", "url": "a", "owner": {"login": "ann"}},
  {"id": 2, "state": "ok", "kind": "ci", "url": "b", "owner": {"login": "bob"}},
  {"id": 9007199254740993, "state": "failed", "kind": "ci", "url": "c", "owner": {"login": "ci"}}],
"boss": {"login": "ann"}, "log": "fetching12345timed out", "body": "[1,2]", "$skip": 1, "ref": "main",
"seed": 7}"#;

const CONDENSATE: &str = r#"{"$fit":"3f9a0c2e71d4b8a5","hint":"A sample.",
"schema":"{jobs:[Job;3],boss:User,body:json<[int;2]>,…} Job={id:int,state:'ok'|'failed',…} User={login:string}",
"facts":{"$.jobs[*].state":{"counts":{"ok":2,"failed":1},"example_at":{"failed":[2]}},
  "$..id":{"count":3,"min":1,"median":2,"max":9007199254740993}},
"elided":["$.jobs[*].url"],"shared":{"ref":"main"},
"data":{"jobs":{"$cols":["id",["owner","login"]],"$each":{"kind":"ci","$more":1},
    "$rows":[[1,"ann"],{"$skip":"1:3"}]},
  "boss":{"$cut":"User"},"log":"fetching…[+5 chars]timed out","body":{"$json":[1,2]},
  "$$skip":1,"ref":{"$same":"ref"},"$more":1}}
"#;

#[test]
fn a_true_condensate_tells_what_it_shows() {
    let source = Document::parse(SOURCE).unwrap();
    let root = source.root();
    let shown = check_condensate(CONDENSATE, root).unwrap();
    let job = |index, name| {
        root.get("jobs").unwrap().children().nth(index).unwrap().get(name).unwrap().id()
    };

    assert_eq!(shown.extent(root.get("log").unwrap().id()), Some(Extent::Chars(17)));
    assert_eq!(shown.extent(job(0, "kind")), Some(Extent::Whole));
    assert_eq!(shown.extent(job(1, "kind")), None);
    assert!(shown.is_counted(job(1, "state")));
}

#[test]
fn each_lie_in_a_condensate_is_caught() {
    let source = Document::parse(SOURCE).unwrap();
    let lies = [
        ("\"hint\"", "\"hunt\"", "the envelope has a key"),
        ("[Job;3]", "[Job;2]", "schema is not true"),
        ("'ok'|'failed'", "'ok'", "schema is not true"),
        ("boss:User", "boss:Boss", "uses and definitions"),
        ("\"ok\":2", "\"ok\":3", "occurs 2 times"),
        ("\"ok\":2,", "", "partial counts"),
        ("\"failed\":[2]", "\"failed\":[1]", "is not at"),
        ("\"count\":3", "\"count\":2", "wrong count"),
        ("740993}", "740992}", "wrong max"),
        ("\"$.jobs[*].url\"", "", "`$more` should be 2"),
        ("\"kind\":\"ci\"", "\"state\":\"ok\"", "`$each`"),
        ("[1,\"ann\"]", "[1,\"bob\"]", "wrong value at $.jobs[0].owner.login"),
        ("[1,\"ann\"]", "[1]", "differ in length"),
        ("1:3", "1:2", "has 3 items"),
        ("1:3", "2:3", "wrong `$skip`"),
        ("\"$cut\":\"User\"", "\"$cut\":\"Job\"", "wrong `$cut`"),
        ("+5 chars", "+6 chars", "wrong value"),
        ("\"$json\":[1,2]", "\"$json\":[1]", "has 2 items"),
        ("$$skip", "$skip", "where no marker may"),
        ("\"ref\":\"main\"", "\"ref\":\"next\"", "wrong value"),
        (",\"$more\":1}}\n", "}}\n", "`$more` should be 1"),
    ];
    assert_each_is_caught(CONDENSATE, &lies, |output| check_condensate(output, source.root()));
}

#[test]
fn with_no_envelope_it_must_be_the_whole_source() {
    let source = Document::parse("[1, 2]").unwrap();
    assert!(check_condensate("[1,2]\n", source.root()).is_ok());
    assert!(check_condensate("[1]\n", source.root()).is_err());
}
