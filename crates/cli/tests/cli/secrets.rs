//! Secrets planted at random reach no output, store, report, log or error, even in part.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, jobs, sized};

/// A secret's random part, and a member that hides it.
fn secret(rng: &mut Rng) -> (String, String, Value) {
    let random: String = (0..36).map(|_| rng.alphanumeric()).collect();
    let token = ["ghp", "_", &random].concat();
    let filler = "all is well\n".repeat(rng.usize(..60));
    let (key, value) = match rng.u8(..8) {
        0 => ("apiKey", json!(random)),
        1 => ("env", json!([{"name": "DB_PASSWORD", "value": random}])),
        2 => ("trace", json!(format!("{filler}cloning with {token} failed\n{filler}"))),
        3 => ("dsn", json!(format!("postgres://app:{random}@db.example/app"))),
        4 => ("body", json!(json!({"user": {"client_secret": random}}).to_string())),
        5 => ("args", json!(["--password", random])),
        6 => ("sent", json!(format!("Authorization: Bearer {random}"))),
        _ => (token.as_str(), json!({"uses": 9_007_199_254_740_993_u64})),
    };
    (random.clone(), key.to_owned(), value)
}

#[test]
fn no_sink_holds_a_planted_secret() {
    for seed in 0..sized(6, 300) {
        let (sandbox, rng) = (Sandbox::new(), &mut Rng::with_seed(seed));
        let rows = rng.usize(30..90);
        let (mut document, mut planted) = (jobs(rows), Vec::new());
        for _ in 0..8 {
            let (random, key, value) = secret(rng);
            document["jobs"][rng.usize(..rows)][key] = value;
            planted.push(random);
        }
        let text = document.to_string();
        sandbox.write("in.json", &text);
        sandbox.write("cut.json", &text.as_bytes()[..rng.usize(1..text.len())]);
        sandbox.write("twice.json", format!("{{\"a\":{text},\"a\":{text}}}"));

        let budget = rng.usize(10..700);
        let script = format!(
            "export RUST_LOG=trace
             jsonfit in.json -t {budget} --about 'password trace failed' --report report | tee out
             cat report; jsonfit restore out
             for flags in --bare --lossless '--fields dsn,env,trace' '--store in.json/none'; do
               jsonfit in.json -t {budget} $flags
             done
             for question in '.jobs[*].nope' '.jobs[*].*' '--find o' '--count-by dsn' --raw; do
               jsonfit get in.json $question -t {budget}
             done
             for command in schema 'schema --json-schema' redact restore 'inspect --hazards'; do
               jsonfit $command in.json
             done
             jsonfit cut.json; jsonfit twice.json; jsonfit twice.json --allow-duplicates
             cat store.db* > files
             for ref in $(jsonfit store list | cut -d'\"' -f4); do jsonfit restore $ref; done"
        );
        let ran = sandbox.shell(&script);
        assert!(ran.out.contains("[REDACTED]") && ran.err.contains("prune"), "{}", ran.err);
        let sinks = [ran.out, ran.err, sandbox.read("files")].concat();
        for part in planted.iter().flat_map(|random| (0..28).map(|at| &random[at..at + 8])) {
            assert!(!sinks.contains(part), "seed {seed} leaks {part}");
        }
    }
}

#[test]
fn flags_add_rules_and_exceptions_and_the_report_names_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in.json", r#"{"taxId":"1","note":"see T-42","demo":{"password":"x"}}"#);
    let flags = "--redact-name tax_id --redact-pattern T-[0-9]+ --allow-path $.demo";
    let expected =
        json!({"taxId": "[REDACTED]", "note": "see [REDACTED]", "demo": {"password": "x"}});
    assert_eq!(sandbox.run(&format!("in.json {flags} --report report")).json(), expected);
    let report: Value = sandbox.read("report").parse().unwrap();
    let paths: Vec<_> =
        report["redactions"].as_array().unwrap().iter().map(|r| &r["path"]).collect();
    assert_eq!(paths, ["$.taxId", "$.note"]);
}

#[test]
fn an_answer_keeps_what_its_source_kept() {
    let mut document = jobs(300);
    document["demo"] = json!({"password": "x"});
    for flags in ["--no-redact", "--allow-path $.demo"] {
        let sandbox = Sandbox::new();
        sandbox.write("in.json", document.to_string());
        let reference = sandbox.run(&format!("in.json -t 200 {flags}")).reference();
        assert_eq!(sandbox.run(&format!("get {reference} demo")).json(), document["demo"]);
        assert_eq!(sandbox.run(&format!("get in.json demo {flags}")).json(), document["demo"]);
    }
}

#[test]
fn tight_bounds_do_not_hide_a_secret_in_held_json() {
    let sandbox = Sandbox::new();
    let random = ["Zq8", "wLm3", "Tt7x"].concat();
    let held = json!({"env": [{"name": "DB_PASSWORD", "value": random}], "token": {"v": [random]}});
    sandbox.write("in.json", json!({"body": held.to_string()}).to_string());
    for bounds in ["depth<=1", "nodes<=2", "width<=1"] {
        let redacted = sandbox.run(&format!("redact in.json --bounds {bounds}")).text();
        assert!(!redacted.contains(&random), "{bounds}: {redacted}");
    }
}
