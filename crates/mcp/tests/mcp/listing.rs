//! The tool list.

use serde_json::{Value, json};

use crate::wire::{Wire, call, parse, request, rows, saying, text};

fn list(wire: &Wire, cursor: Option<&str>, page: Value) -> Vec<Value> {
    let asking = request(1, "tools/list", json!({"cursor": cursor}));
    wire.exchange(asking, page)["tools"].as_array().unwrap().clone()
}

/// The names that the client sees on a page of these tools.
fn names(wire: &Wire, cursor: Option<&str>, tools: &[&str]) -> Vec<Value> {
    let tools: Vec<_> = tools.iter().map(|name| json!({"name": name})).collect();
    let page = json!({"tools": tools, "nextCursor": "more"});
    list(wire, cursor, page).iter().map(|tool| tool["name"].clone()).collect()
}

#[test]
fn the_tool_is_added_to_the_first_page_only() {
    let wire = Wire::new();
    for _ in 0..2 {
        assert_eq!(names(&wire, None, &["a"]), ["a", "json_get"]);
        assert_eq!(names(&wire, Some("2"), &["b"]), ["b"]);
        assert_eq!(names(&wire, Some(""), &["c"]), ["c"]);
    }
    assert_eq!(names(&wire, None, &[]), ["json_get"]);
}

#[test]
fn the_first_pages_tools_keep_their_names() {
    let wire = Wire::new();
    let first = names(&wire, None, &["json_get", "jsonfit_get"]);
    assert_eq!(first, ["json_get", "jsonfit_get", "jsonfit_get_"]);

    let fitted = parse(text(&wire.exchange(call(2, "json_get", json!({})), saying(rows(900)))));
    assert!(fitted["hint"].as_str().unwrap().contains("jsonfit_get_(ref="));
    let answer = wire.answer("jsonfit_get_", json!({"ref": fitted["$fit"], "path": "$[7].id"}));
    assert_eq!(text(&answer), "7");
}

#[test]
fn a_later_tool_with_the_proxys_name_is_called_by_another() {
    let wire = Wire::new();
    names(&wire, None, &["a"]);
    assert_eq!(names(&wire, Some("2"), &["json_get"]), ["server_json_get"]);
    let (to_server, _) = wire.client(call(2, "server_json_get", json!({})));
    assert_eq!(parse(&to_server.unwrap()), call(2, "json_get", json!({})));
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
        let tools = list(&wire, None, page.clone());
        assert_eq!(tools[0].get("outputSchema").is_none(), redact);
        assert_eq!(tools[1].get("outputSchema"), None);
    }
}
