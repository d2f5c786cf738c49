//! MCP Apps: what an app's page reads is redacted, but never cut.

use serde_json::{Value, json};

use crate::wire::*;

/// A connection to a server with a tool `chart`, which has a page, and `poll`, which the page calls.
fn connected(shows_pages: bool) -> Wire {
    let wire = Wire::new();
    let extensions =
        if shows_pages { json!({"io.modelcontextprotocol/ui": {}}) } else { json!({}) };
    let opening = json!({"capabilities": {"extensions": extensions}});
    wire.exchange(request(0, "initialize", opening), json!({}));
    let tools = json!([
        {"name": "chart", "_meta": {"ui": {"resourceUri": "ui://chart"}}},
        {"name": "poll", "_meta": {"ui": {"visibility": ["app"]}}},
    ]);
    wire.exchange(request(1, "tools/list", json!({})), json!({"tools": tools}));
    wire
}

fn both(key: &str) -> Value {
    json!({"content": [block(rows(900))], "structuredContent": {"rows": rows(900), "key": key}})
}

#[test]
fn a_result_for_the_page_alone_is_whole() {
    let result = connected(true).exchange(call(2, "poll", json!({})), both(&secret()));
    assert_eq!(result, both("[REDACTED]"));
}

#[test]
fn of_a_shared_result_only_the_models_part_is_cut() {
    let wire = connected(true);
    let result = wire.exchange(call(2, "chart", json!({})), both(&secret()));
    assert_eq!(result["structuredContent"], both("[REDACTED]")["structuredContent"]);
    assert!(cost(&saying(text(&result))) <= BUDGET);
    assert_eq!(wire.exchange(call(3, "chart", json!({})), saying(rows(900))), saying(rows(900)));
}

#[test]
fn all_is_the_models_where_the_client_shows_no_pages() {
    assert!(cost(&connected(false).exchange(call(2, "chart", json!({})), both(""))) <= BUDGET);
}

#[test]
fn a_page_is_whole() {
    let wire = connected(true);
    let page = json!({"uri": "ui://chart", "text": format!("<script>\n{}\n</script>", rows(900))});
    let embedded = json!({"content": [{"type": "resource", "resource": page}]});
    assert_eq!(wire.result(embedded.clone()), embedded);
    let read = json!({"contents": [page]});
    assert_eq!(wire.exchange(request(2, "resources/read", json!({})), read.clone()), read);
}
