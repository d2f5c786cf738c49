//! Costly queries are refused, and deep documents need no stack.

use jsonfit_query::{Error, Limit, Query};

use crate::{ask, at, query, try_ask};

fn limit_of<T: std::fmt::Debug>(result: Result<T, Error>) -> Limit {
    match result {
        Err(Error::TooCostly { limit, .. }) => limit,
        other => panic!("{other:?}"),
    }
}

fn nested(depth: usize, inner: &str) -> String {
    format!("{}{inner}{}", r#"{"a":["#.repeat(depth / 2), "]}".repeat(depth / 2))
}

#[test]
fn nesting_is_limited() {
    for opening in ["(", "@[?", "length(", "!("] {
        let text = format!("$[?{}", opening.repeat(100_000));
        assert_eq!(limit_of(Query::parse(&text)), Limit::Nesting);
    }
    let deepest = format!("${}{}", "[?@".repeat(32), "]".repeat(32));
    assert_ne!(ask(&nested(40, "1"), at(&deepest)), "[]");
}

#[test]
fn each_cost_is_limited() {
    let deep = nested(1000, &format!("{:?}", "x".repeat(100_000)));
    for (path, limit) in [
        ("$..*..*..*".to_owned(), Limit::Matches),
        (format!("${}", "[*,*]".repeat(40)), Limit::Matches),
        ("$..*".to_owned(), Limit::AnswerBytes),
        ("$..[?search(@,'(x{0,99}z){99}y')]".to_owned(), Limit::Steps),
        ("$..[?search(@,'((x{999}){999}){999}')]".to_owned(), Limit::PatternBytes),
    ] {
        assert_eq!(limit_of(try_ask(&deep, at(&path)).map(drop)), limit, "{path}");
    }
}

#[test]
fn a_path_from_the_root_is_run_once_for_all_items() {
    let numbers = format!("{:?}", (0..20_000).collect::<Vec<_>>());
    assert_eq!(ask(&numbers, at("$[?@ == $[-1]]")), "[19999]");
}

#[test]
fn depth_needs_no_stack() {
    let twins = format!("[{0},{0}]", nested(1022, r#"{"b":"x"}"#));
    assert_eq!(ask(&twins, at("$[?@ == $[0]]")), twins);
    assert_eq!(ask(&twins, at("$").fields([query("b")])), twins);
    assert_eq!(ask(&twins, at("$..b")), r#"["x","x"]"#);
    assert!(ask(&twins, at("$").find("x")).starts_with(r#"[{"path":"$[0]","#));
}
