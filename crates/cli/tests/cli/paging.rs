//! Running each hint as typed visits every item, or every character, once.

use serde_json::{Value, json};

use crate::markers::rows;
use crate::sandbox::{Sandbox, hinted, jobs};

/// What each page shows.
fn pages(sandbox: &Sandbox, first: &str) -> Vec<Value> {
    let (mut shown, mut next) = (Vec::new(), Some(first.to_owned()));
    while let Some(command) = next {
        assert!(shown.len() < 100, "paging does not end: {command}");
        let page = sandbox.shell(&format!("{command} -t 500")).json();
        let turns_the_page = |command: &&str| command.contains(":]'") || command.contains("--from");
        next = hinted(&page).filter(turns_the_page).map(str::to_owned);
        shown.push(if page.get("$fit").is_some() { page["data"].clone() } else { page });
    }
    assert!(shown.len() > 2, "{shown:?}");
    shown
}

fn ids(sandbox: &Sandbox, first: &str) -> Vec<Value> {
    let items = |page: Value| match page {
        Value::Object(table) => rows(&table),
        page => page.as_array().unwrap().clone(),
    };
    let items = pages(sandbox, first).into_iter().flat_map(items);
    items.filter(|item| item.get("$skip").is_none()).map(|item| item["id"].clone()).collect()
}

#[test]
fn a_slice_is_paged_in_order() {
    let found = ids(&Sandbox::new(), "jsonfit get jobs.json '$.jobs[150:]'");
    assert_eq!(found, (150..300).collect::<Vec<_>>());
}

#[test]
fn a_sorted_answer_is_paged_in_order_in_the_store_that_was_named() {
    let mut expected: Vec<usize> = (0..300).collect();
    expected.sort_by_key(|id| std::cmp::Reverse(id * 37 % 1000));
    let flags = r#"--store "it's here.db" --namespace=-a --fields id,ms"#;
    let sandbox = Sandbox::new();
    assert_eq!(ids(&sandbox, &format!("jsonfit get jobs.json --sort ms --desc {flags}")), expected);
    assert!(!sandbox.path("store.db").exists());
}

#[test]
fn an_item_larger_than_a_page_does_not_stall_it() {
    let (sandbox, mut document) = (Sandbox::new(), jobs(40));
    for large in [0, 20, 21, 39] {
        document["jobs"][large]["log"] = json!("a long line\n".repeat(900));
    }
    sandbox.write("in.json", document.to_string());
    assert_eq!(ids(&sandbox, "jsonfit get in.json '.jobs[:]'"), (0..40).collect::<Vec<_>>());
}

#[test]
fn a_string_item_larger_than_a_page_does_not_stall_it() {
    let sandbox = Sandbox::new();
    sandbox.write("in.json", json!(vec!["a long line\n".repeat(200); 3]).to_string());
    assert_eq!(pages(&sandbox, "jsonfit get in.json '[:]' --no-tables").len(), 3);
}

#[test]
fn a_long_string_is_paged_by_characters() {
    let sandbox = Sandbox::new();
    let log: String = (0..300).map(|line| format!("línea {line} \"😀\"\n")).collect();
    sandbox.write("in.json", json!({"log": log}).to_string());
    let pages = pages(&sandbox, "jsonfit get in.json log");
    let starts = pages.iter().filter_map(|page| page.as_str()?.split("…[+").next());
    assert_eq!(starts.collect::<String>(), log);
}
