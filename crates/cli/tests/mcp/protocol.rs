//! The server, against the letter of the specification.

use serde_json::{Value, json};

use crate::host::Host;

fn opened(revision: &str) -> Host {
    let mut host = Host::start(&[]);
    host.initialize(revision);
    host
}

fn ping(id: u32) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": "ping"})
}

fn fit(id: u32, document: &str) -> Value {
    let params = json!({"name": "json_fit", "arguments": {"document": document, "tokens": 200}});
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params})
}

fn large() -> String {
    json!((0..2000).collect::<Vec<_>>()).to_string()
}

#[test]
fn a_cancelled_call_gets_no_reply() {
    let mut host = opened("2025-11-25");
    let store = rusqlite::Connection::open(host.folder.path().join("store.db")).unwrap();
    store.execute_batch("BEGIN EXCLUSIVE").unwrap();
    host.say(fit(1, &large()));
    let params = json!({"requestId": 1});
    host.say(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}));
    host.say(ping(2));
    assert_eq!(host.hear_json()["id"], 2);
    drop(store);
    host.say(fit(3, &large()));
    assert_eq!(host.hear_json()["id"], 3);
    drop(host.process.stdin.take());
    assert_eq!(host.hear(), "");
}

#[test]
fn a_request_that_cannot_be_taken_is_told_why() {
    let half = fit(1, "HALF").to_string().replace("HALF", r"\ud83d");
    let long = "1".repeat(16 << 20);
    let id_last = format!(r#"{{"method":"ping","params":{{"a":"{long}"}},"id":1}}"#);
    let table = [
        (half, -32602, "lone surrogate"),
        (
            id_last,
            -32600,
            "16 MiB; save the document under a --root folder, and give its name as `file`",
        ),
        (json!({"id": 1, "method": "ping"}).to_string(), -32600, "jsonrpc"),
    ];
    let mut host = opened("2025-11-25");
    for (line, code, cause) in table {
        host.say(line);
        let reply = host.hear_json();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(1), &json!(code)));
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
    }
    host.say(ping(2));
    assert_eq!(host.hear_json()["result"], json!({}));
}

#[test]
fn batches_work_in_the_one_revision_that_has_them() {
    let told = json!({"jsonrpc": "2.0", "method": "notifications/roots/list_changed"});
    let batch = json!([fit(1, "[1]"), told, ping(2), {"id": 3}]);
    let mut host = opened("2025-03-26");
    host.say(json!([told]));
    host.say(&batch);
    assert_eq!(host.hear_batch(), [1, 2, 3]);

    let mut host = opened("2025-06-18");
    host.say(&batch);
    assert_eq!(host.hear_json()["error"]["code"], -32600);
}

#[test]
fn a_whole_float_is_an_integer() {
    let mut host = Host::start(&[]);
    let mut with = |tokens| host.call("json_fit", json!({"document": large(), "tokens": tokens}));
    assert_eq!(with(json!(500.0)).unwrap(), with(json!(500)).unwrap());
    assert!(with(json!(500.5)).unwrap_err().contains("`tokens`"));
}

#[test]
fn a_bad_cursor_is_an_invalid_parameter() {
    let mut host = Host::start(&[]);
    for cursor in [json!("never-given"), json!(""), json!(7)] {
        assert_eq!(host.ask("tools/list", json!({"cursor": cursor}))["error"]["code"], -32602);
    }
}
