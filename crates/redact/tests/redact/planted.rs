//! Secrets planted at random places in random documents, and random text near the rules' edges.

use jsonfit_core::Document;
use jsonfit_redact::Redactor;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::cases::{redact, redact_text};

/// The ways to plant a secret. None lets any part of it stay.
const PLANTERS: &[fn(&str) -> Value] = &[
    |secret| json!({ "apiKey": secret }),
    |secret| json!({ "credentials": { "all": [secret] } }),
    |secret| json!({ "value": secret, "name": "DB_PASSWORD" }),
    |secret| json!(["Authorization", secret]),
    |secret| json!(["serve", "--password", secret]),
    |secret| json!({ "kind": "Secret", "data": { "ca": secret } }),
    |secret| json!({ "kty": "EC", "d": secret }),
    |secret| json!({ format!("gh{}_{secret}", 'p'): 1 }),
    |secret| json!(format!("é\nretrying with np{}_{secret} soon", 'm')),
    |secret| json!(format!("postgres://app:{secret}@db/shop")),
    |secret| json!(format!("user=app password={secret} retry=3")),
    |secret| json!(format!("db:\n  token: {secret}\n")),
    |secret| json!(format!("curl -H 'Authorization: Bearer {secret}'")),
];

/// The ways to disguise a value.
const WRAPPERS: &[fn(Value) -> Value] = &[
    |value| json!([value]),
    |value| json!(json!({ "held": value }).to_string()),
    |value| json!(format!("got {} back", json!({ "body": value }))),
];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "password", "token", "Cookie", "Authorization", "key", "--secret", "Bearer ", "curl ", "-u ",
    "mysql -p", "=", ":", ": ", " ", "\n", "  ", "\"", "'", "\\", "\\n", "%3D", "%", "&", ";", ",",
    "{", "}", "[", "]", "<", ">", "</", "(", ")", "://", "@", "?", "|", "- ", "é", "日", "value",
    "{\"", "\":\"", "kind: Secret", "data:", "-----BEGIN ", "-----END ", "PRIVATE KEY-----", "eyJ",
    ".", "q7Zk2mXw9RtB4nVc8L", "hunter", "[REDACTED]", "#2", "sk-", "@tcp(", "$",
    "@db:5432", "ENV ", " is ", "\x1b[0m", "\x1b", "1:", "+", "textbox ", "<input ", "\t", "name: ",
    "login(", "INSERT INTO ", "htpasswd ", "{'", "=>", "密码", "Hunter-22",
];

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(FRAGMENTS), 0..14).prop_map(|fragments| fragments.concat())
}

fn document() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i32>().prop_map(Value::from),
        text().prop_map(Value::from)
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        let key = prop_oneof!["[a-c]{1,3}", text()];
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn plant(host: &mut Value, route: &[Index], planted: Value) {
    let mut children: Vec<_> = match host {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    match route.split_first().filter(|_| !children.is_empty()) {
        Some((step, rest)) => {
            plant(children.swap_remove(step.index(children.len())), rest, planted)
        }
        None => *host = planted,
    }
}

fn shape(json: &str) -> Vec<(bool, usize)> {
    let document = Document::parse(json).unwrap();
    document.root().subtree().map(|node| (node.is_container(), node.size())).collect()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn no_part_of_a_planted_secret_is_left(
        mut host in document(),
        route in prop::collection::vec(any::<Index>(), 0..4),
        planter in select(PLANTERS),
        wrappers in prop::collection::vec(select(WRAPPERS), 0..3),
        secret in "[A-Za-z0-9]{36}",
        escapes_letters: bool,
    ) {
        plant(&mut host, &route, wrappers.iter().fold(planter(&secret), |value, wrap| wrap(value)));
        let json = host.to_string();
        let json = if escapes_letters { json.replace('p', "\\u0070") } else { json };

        let redacted = Redactor::default().redact(Document::parse(&json).unwrap()).unwrap();
        let output = redacted.document().source();
        let sinks = format!("{output} {redacted:?} {}", json!(redacted.redactions()));
        let sinks = sinks.replace("\\u0070", "p");
        prop_assert!((0..=28).all(|at| !sinks.contains(&secret[at..at + 8])), "{}", output);
        prop_assert_eq!(shape(output), shape(&json));
        prop_assert_eq!(redact(output), output);
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn a_url_loses_all_of_its_password(
        password in prop_oneof![
            "[A-Za-z0-9+/]{22}==",
            "[0-9]{1,5}/[A-Za-z0-9+/]{18}/?",
            "[A-Za-z0-9]([A-Za-z0-9]{1,3}[!#$%&*+,./:;=?@^_~-]){4,6}",
        ],
        start in select(&["postgres://app:", "redis://:", "amqps://ann.lee:", "https://ci:"][..]),
        end in select(&["@db:5432/shop", "@db.example.com", "@db/a?user=ann@example.com"][..]),
    ) {
        prop_assert_eq!(
            redact_text(&format!("dial {start}{password}{end} failed")),
            format!("dial {start}[REDACTED]{end} failed")
        );
    }

    #[test]
    fn redacting_text_twice_changes_nothing(text in text()) {
        let once = redact_text(&text);
        prop_assert_eq!(redact_text(&once), once);
    }
}
