use jsonfit_core::{Document, Node};
use jsonfit_truth::{Extent, check_view};

use crate::assert_each_is_caught;

const SOURCE: &str = r#"{
"summary": {"passed": 3, "failed": 2}, "started_at": "2026-01-05", "config": {}, "seed": 7,
"suites": [
  {"file": "/ci/test/search.js", "tests": [
    {"id": 1, "title": "builds the index", "state": "passed", "ms": 90210, "day": "2026-01-04"},
    {"id": 2, "title": "finds", "state": "passed", "ms": 1, "day": "2026-01-05"},
    {"id": 3, "title": "finds", "state": "passed", "ms": 1}]},
  {"file": "/ci/test/orders.js", "tests": [
    {"id": 4, "title": "refunds an order", "state": "failed", "ms": 212, "tags": ["db", "a, b", "x"],
     "error": {"message": "expected \u001b[1m200\u001b[0m\n12345at refund"}},
    {"id": 5, "title": "refunds | twice", "state": "failed", "ms": 198, "retries": 2}]}],
"hosts": {"db 1": {"up": false, "ports": [1, 2]}, "web": {"up": "true", "ports": []}}}"#;

const VIEW: &str = r#"# jsonfit 5be07d11a9c4f382: a sample; "at" fills each [*].
summary.passed: 3
summary.failed: 2
(also started_at, config, +1)

## suites[*].tests[*]: 4 of 5, failed first, then slowest
state: passed ×3 | failed ×2
retries: 2 ×1 | (missing) ×4
title: finds ×2 | +3 values
ms: min 1 | median 198 | max 90210 at 0,0 | sum 90622
day: min 2026-01-04 | max 2026-01-05 at 0,1
at | title | ms | tags[*] | ../file
../file starts with: /ci/test/
where state: failed
1,0 | refunds an order | 212 | db, "a, b", +1 | …orders.js
  error.message:
  > expected 200
  > …[+5 chars]at refund
1,1 | "refunds | twice" | 198 | | …orders.js
otherwise
0,0 | builds the index | 90210 | | …search.js
0,1 ×2 | finds | 1 | | …search.js
(note free text)
(also id)

## hosts[*]: 2 of 2
at | Up=up | len(ports) | =depth
"db 1" | false | 2 | 1
web | "true" | 0 | 1

## suites..tags[*]: 1 of 3
at | @
suites[1].tests[0].tags[2] | x
"#;

fn at<'d>(root: Node<'d>, path: &str) -> Node<'d> {
    path.split('/').fold(root, |node, step| match step.parse() {
        Ok(index) => node.children().nth(index).unwrap(),
        Err(_) => node.get(step).unwrap(),
    })
}

#[test]
fn a_true_view_tells_what_it_shows() {
    let source = Document::parse(SOURCE).unwrap();
    let shown = check_view(VIEW, source.root()).unwrap();
    let id = |path| at(source.root(), path).id();

    assert_eq!(shown.extent(id("suites/1/file")), Some(Extent::Whole));
    assert_eq!(shown.extent(id("suites/1/tests/0/state")), Some(Extent::Whole));
    assert_eq!(shown.extent(id("suites/1/tests/0/error/message")), Some(Extent::Chars(22)));
    assert_eq!(shown.extent(id("suites/0/tests/0/state")), None);
    assert!(shown.is_counted(id("suites/0/tests/0/state")));
    assert!(!shown.is_counted(id("suites/0/tests/0/ms")));
    assert!(shown.has_key(id("hosts/db 1")));
}

#[test]
fn each_lie_in_a_view_is_caught() {
    let source = Document::parse(SOURCE).unwrap();
    let lies = [
        ("passed: 3", "passed: 4", "wrong value"),
        ("started_at, ", "ended_at, ", "no member"),
        ("config, +1", "config", "neither shown nor named"),
        ("(also id)\n", "", "neither shown nor named"),
        ("4 of 5", "4 of 6", "there are 5 items"),
        ("4 of 5", "3 of 5", "4 rows follow"),
        ("failed ×2", "failed ×1", "wrong count"),
        (" | (missing) ×4", "", "4 items lack"),
        ("+3 values", "+2 values", "3 values are not listed"),
        ("median 198", "median 212", "wrong median"),
        ("sum 90622", "sum 90623", "wrong sum"),
        ("90210 at 0,0", "90210 at 0,1", "is not at"),
        ("min 2026-01-04", "min 2026-01-05", "wrong min"),
        ("/ci/test/\n", "/ci/\n", "wrong value"),
        ("where state: failed", "where state: passed", "`where`"),
        ("otherwise\n", "", "`where`"),
        (", +1 |", " |", "has 3 values"),
        ("+5 chars", "+4 chars", "wrong value"),
        ("\"refunds | twice\"", "refunds | twice", "5 cells"),
        ("1,1 |", "1,2 |", "no item"),
        ("1,1 |", "1,0 |", "stands twice"),
        ("0,1 ×2", "0,1 ×3", "2 items have these values"),
        ("\"db 1\"", "db 1", "must be quoted"),
        ("\"true\"", "true", "wrong value"),
        ("false | 2", "false | 3", "wrong value"),
        ("tags[2] | x", "tags[1] | x", "wrong value"),
    ];
    assert_each_is_caught(VIEW, &lies, |view| check_view(view, source.root()));
}

#[test]
fn with_no_title_it_must_be_the_whole_source() {
    let source = Document::parse("[1, 2]").unwrap();
    assert!(check_view("[1,2]\n", source.root()).is_ok());
    assert!(check_view("[1]\n", source.root()).is_err());
}
