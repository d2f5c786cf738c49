//! The tool list.

use serde_json::{Value, json};

use crate::wire::{Wire, call, parse, request, rows, saying, text};

fn list(wire: &Wire, page: Value) -> Vec<Value> {
    wire.exchange(request(1, "tools/list", json!({})), page)["tools"].as_array().unwrap().clone()
}

fn names(wire: &Wire, page: Value) -> Vec<Value> {
    list(wire, page).iter().map(|tool| tool["name"].clone()).collect()
}

#[test]
fn the_tool_is_added_to_the_last_page_only() {
    let wire = Wire::new();
    for _ in 0..2 {
        assert_eq!(names(&wire, json!({"tools": [{"name": "a"}], "nextCursor": "2"})), ["a"]);
        assert_eq!(names(&wire, json!({"tools": [{"name": "b"}], "nextCursor": ""})), ["b"]);
        assert_eq!(names(&wire, json!({"tools": [], "nextCursor": null})), ["json_get"]);
    }
}

#[test]
fn the_servers_tools_keep_their_names() {
    let wire = Wire::new();
    names(&wire, json!({"tools": [{"name": "json_get"}], "nextCursor": "2"}));
    let last = names(&wire, json!({"tools": [{"name": "jsonfit_get"}]}));
    assert_eq!(last, ["jsonfit_get", "jsonfit_get_"]);

    let fitted = parse(text(&wire.exchange(call(2, "json_get", json!({})), saying(rows(900)))));
    assert!(fitted["hint"].as_str().unwrap().contains("jsonfit_get_(ref="));
    let answer = wire.answer("jsonfit_get_", json!({"ref": fitted["$fit"], "path": "$[7].id"}));
    assert_eq!(text(&answer), "7");
}

#[test]
fn only_the_output_schema_goes() {
    let wire = Wire::new();
    wire.client(request(1, "tools/list", json!({})));
    let page = r#"{"id":1,"result":{"tools":[{"outputSchema":{},"name":"a","inputSchema":{"max": 1.0}}]}}"#;
    let kept = r#"{"id":1,"result":{"tools":[{"name":"a","inputSchema":{"max": 1.0}},{"#;
    assert!(wire.server(page).starts_with(kept));
}

#[test]
fn the_output_schema_stays_where_results_cannot_change() {
    let page =
        json!({"tools": [{"name": "a", "outputSchema": {}}, {"name": "b", "outputSchema": {}}]});
    for redact in [true, false] {
        let wire = Wire::with(json!({"no_redact": !redact}), |proxy| proxy.exempt("a"));
        let tools = list(&wire, page.clone());
        assert_eq!(tools[0].get("outputSchema").is_none(), redact);
        assert_eq!(tools[1].get("outputSchema"), None);
    }
}
