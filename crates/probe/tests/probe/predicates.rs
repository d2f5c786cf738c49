use jsonfit_core::{Dialect, Reader};
use jsonfit_probe::{Error, Failure, Probe};

use crate::{counterexample, nested, within};

fn reader() -> Reader {
    Reader::new().dialect(Dialect::Python).bounds("depth<=10000".parse().unwrap())
}

fn keys(document: &str) -> usize {
    reader().read(document.as_bytes()).unwrap().nodes().filter(|node| node.key().is_some()).count()
}

fn depth(document: &str) -> usize {
    reader().inspect(document.as_bytes()).unwrap().depth
}

#[test]
fn twenty_nodes_have_at_most_nineteen_keys() {
    assert_eq!(within("nodes<=20").check(|d| keys(d) <= 19).unwrap().to_string(), "holds");
    assert!(!within("nodes<=20").check(|d| keys(d) <= 18).unwrap().holds());
    assert_eq!(keys(counterexample(&within("nodes<=20").check(|d| keys(d) <= 9).unwrap())), 10);
}

#[test]
fn nesting_shrinks_to_the_first_depth_that_fails() {
    for limit in [3, 128, 1000, 5000] {
        let verdict = Probe::new().check(|document| depth(document) <= limit).unwrap();
        assert_eq!(counterexample(&verdict), nested(limit + 1));
    }
}

#[test]
fn a_random_document_shrinks_to_what_matters() {
    for (needle, expected) in
        [("😀", "\"😀\""), ("__proto__", r#"{"__proto__":0}"#), ("true", "true")]
    {
        let verdict = Probe::new().check(|document| !document.contains(needle)).unwrap();
        assert_eq!(counterexample(&verdict), expected);
    }
}

#[test]
fn a_wide_document_shrinks_to_the_first_width_that_fails() {
    let verdict = within("width<=500").check(|d| d.matches(',').count() < 99).unwrap();
    assert_eq!(counterexample(&verdict), format!("[{}0]", "0,".repeat(99)));
}

#[test]
fn documents_outside_must_be_refused() {
    let probe = within("depth<=4").rejects_outside(true);
    assert!(probe.check(|document| depth(document) <= 4).unwrap().holds());
    let verdict = probe.check(|document| depth(document) <= 5).unwrap();
    assert_eq!(counterexample(&verdict), nested(5));
    assert_eq!(verdict.counterexample().unwrap().failure, Failure::AcceptedOutside);
}

#[test]
fn an_error_from_the_predicate_ends_the_probe() {
    let mut calls = 0;
    let result = Probe::new().try_check(|_| {
        calls += 1;
        Err("interrupted")
    });
    assert!(matches!(result, Err(Error::Stopped(error)) if error.to_string() == "interrupted"));
    assert_eq!(calls, 1);
}
