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
fn a_failure_comes_first_with_its_message() {
    let json = array(600, |at| match at {
        431 => r#"{"name":"job 431","result":7,"ok":false,"error":"disk full"}"#.into(),
        _ => format!(r#"{{"name":"job {at}","result":{},"ok":true}}"#, at * 37 % 1000),
    });
    let row = first_row(&json);
    assert!(row.contains("job 431") && row.contains("disk full"), "{row}");
}
