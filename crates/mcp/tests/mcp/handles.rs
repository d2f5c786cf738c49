//! Values that look like secrets, but that a server expects to be sent back.

use serde_json::{Value, json};

use crate::wire::*;

const HANDLE: &str = "c7Qx91LmZp04TbVw";

fn asking(rows: Value) -> Value {
    json!({"confirmation_token": HANDLE, "password": "hunter2hunter2", "affected": rows})
}

#[test]
fn the_refusal_says_how_to_allow_a_handle() {
    let wire = Wire::new();
    let seen = parse(text(&wire.exchange(call(1, "plan", json!({})), saying(asking(rows(1))))));
    let refusal = wire.answer("apply", json!({"confirmation_token": seen["confirmation_token"]}));
    assert!(text(&refusal).contains("--allow-handle plan=confirmation_token"), "{refusal}");
}

#[test]
fn an_allowed_handle_is_shown_for_its_tool_alone() {
    let wire = Wire::with(json!({}), |proxy| proxy.allow_handle("plan", "confirmation_token"));
    let results = [
        saying(asking(rows(1))),
        saying(asking(rows(900))),
        json!({"content": [], "structuredContent": asking(rows(900))}),
        saying(format!("Send this back.\nconfirmation_token: {HANDLE}\npassword: hunter2hunter2")),
    ];
    for result in results {
        for tool in ["plan", "other"] {
            let seen = wire.exchange(call(1, tool, json!({})), result.clone()).to_string();
            assert_eq!(seen.contains(HANDLE), tool == "plan", "{seen}");
            assert!(!seen.contains("hunter2"), "{seen}");
        }
    }
    wire.exchange(call(2, "apply", json!({"confirmation_token": HANDLE})), saying("done"));
}
