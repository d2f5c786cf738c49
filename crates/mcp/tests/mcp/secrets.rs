//! Secrets outside a tool's text: every message of the server's is redacted.

use serde_json::{Value, json};

use crate::wire::*;

fn address(password: &str) -> String {
    format!("postgres://app:{password}@db/shop")
}

/// Each method's result, with `key` wherever a server could put a secret.
fn results(key: &str) -> Vec<(&'static str, Value)> {
    let link = json!({"type": "resource_link", "uri": address(key), "name": key, "title": key});
    let contents = json!({"uri": address(key), "text": format!(r#"{{"password": "{key}"}}"#)});
    let embedded = json!({"type": "resource", "resource": contents});
    vec![
        ("initialize", json!({"instructions": key})),
        ("tools/call", json!({"content": [link, embedded]})),
        ("tasks/list", json!({"tasks": [{"taskId": "t", "statusMessage": key}]})),
        ("resources/list", json!({"resources": [link]})),
        ("resources/read", json!({"contents": [contents]})),
        ("prompts/list", json!({"prompts": [{"name": "a", "description": key}]})),
        ("prompts/get", json!({"messages": [{"role": "user", "content": embedded}]})),
        ("completion/complete", json!({"completion": {"values": [key]}})),
        ("tools/call", json!({"inputRequests": {"id": sampling(key)}})),
        ("x/unknown", json!({"anything": [key]})),
    ]
}

fn sampling(key: &str) -> Value {
    let messages = json!([{"role": "user", "content": block(key)}]);
    let params = json!({"messages": messages, "systemPrompt": key, "maxTokens": 100});
    json!({"id": 1, "method": "sampling/createMessage", "params": params})
}

/// What a server sends unasked.
fn messages(key: &str) -> Vec<Value> {
    let told = |what, params| json!({"method": format!("notifications/{what}"), "params": params});
    vec![
        sampling(key),
        json!({"id": 2, "method": "elicitation/create", "params": {"message": key}}),
        told("message", json!({"level": "info", "data": {"password": key}})),
        told("progress", json!({"progressToken": 1, "progress": 1, "message": key})),
        told("resources/updated", json!({"uri": address(key)})),
        told("tasks/status", json!({"taskId": "t", "statusMessage": key})),
    ]
}

#[test]
fn every_message_loses_its_secrets_and_nothing_else() {
    let wire = Wire::new();
    for ((method, original), (_, masked)) in
        results(&secret()).into_iter().zip(results("[REDACTED]"))
    {
        assert_eq!(wire.exchange(request(1, method, json!({})), original), masked, "{method}");
    }
    for (original, masked) in messages(&secret()).into_iter().zip(messages("[REDACTED]")) {
        assert_eq!(parse(&wire.server(original)), masked);
    }
}

#[test]
fn what_the_protocol_needs_back_is_kept() {
    let (wire, key) = (Wire::new(), secret());
    let page = json!({"nextCursor": key, "contents": [{"uri": "x:1", "blob": key}]});
    assert_eq!(wire.exchange(request(1, "resources/read", json!({})), page.clone()), page);
    let params = json!({"mode": "url", "url": format!("https://example.com/?token={key}")});
    let login = json!({"id": key, "method": "elicitation/create", "params": params});
    assert_eq!(parse(&wire.server(&login)), login);
}

#[test]
fn a_masked_address_can_still_be_read_but_not_given_to_a_tool() {
    let wire = Wire::new();
    let real = [address(&secret()), address("hunter2hunter2")];
    let listed = json!({"resources": [{"uri": real[0]}, {"uri": real[1]}]});
    let listed = wire.exchange(request(1, "resources/list", json!({})), listed);
    for (resource, real) in listed["resources"].as_array().unwrap().iter().zip(real) {
        assert!(resource["uri"].as_str().unwrap().starts_with(&address("[REDACTED]")));
        let (sent, _) = wire.client(request(2, "resources/read", resource.clone()));
        assert_eq!(parse(&sent.unwrap())["params"]["uri"], real);
        assert_eq!(wire.answer("fetch", resource.clone())["isError"], true);
    }
}

#[test]
fn an_address_made_from_a_masked_template_can_be_read() {
    let wire = Wire::new();
    let listed = json!({"resourceTemplates": [{"uriTemplate": address(&secret()) + "/{table}"}]});
    let listed = wire.exchange(request(1, "resources/templates/list", json!({})), listed);
    let template = listed["resourceTemplates"][0]["uriTemplate"].as_str().unwrap();
    assert_eq!(template, address("[REDACTED]") + "/{table}");
    let read = request(2, "resources/read", json!({"uri": template.replace("{table}", "orders")}));
    assert_eq!(
        parse(&wire.client(read).0.unwrap())["params"]["uri"],
        address(&secret()) + "/orders"
    );
}
