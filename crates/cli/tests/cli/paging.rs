//! Running each hint as typed comes to an end, and visits every item or character once.

use serde_json::{Map, Value, json};

use crate::markers::rows;
use crate::sandbox::{Sandbox, hinted, jobs};

/// The command in the hint of a condensate or a view.
fn next_command(output: &str) -> Option<String> {
    match output.parse::<Value>() {
        Ok(json) if json["hint"].as_str()?.contains("jsonfit get ") => {
            hinted(&json).map(Into::into)
        }
        Ok(_) => None,
        Err(_) => Some(output.lines().next()?.split_once(": jsonfit get ")?.1)
            .map(|arguments| format!("jsonfit get {arguments}")),
    }
}

/// The output of `first`, and of each hint in turn.
fn outputs(sandbox: &Sandbox, first: &str) -> Vec<String> {
    let (mut outputs, mut next) = (Vec::new(), Some(first.to_owned()));
    while let Some(command) = next {
        let output = sandbox.shell(&command).text();
        assert!(outputs.len() < 100 && !outputs.contains(&output), "no end: {command}");
        next = next_command(&output);
        outputs.push(output);
    }
    assert!(outputs.len() > 1, "{outputs:?}");
    outputs
}

/// What each output shows.
fn pages(sandbox: &Sandbox, first: &str) -> Vec<Value> {
    let data = |page: Value| if page.get("$fit").is_some() { page["data"].clone() } else { page };
    outputs(sandbox, first).iter().map(|page| data(page.parse().unwrap())).collect()
}

fn items(page: &Value) -> Vec<Value> {
    let all = page.as_object().map_or_else(|| page.as_array().unwrap().clone(), rows);
    all.into_iter().filter(|item| item.get("$skip").is_none()).collect()
}

fn ids(sandbox: &Sandbox, first: &str) -> Vec<Value> {
    let items = pages(sandbox, first).into_iter().flat_map(|page| items(&page));
    items.filter_map(|item| item.get("id").cloned()).collect()
}

fn with(document: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.json", document.to_string());
    sandbox
}

#[test]
fn a_slice_is_paged_in_order_up_to_its_end() {
    let sandbox = Sandbox::new();
    let found = ids(&sandbox, "jsonfit get jobs.json '$.jobs[150:]' -t 500");
    assert_eq!(found, (150..300).collect::<Vec<_>>());
    let found = ids(&sandbox, "jsonfit get jobs.json '$.jobs[20:90]' --max-bytes 1500");
    assert_eq!(found, (20..90).collect::<Vec<_>>());
}

#[test]
fn a_sorted_answer_is_paged_in_order_in_the_store_that_was_named() {
    let mut expected: Vec<usize> = (0..300).collect();
    expected.sort_by_key(|id| std::cmp::Reverse(id * 37 % 1000));
    let flags = r#"--store "it's here.db" --namespace=-a --fields id,ms -t 500"#;
    let sandbox = Sandbox::new();
    assert_eq!(ids(&sandbox, &format!("jsonfit get jobs.json --sort ms --desc {flags}")), expected);
    assert!(!sandbox.path("store.db").exists());
}

#[test]
fn a_page_s_hint_repeats_the_flags_that_matter() {
    let flags = "-t 600 --max-bytes 9000 --schema none --no-tables --pretty --tokenizer cl100k";
    let page = Sandbox::new().run(&format!("get jobs.json 'jobs[:]' --redact-pattern zz {flags}"));
    let command = next_command(&page.text()).unwrap();
    assert!(command.ends_with(flags) && !command.contains("zz"), "{command}");
}

#[test]
fn a_view_s_pages_repeat_the_question_and_keep_the_source_s_indexes() {
    let first = r#"jsonfit get jobs.json "jobs[?@.state=='ok' && @.id>199]" --fields ms --view"#;
    let views = outputs(&Sandbox::new(), &format!("{first} --offset 0 -t 250")).concat();
    let rows = views.lines().filter_map(|line| line.split_once(" | ")?.0.parse().ok());
    let expected = (200..300).filter(|id| id % 97 != 5);
    assert_eq!(rows.collect::<Vec<usize>>(), expected.collect::<Vec<_>>(), "{views}");
}

#[test]
fn an_item_larger_than_a_page_does_not_stall_it() {
    let mut document = jobs(40);
    for large in [0, 20, 21, 39] {
        document["jobs"][large]["log"] = json!("a long line\n".repeat(200));
    }
    let found = ids(&with(&document), "jsonfit get in.json '.jobs[:]' -t 500 --no-tables");
    assert_eq!(found, (0..40).collect::<Vec<_>>());
}

#[test]
fn a_long_string_is_paged_by_characters() {
    let log: String = (0..300).map(|line| format!("línea {line} \"😀\"\n")).collect();
    let sandbox = with(&json!({"log": log}));
    for from in [0, 40] {
        let pages = pages(&sandbox, &format!("jsonfit get in.json log --from {from} -t 900"));
        let pieces = pages.iter().flat_map(|page| page.as_str().unwrap().split("…[+"));
        let texts = pieces.map(|piece| piece.split_once(" chars]").map_or(piece, |it| it.1));
        assert_eq!(texts.collect::<String>(), log.chars().skip(from).collect::<String>());
    }
}

#[test]
fn the_hint_of_a_wide_map_leads_to_all_its_members() {
    let map: Map<_, _> = (0..2000).map(|at| (format!("k{at}"), json!(at))).collect();
    let pages = pages(&with(&map.clone().into()), "jsonfit in.json -t 500");
    let members = pages.iter().flat_map(|page| page.as_object().unwrap().clone());
    assert_eq!(members.filter(|(key, _)| key.starts_with('k')).collect::<Map<_, _>>(), map);
}

#[test]
fn json_in_a_string_is_paged_by_its_items() {
    let sandbox = with(&json!({"body": jobs(90)["jobs"].to_string()}));
    let pages = pages(&sandbox, "jsonfit get in.json '$.body' -t 500");
    let found = pages.iter().flat_map(|page| items(&page["$json"])).map(|it| it["id"].clone());
    assert_eq!(found.collect::<Vec<_>>(), (0..90).collect::<Vec<_>>());
}

#[test]
fn a_page_of_a_hundred_tokens_has_a_hint() {
    let found = ids(&Sandbox::new(), "jsonfit get jobs.json 'jobs[290:]' -t 100");
    assert_eq!(found, (290..300).collect::<Vec<_>>());
}

#[test]
fn with_fields_the_hint_leads_to_each_row_with_all_of_them() {
    let deps = |id: usize| (0..id % 9).map(|at| format!("dep-{id}-{at}")).collect::<Vec<_>>();
    let row = |id| json!({"id": id, "deps": deps(id), "size": 3});
    let sandbox = with(&json!({"packages": (0..150).map(row).collect::<Value>()}));
    for first in [
        "in.json --fields id,deps",
        "view in.json --fields packages.id,packages.deps",
        "get in.json packages --fields id,deps",
        "get in.json packages --fields id,deps --view",
    ] {
        let all = outputs(&sandbox, &format!("jsonfit {first} -t 500")).concat();
        let lost: Vec<_> = (0..150).flat_map(deps).filter(|dep| !all.contains(dep)).collect();
        assert!(lost.is_empty() && !all.contains("size"), "{first}: {lost:?}");
    }
}
