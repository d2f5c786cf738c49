//! One budget for a whole result.

use serde_json::{Value, json};

use crate::wire::*;

fn resource(name: usize, text: impl ToString) -> Value {
    json!({"type": "resource", "resource": {"uri": format!("x:{name}"), "text": text.to_string()}})
}

#[test]
fn every_part_shares_the_budget_and_has_its_ref() {
    let image = json!({"type": "image", "mimeType": "image/png", "data": secret().repeat(999)});
    let fenced = format!("Found these:\n```json\n{:#}\n```\nThat is all.", rows(700));
    let content =
        [block(rows(900)), image.clone(), resource(0, rows(800)), block(fenced), block("[ 1 ]")];
    let wire = Wire::with(json!({"tokens": 2000}), |proxy| proxy);
    let result = wire.result(
        json!({"content": content, "structuredContent": {"rows": rows(600)}, "isError": true}),
    );

    assert!((1500..=2000).contains(&cost(&result)), "{}", cost(&result));
    assert_eq!((&result["content"][1], &result["isError"]), (&image, &json!(true)));
    let [first, embedded, fenced, small, structured] = &words(&result)[..] else { panic!() };
    let fenced = fenced.strip_prefix("Found these:\n```json\n").unwrap();
    let fenced = fenced.strip_suffix("\n```\nThat is all.").unwrap();
    assert_eq!(small, "[ 1 ]");
    assert_eq!(wire.get(&parse(first), "$[-1].id"), 899);
    assert_eq!(wire.get(&parse(embedded), "$[-1].id"), 799);
    assert_eq!(wire.get(&parse(fenced), "$[-1].id"), 699);
    assert_eq!(wire.get(&parse(structured), "$.rows[-1].id"), 599);
}

#[test]
fn the_budget_holds_at_every_size_in_tokens_and_bytes() {
    let text = format!("{} Result: {}", "Some words first.".repeat(20), rows(300));
    let original = json!({"content": [block(text)], "structuredContent": {"rows": rows(300)}});
    for most in (400..2000).step_by(199) {
        let result = Wire::with(json!({"tokens": most}), |proxy| proxy).result(original.clone());
        assert!(cost(&result) <= most, "{most}");
        let options = json!({"tokens": 9999, "max_bytes": most * 3, "pretty": true});
        let result = Wire::with(options, |proxy| proxy).result(original.clone());
        assert!(words(&result).concat().len() <= most * 3, "{most}");
    }
}

#[test]
fn many_blocks_become_one_array() {
    let wire = Wire::new();
    let items = rows(500).as_array().unwrap().clone();
    let mut content: Vec<_> = items.iter().map(|item| block(format!("{item:#}"))).collect();
    content.insert(3, block("A note."));
    content.push(resource(7, "{\"last\":true}"));
    let result = wire.result(json!({"content": content}));

    assert!(cost(&result) <= BUDGET);
    assert_eq!(words(&result)[1..], ["A note."]);
    let gathered = parse(text(&result));
    assert_eq!(wire.get(&gathered, "$[321]"), items[321]);
    assert_eq!(wire.get(&gathered, "$[500]"), json!({"uri": "x:7", "json": {"last": true}}));

    let few = json!({"content": content[..20]});
    assert_eq!(wire.result(few.clone()), few);
}

#[test]
fn gathered_blocks_keep_their_audience() {
    let audiences =
        [json!({"audience": ["user"]}), json!({"audience": ["assistant"]}), json!(null)];
    let content = (0..600).map(|id| {
        let mut block = block(json!({"id": id, "reader": id % 3}));
        if id % 3 < 2 {
            block["annotations"] = audiences[id % 3].clone();
        }
        block
    });
    let wire = Wire::new();
    let result = wire.result(json!({"content": content.collect::<Vec<_>>()}));

    assert!(cost(&result) <= BUDGET);
    assert_eq!(words(&result).len(), 3);
    for (reader, gathered) in words(&result).iter().enumerate() {
        assert_eq!(result["content"][reader]["annotations"], audiences[reader]);
        assert_eq!(
            wire.get(&parse(gathered), "$[-1]"),
            json!({"id": 597 + reader, "reader": reader})
        );
    }
}

#[test]
fn a_few_blocks_stay_apart_while_the_budget_can_be_met() {
    let original = json!({"content": [block(rows(300)), block(rows(400)), block(rows(500))]});
    for (most, blocks) in [(500, 3), (45, 1)] {
        let result = Wire::with(json!({"tokens": most}), |proxy| proxy).result(original.clone());
        assert!(cost(&result) <= most);
        assert_eq!(words(&result).len(), blocks);
    }
}

#[test]
fn a_ratio_replaces_the_default_budget() {
    let original = rows(5000).to_string();
    let wire = Wire::with(json!({"tokens": null, "ratio": 0.25}), |proxy| proxy);
    let result = wire.result(saying(&original));
    assert!(cost(&result) > jsonfit::DEFAULT_TOKENS);
    assert!(text(&result).len() <= original.len() / 4);
}

#[test]
fn other_text_is_left_whole() {
    let guide = format!("{}\n```json\n{}\n```\n", "Read this. ".repeat(400), rows(20)).repeat(9);
    let code = format!("const rows = {};", rows(900));
    let wrapped = json!({"content": [block(&guide)], "structuredContent": {"content": guide}});
    for original in [saying(guide), saying(code), wrapped] {
        assert_eq!(Wire::new().result(original.clone()), original);
    }
}

#[test]
fn large_json_is_fitted_even_beside_text_that_is_over_the_budget() {
    let prose = "Read this. ".repeat(900);
    let result = Wire::new().result(saying(format!("{prose}\n{}", rows(900))));
    assert!(cost(&saying(text(&result).strip_prefix(&prose).unwrap())) <= BUDGET + 1);
}

#[test]
fn each_tool_has_its_allowance() {
    let wire = Wire::with(json!({}), |proxy| proxy.tool_tokens("short", 200).exempt("whole"));
    let of = |tool| wire.exchange(call(1, tool, json!({})), saying(rows(900)));
    assert!(cost(&of("short")) <= 200);
    assert!((201..=BUDGET).contains(&cost(&of("other"))));
    assert_eq!(of("whole"), saying(rows(900)));
}

#[test]
fn the_arguments_are_the_question() {
    let wire = Wire::new();
    let shows = |arguments| {
        text(&wire.exchange(call(1, "tool", arguments), saying(rows(900)))).contains("row654x")
    };
    assert!(shows(json!({"filter": {"name": "row654x"}, "body": "long ".repeat(999)})));
    assert!(!shows(json!({})));
}

#[test]
fn the_redacted_original_passes_when_the_store_fails() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let wire = Wire::with(json!({"store": file.path().join("store.db")}), |proxy| proxy);
    let with = |key: &str| {
        let blocks: Vec<_> = (0..99).map(|_| block(json!({"rows": rows(9), "key": key}))).collect();
        json!({"content": blocks})
    };
    assert_eq!(wire.result(with(&secret())), with("[REDACTED]"));
}

#[test]
fn a_key_that_occurs_twice_is_noted_where_fitting_drops_a_value() {
    let twice = |rows: Value| saying(format!(r#"{{"a":1,"rows":{rows},"a":2}}"#));
    let result = Wire::new().result(twice(rows(900)));
    assert!(cost(&result) <= BUDGET);
    assert_eq!(words(&result)[1..], ["jsonfit: the key $.a occurs twice; the last value counts"]);
    assert_eq!(Wire::new().result(twice(rows(2))), twice(rows(2)));
}
