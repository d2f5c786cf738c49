use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn one_output_is_itself_and_raw_ones_are_lines() {
    let sandbox = Sandbox::new();
    let reference = sandbox.run("jobs.json -t 200").reference();
    let get = |arguments: &str| sandbox.run(&format!("get {reference} --jq {arguments}")).text();
    assert_eq!(get("'.jobs | length'"), "300\n");
    assert_eq!(get("'.jobs[:2][].ms'"), "[0,37]\n");
    assert_eq!(get("'.jobs[:2][] | {ms}' --raw"), "{\"ms\":0}\n{\"ms\":37}\n");
    assert_eq!([get("empty"), get("empty --raw")], ["[]\n", ""]);
    assert_eq!(get("'.jobs[]' --sort ms --desc --limit 1 --fields ms"), "[{\"ms\":999}]\n");
}

#[test]
fn a_large_answer_is_fitted_and_stored() {
    let sandbox = Sandbox::new();
    let reference = sandbox.run("get jobs.json --jq '.jobs[] | {id, ms}' -t 200").reference();
    let last = sandbox.run(&format!("get {reference} --jq last")).json();
    assert_eq!(last, json!({"id": 299, "ms": 63}));
}

#[test]
fn a_program_sees_the_redacted_document() {
    let sandbox = Sandbox::new();
    let token = ["ghp_", &"a1B2c3D4e5F6".repeat(3)].concat();
    sandbox.write("secret.json", json!({"note": token}).to_string());
    assert_eq!(sandbox.run("get secret.json --jq '.note | test(\"a1B2\")'").text(), "false\n");
}

#[test]
fn mistakes_say_what_to_change() {
    let sandbox = Sandbox::new();
    let command = "try: jsonfit get jobs.json --jq '.jobs | length'";
    sandbox.run("get jobs.json '.jobs | length'").exits(2, command);
    assert!(!sandbox.run("get jobs.json '$.jobs[?@.a||]'").exits(2, "path").err.contains("jq"));
    sandbox.run("get jobs.json --jq 'map('").exits(2, "at character 5");
    sandbox.run("get jobs.json --jq '.jobs.id'").exits(1, "cannot index an array of length 300");
    sandbox.run("get jobs.json --jq '.jobs[0].mss'").exits(0, "\"mss\" was never found");
}

#[test]
fn a_program_without_end_is_stopped() {
    let sandbox = Sandbox::new();
    sandbox.run("get jobs.json --jq 'until(false; .)'").exits(1, "stopped after 10 seconds");
    sandbox.run("get jobs.json --jq 'def f: 1 + f; f'").exits(1, "recurses or nests too deeply");
    sandbox.run("get jobs.json --jq 'reduce range(2000) as $n (0; [.])'").exits(1, "nests too");
    if cfg!(target_os = "linux") {
        let hoard = "get jobs.json --jq '[repeat(\"x\" * 200000000)]'";
        sandbox.run(hoard).exits(1, "needs more than 1024 MiB of memory");
    }
}
