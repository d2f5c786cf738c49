//! Properties of messages made from the protocol's words in any arrangement.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::wire::{Wire, parse, reply, request, rows, secret};

const KEYS: &str = "result error params id method content structuredContent text resource uri \
    tools name outputSchema nextCursor task taskId statusMessage message data arguments";

fn anything() -> impl Strategy<Value = Value> {
    let texts = ["tools/call", "json_get", "[1", "é {\"a\":1} [", &secret(), &rows(40).to_string()];
    let leaves = texts.map(Value::from).into_iter().chain([json!(1), json!(null)]);
    select(leaves.collect::<Vec<_>>()).prop_recursive(4, 40, 6, |inner| {
        let member = (select(KEYS.split_whitespace().collect::<Vec<_>>()), inner.clone());
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Value::from),
            prop::collection::vec(member, 0..7).prop_map(Value::from_iter),
        ]
    })
}

fn message() -> impl Strategy<Value = Value> {
    let block = prop_oneof![anything(), anything().prop_map(|v| json!({"text": v.to_string()}))];
    let parts = (prop::collection::vec(block, 0..9), anything(), anything());
    let result = parts.prop_map(|(content, structured, tools)| {
        json!({"content": content, "structuredContent": structured, "tools": tools})
    });
    prop_oneof![anything(), result.prop_map(|result| reply(&json!(1), result))]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn json_stays_json_and_keeps_its_id(
        message in message(),
        method in select(vec!["tools/call", "tools/list", "tasks/get"]),
    ) {
        let wire = Wire::with(json!({"tokens": 200, "no_store": true}), |proxy| proxy);
        wire.client(request(1, method, json!({})));
        let passed = parse(&wire.server(&message));
        // Anything else is a line of the server's log, in which an `id` may be a secret.
        if ["method", "result", "error"].iter().any(|name| message.get(name).is_some()) {
            prop_assert_eq!(passed.get("id"), message.get("id"));
        }

        let (to_server, to_client) = wire.client(&message);
        let sent: Vec<_> = to_server.into_iter().chain(to_client).map(|line| parse(&line)).collect();
        prop_assert!(!sent.is_empty());
    }
}
