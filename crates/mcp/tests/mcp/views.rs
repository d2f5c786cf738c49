//! The proxy with the option `view`.

use serde_json::{Value, json};

use crate::wire::*;

fn wire() -> Wire {
    Wire::with(json!({"view": true}), |proxy| proxy)
}

fn log(lines: usize) -> String {
    let line = |n| format!("commit {n:07x}\nAuthor: dev{n}\n    step {} of the work\n", n * 7);
    (0..lines).map(line).collect()
}

fn reference(view: &str) -> &str {
    &view.split_once("# jsonfit ").unwrap().1[..16]
}

#[test]
fn the_budget_holds_on_every_result() {
    let image = json!({"type": "image", "mimeType": "image/png", "data": "AAAA"});
    let many = |block: fn(usize) -> Value| json!({"content": Vec::from_iter((0..400).map(block))});
    let results = [
        saying(log(3000)),
        saying(format!("const rows = {};", rows(900))),
        json!({"content": [block(log(900)), image, block(rows(900))], "isError": true}),
        json!({"content": [], "structuredContent": {"rows": rows(900)}}),
        json!({"structuredContent": {"rows": rows(900)}}),
        many(|n| block(log(n % 7 + 1))),
        many(|n| block(json!({"id": n}))),
    ];
    for original in results {
        let result = wire().result(original.clone());
        assert!((20..=BUDGET).contains(&cost(&result)), "{result}");
        assert_eq!(result["isError"], original["isError"]);
    }
}

#[test]
fn a_result_within_the_budget_keeps_its_blocks() {
    let original = json!({"content": [block("{\"a\": 1, \"a\": 2}"), block("done")], "structuredContent": {"a": 2}});
    assert_eq!(wire().result(original.clone()), original);
}

#[test]
fn a_copy_in_structured_content_costs_nothing() {
    let (file, list) = (log(900), rows(900));
    let items = Vec::from_iter(list.as_array().unwrap().iter().map(block));
    let copies = [
        (vec![block(&file)], json!({"content": file})),
        (vec![block(format!("{:#}", json!({"rows": list})))], json!({"rows": list})),
        (items, json!({"result": list})),
    ];
    for (content, structured) in copies {
        let alone = wire().result(json!({"content": content}));
        assert_eq!(
            wire().result(json!({"content": content, "structuredContent": structured})),
            alone
        );
    }
}

#[test]
fn what_structured_content_adds_is_shown() {
    let file = log(900);
    let result = json!({"content": [block(&file)], "structuredContent": {"text": file, "size": 7}});
    assert!(text(&wire().result(result)).ends_with("==> structuredContent <==\n{\"size\":7}"));
}

#[test]
fn a_table_is_redacted_by_its_columns_and_can_be_queried() {
    let table = |rows: usize| {
        let rows = (0..rows).map(|id| format!("{id},user{id},swordfish{id}\n"));
        "id,name,password\n".to_owned() + &rows.collect::<String>()
    };
    let wire = wire();
    let small = wire.result(saying(table(2)));
    assert_eq!(text(&small), "id,name,password\n0,user0,[REDACTED]\n1,user1,[REDACTED]\n");
    let large = wire.result(saying(table(900)));
    let row = wire.answer("json_get", json!({"ref": reference(text(&large)), "path": "$[700]"}));
    assert_eq!(parse(text(&row)), json!({"id": 700, "name": "user700", "password": "[REDACTED]"}));
}

#[test]
fn a_view_is_not_written_back() {
    let wire = wire();
    let view = text(&wire.result(saying(log(3000)))).to_owned();
    let refusal = wire.answer("write", json!({"content": view}));
    assert!(text(&refusal).contains(&format!("ref=\"{}\"", reference(&view))));
    let mention = call(2, "write", json!({"content": format!("see {}", reference(&view))}));
    assert!(wire.client(mention).0.is_some());
}

#[test]
fn json_in_a_diff_is_left_as_it_is() {
    let diff = format!("--- a/x\n+++ b/x\n@@ -0,0 +1 @@\n+{}\n", rows(900));
    assert_eq!(Wire::new().result(saying(&diff)), saying(&diff));
    assert!(!text(&wire().result(saying(&diff))).contains("$fit"));
}
