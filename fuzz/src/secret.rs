//! One secret, and the ways to plant it that the rules promise to catch.

use serde_json::{Value, json};

const SECRET: &str = "q7Zk2mZw9RZB4nZc8LZd3fZh6JZs5tZu1YZa";

pub(crate) const PLANTED: &[fn() -> Value] = &[
    || json!({ "apiKey": SECRET }),
    || json!({ "credentials": { "all": [SECRET] } }),
    || json!({ "value": SECRET, "name": "DB_PASSWORD" }),
    || json!(["Authorization", SECRET]),
    || json!(["serve", "--password", SECRET]),
    || json!({ "kind": "Secret", "data": { "ca": SECRET } }),
    || json!({ format!("gh{}_{SECRET}", 'p'): 1 }),
    || json!(format!("é\nretrying with np{}_{SECRET} soon", 'm')),
    || json!(format!("postgres://app:{SECRET}@db/shop")),
    || json!(format!("user=app password={SECRET} retry=3")),
    || json!(format!("db:\n  token: {SECRET}\n")),
    || json!(format!("curl -H 'Authorization: Bearer {SECRET}'")),
    || json!(format!("got {} back", json!({ "body": { "secret": SECRET } }))),
];

/// Panics if `text` has the start, the middle or the end of the planted secret.
#[track_caller]
pub fn assert_no_secret(text: &str) {
    let parts = [&SECRET[..8], &SECRET[14..22], &SECRET[28..]];
    assert!(!parts.iter().any(|part| text.contains(part)), "the secret is left in {text}");
}

/// The fuzzer learns strings from comparisons, and would write the secret where nothing marks it.
pub(crate) fn unlike_the_secret(text: &str) -> String {
    text.replace('Z', "z")
}
