use std::{fs, process::Command};

use serde_json::json;
use tempfile::TempDir;

use crate::eval;

const SOURCE: &str = r#"{"state":"failed","cause":"disk full"}"#;

/// Stands in for jsonfit. It shows the cause when asked, and from 1,000 tokens on but for 2,500.
const SCRIPT: &str = r##"#!/bin/sh
case "$*" in
  redact*b.json) echo 'a duplicate key' >&2; exit 1 ;;
  redact*) printf '%s' '{"state":"failed","cause":"disk full"}' ;;
  fit*) echo '{"$fit":null,"hint":"disk full","data":{"state":"failed","$more":1}}' ;;
  *"--lie now"*) printf '# jsonfit unstored: \nstate: ok\ncause: disk full\n' ;;
  *--long*) printf '# jsonfit unstored: %09000d\n(also +2)\n' 0 ;;
  *--about=Why?) printf '# jsonfit unstored: \ncause: disk full\n(also state)\n' ;;
  *--worse*|*"-t "???|*"-t 2500") printf '# jsonfit unstored: disk full\nstate: failed\n(also +1)\n' ;;
  *) echo '{"state":"failed","cause":"disk full"}' ;;
esac
"##;

fn scene() -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let needle = |kind, evidence| json!({"file": "a.json", "kind": kind, "evidence": evidence, "about": "Why?"});
    let needles =
        [needle("frame", "failed"), needle("failure", "disk full"), needle("lookup", "disk")];
    fs::create_dir_all(folder.path().join("set/files")).unwrap();
    write("set/files/a.json", SOURCE);
    write("set/needles.json", &json!(needles).to_string());
    write("set/screens.json", r#"[{"file": "a.json", "summary": ["$.state", "$.cause"]}]"#);
    write("script", SCRIPT);
    // A file that this process wrote could still be open in another test's child, and so not run.
    let mut install = Command::new("install");
    assert!(install.current_dir(&folder).args(["script", "jsonfit"]).status().unwrap().success());
    folder
}

fn score(scene: &TempDir, arguments: &[&str]) -> (bool, String) {
    eval(scene.path(), &[&["set", "--jsonfit", "jsonfit"], arguments].concat())
}

#[test]
fn needles_and_screens_are_scored_by_budget_and_a_title_keeps_no_needle() {
    let expected = "\
missed set/a.json, needles 500: failure `disk full`
missed set/a.json, screens 500: summary 50%
needles 500     50.0% ( 50.0 to  50.0) of 2
needles 1000   100.0% (100.0 to 100.0) of 2
lookups 2000   100.0% (100.0 to 100.0) of 1
screens 500     50.0% ( 50.0 to  50.0) of 1
screens 1000   100.0% (100.0 to 100.0) of 1
";
    assert_eq!(score(&scene(), &["--budgets", "500,1000", "--missed"]), (true, expected.into()));
}

#[test]
fn a_hint_keeps_no_needle() {
    let (is_ok, said) = score(&scene(), &["--form", "fit"]);
    assert!(is_ok && said.contains("needles 4000    50.0%"), "{said}");
}

#[test]
fn a_baseline_names_what_got_worse() {
    let scene = scene();
    assert!(score(&scene, &["--budgets", "1000", "--save", "saved"]).0);
    let expected = "\
worse set/a.json, needles 1000: 100% to 50%; failure `disk full`
worse set/a.json, screens 1000: 100% to 50%; summary 50%
needles 500     50.0% ( 50.0 to  50.0) of 2    not in the baseline
needles 1000    50.0% ( 50.0 to  50.0) of 2    -50.0 (-50.0 to -50.0) on 1 documents
lookups 2000   100.0% (100.0 to 100.0) of 1     +0.0 ( +0.0 to  +0.0) on 1 documents
";
    let (_, said) =
        score(&scene, &["--budgets=500,1000", "--baseline=saved", "--flags", "--worse"]);
    assert!(said.starts_with(expected), "{said}");
}

#[test]
fn a_needle_that_a_larger_budget_loses_is_not_steady() {
    let expected = "\
missed set/a.json, steady needles: failure `disk full` is there at 1000 and gone at 2500
steady needles  50.0% ( 50.0 to  50.0) of 2
";
    assert_eq!(score(&scene(), &["--steady"]), (true, expected.into()));
}

#[test]
fn a_broken_promise_earns_nothing_and_fails() {
    for (flags, fault) in [("--lie now", "wrong value of `state`"), ("--long", " tokens\n")] {
        let (is_ok, said) = score(&scene(), &["--budgets", "1000", "--flags", flags]);
        assert!(!is_ok && said.starts_with("needles 1000     0.0%"), "{said}");
        assert!(said.contains("BROKEN set/a.json at 1000: ") && said.contains(fault), "{said}");
    }
}

#[test]
fn a_missing_document_or_set_is_an_error() {
    let scene = scene();
    fs::remove_file(scene.path().join("set/files/a.json")).unwrap();
    assert!(score(&scene, &[]).1.contains("a.json is missing; --download fetches it"));
    assert!(score(&scene, &["other"]).1.contains("other has no needles.json"));
}

#[test]
fn a_document_that_is_refused_does_not_stop_the_others() {
    let scene = scene();
    fs::write(scene.path().join("set/files/b.json"), SOURCE).unwrap();
    fs::write(scene.path().join("set/screens.json"), r#"[{"file": "b.json"}]"#).unwrap();
    let (is_ok, said) = score(&scene, &["--budgets", "1000"]);
    assert!(!is_ok && said.starts_with("needles 1000   100.0%"), "{said}");
    assert!(said.contains("BROKEN set/b.json is refused") && said.contains("duplicate"), "{said}");
}
