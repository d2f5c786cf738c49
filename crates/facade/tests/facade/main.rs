//! What only the library offers. The command's tests cover the rest of it.

mod pages;
mod views;

use std::time::Duration;

use jsonfit::core::Dialect;
use jsonfit::{CONDENSATE_SCHEMA, DEFAULT_TOKENS, Fitter, GetOptions, Options, Status, store};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, from_value, json};

fn rows(count: usize) -> String {
    let row = |id| json!({"id": id, "ok": id % 50 != 7, "name": format!("job-{id}")});
    (0..count).map(row).collect::<Value>().to_string()
}

fn fitter(options: Options) -> Fitter {
    Fitter::new(options).unwrap().with_store(store::Options::new().open_memory())
}

#[test]
fn nothing_is_cut_without_a_budget() {
    let (source, plain) = (rows(2000), fitter(Options::new()));
    assert_eq!(plain.fit(&source).unwrap().text, format!("{source}\n"));

    let front_end = plain.with_default_budget();
    let fitted = front_end.fit(&source).unwrap();
    assert!(
        fitted.reference.is_some() && front_end.count(fitted.text).unwrap().0 <= DEFAULT_TOKENS
    );
    let whole = front_end.with(&Options::new().ratio(1.0)).unwrap();
    assert_eq!(whole.fit(&source).unwrap().text, format!("{source}\n"));
}

#[test]
fn restoring_masks_an_output_that_someone_else_wrote() {
    let plain = fitter(Options::new());
    let restored = plain.restore(r#"{"$fit":null,"data":{"password":"hunter"}}"#).unwrap();
    assert_eq!(restored, "{\"password\":\"[REDACTED]\"}\n");

    let bare = fitter(Options::new().tokens(300).bare(true));
    let output = bare.fit(format!(r#"{{"note":"hunter","rows":{}}}"#, rows(500))).unwrap().text;
    let restored = bare.restore(output.replace("note", "password")).unwrap();
    assert!(restored.starts_with(r#"{"password":"[REDACTED]","rows":"#), "{restored}");
}

#[test]
fn overrides_share_the_store_between_threads() {
    let (source, base) = (rows(5000), fitter(Options::new().tokens(100_000)).with_tool("json_get"));
    let fit = || base.with(&Options::new().tokens(400)).unwrap().fit(&source).unwrap();
    let fitted = std::thread::scope(|scope| scope.spawn(fit).join().unwrap());
    assert!(fitted.text.contains("json_get(ref="));
    assert_eq!(fitted.text, fit().text);
    assert_eq!(base.restore(fitted.reference.unwrap()).unwrap(), source);
}

#[test]
fn options_serialize_under_the_names_of_their_flags() {
    let options = Options::new()
        .max_bytes(9)
        .keep(["$.a"])
        .dialect(Dialect::Python)
        .bounds("depth<=6".parse().unwrap())
        .store_ttl(Duration::from_secs(90))
        .store_cap(1_234_567_891)
        .no_store(true);
    let expected = json!({
        "max_bytes": 9, "keep": ["$.a"], "dialect": "python", "bounds": "depth<=6",
        "store_ttl": "1m 30s", "store_cap": "1234567891", "no_store": true,
    });
    assert_eq!(json!(options), expected);
    assert_eq!(from_value::<Options>(expected).unwrap(), options);

    let loose = json!({"fields": "a,b", "store_cap": 1000, "about": null});
    assert_eq!(
        json!(from_value::<Options>(loose).unwrap()),
        json!({"fields": "a,b", "store_cap": "1000"})
    );
    for wrong in [json!({"token": 1}), json!({"tokenizer": "gpt"}), json!({"keep": 1})] {
        assert!(from_value::<Options>(wrong).is_err());
    }
    assert!(from_value::<GetOptions>(json!({"count-by": "a"})).is_err());
}

#[test]
fn debug_output_has_no_values() {
    let options =
        Options::new().store("postgres://fit:plumtree@db/fit").redact_pattern(["plumtree"]);
    assert!(!format!("{:?}", Fitter::new(options).unwrap()).contains("plumtree"));
}

/// Checks the keywords that [`CONDENSATE_SCHEMA`] uses for structure.
fn satisfies(value: &Value, schema: &Value, root: &Value) -> bool {
    if let Some(pointer) = schema["$ref"].as_str() {
        return satisfies(value, root.pointer(&pointer[1..]).unwrap(), root);
    }
    let has_type =
        |name: &str| schema["type"].is_null() || schema["type"].to_string().contains(name);
    let member = |key| schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
    *schema != false
        && match value {
            Value::Object(members) => {
                has_type("object") && members.iter().all(|(k, v)| satisfies(v, member(k), root))
            }
            Value::Array(items) => {
                has_type("array") && items.iter().all(|v| satisfies(v, &schema["items"], root))
            }
            Value::Number(number) => has_type("number") || number.is_u64() && has_type("integer"),
            Value::String(_) => has_type("string"),
            Value::Bool(_) => has_type("boolean"),
            Value::Null => has_type("null"),
        }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_condensate_has_its_schema_and_a_ref_only_if_that_restores(
        count in prop_oneof![0..6_usize, 0..120_usize],
        budget in prop_oneof![1..80_usize, 1..900_usize],
    ) {
        let (source, fitter) = (rows(count), fitter(Options::new().tokens(budget)));
        let fitted = fitter.fit(&source).unwrap();
        let output: Value = fitted.text.parse().unwrap();
        prop_assert_eq!(&output["$fit"], &json!(fitted.reference));
        prop_assert_eq!(fitter.store().list().unwrap().len(), fitted.reference.iter().len());
        let restored: Value = fitter.restore(&fitted.text).unwrap().parse().unwrap();
        prop_assert_eq!(restored.to_string(), source);
        let fits = fitter.count(&fitted.text).unwrap().0 <= budget;
        prop_assert_eq!(fits, matches!(fitted.status, Status::Done));

        let schema: Value = CONDENSATE_SCHEMA.parse().unwrap();
        prop_assert_eq!(satisfies(&output, &schema, &schema), output.is_object());
    }
}
