//! What is inferred for made-up documents of common kinds.

use jsonfit_recipe::Recipe;

use crate::{array, read, rows};

fn first_row(json: &str) -> String {
    rows(&Recipe::infer(read(json).root()), json).swap_remove(0)
}

#[test]
fn the_newest_version_comes_first() {
    assert!(first_row(&array(500, |at| format!(r#"{{"v":"1.{at}"}}"#))).starts_with("1.499"));
    let map = Vec::from_iter((0..500).map(|at| format!(r#""2.{at}.0":{{"size":{}}}"#, at % 7)));
    assert!(first_row(&format!("{{{}}}", map.join(","))).starts_with("2.499.0"));
}

#[test]
fn the_largest_directory_comes_first() {
    let json = array(5000, |at| format!(r#"{{"path":"/srv/d{at}","size":{}}}"#, at * 37 % 5000));
    assert!(first_row(&json).ends_with(" | 4999"));
}

#[test]
fn grave_findings_come_before_rare_ones() {
    let severity =
        |at| ["low", "high", "high", "critical", "medium"][if at == 0 { 0 } else { 1 + at % 4 }];
    let json = array(60, |at| format!(r#"{{"id":"V-{at}","severity":"{}"}}"#, severity(at)));
    assert!(first_row(&json).starts_with("[critical] V-2"));
}

#[test]
fn a_check_that_failed_comes_before_a_graver_one_that_passed() {
    let json = array(40, |at| {
        let (severity, status) =
            (["critical", "high", "low"][at % 3], if at == 7 { "failed" } else { "passed" });
        format!(r#"{{"title":"check {at}","severity":"{severity}","status":"{status}"}}"#)
    });
    assert!(first_row(&json).starts_with("[failed and high] check 7"));
}

#[test]
fn trees_alike_members_and_usual_keys_of_maps_are_found() {
    let inferred = |json: &str| Recipe::infer(read(json).root()).to_string();
    let tests = array(3, |at| format!(r#"{{"title":"t{at}","state":"passed","duration":{at}}}"#));
    let suite = |inner: &str| format!(r#"{{"tests":{tests},"suites":[{inner}]}}"#);
    assert!(inferred(&suite(&suite(&suite(&suite(""))))).contains(r#"items = "..tests[*]""#));
    let alike = r#"{"cpu":{"state":"ok","used":1},"disk":{"state":"failed","used":9},"net":{"state":"ok","used":2}}"#;
    assert!(inferred(alike).contains(r#"items = "[*]""#));
    assert!(
        inferred(&format!(r#"{{"unit":{tests},"slow":{tests},"flaky":[]}}"#))
            .contains(r#"items = "[*][*]""#)
    );
    let maps = array(40, |at| {
        format!(r#"{{"id":{at},"labels":{{"a/{at}":"x","b/{at}":"y","name":"app {at}"}}}}"#)
    });
    assert!(inferred(&maps).contains("labels.name"));
}

#[test]
fn a_failure_comes_first_with_its_message() {
    let json = array(600, |at| match at {
        431 => r#"{"name":"job 431","result":7,"ok":false,"error":"disk full"}"#.into(),
        _ => format!(r#"{{"name":"job {at}","result":{},"ok":true}}"#, at * 37 % 1000),
    });
    let row = first_row(&json);
    assert!(row.contains("job 431") && row.contains("disk full"), "{row}");
}
