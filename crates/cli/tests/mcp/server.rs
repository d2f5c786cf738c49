//! The server.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use jsonfit::tokens::{Encoding, Tokenizer};
use serde_json::{Value, json};

use crate::host::Host;

#[test]
fn the_definitions_are_strict_true_and_under_900_tokens() {
    let mut host = Host::start(&[]);
    let tools = host.ask("tools/list", json!({}))["result"]["tools"].take();
    for encoding in [Encoding::O200k, Encoding::Cl100k] {
        let tokens = encoding.count(&tools.to_string()).0;
        println!("{encoding}: {tokens}");
        assert!(tokens < 900);
    }
    for tool in tools.as_array().unwrap() {
        assert_eq!(tool["inputSchema"]["additionalProperties"], false);
        assert_eq!(tool["annotations"]["openWorldHint"], false);
        assert_eq!(tool["annotations"]["readOnlyHint"], tool["name"] != "json_fit");
    }
    assert!(!host.folder.path().join("store.db").exists());
    assert!(host.leave().status.success());
}

#[test]
fn no_released_tool_or_argument_is_gone() {
    let tools = Host::start(&[]).ask("tools/list", json!({}))["result"]["tools"].take();
    for line in include_str!("../released/mcp-arguments.txt").lines() {
        let (name, argument) = line.split_once(' ').unwrap();
        let tool = tools.as_array().unwrap().iter().find(|tool| tool["name"] == name);
        let schema = tool.and_then(|tool| tool["inputSchema"]["properties"].get(argument));
        assert!(schema.is_some(), "`{line}` is gone");
    }
}

#[test]
fn numbers_keep_their_spelling_through_fit_and_get() {
    let mut host = Host::start(&["-t", "200"]);
    let document = format!("[{}9007199254740993,1.0]", "7,".repeat(2000));
    let fitted = host.call("json_fit", json!({"document": document})).unwrap();
    let reference = serde_json::from_str::<Value>(&fitted).unwrap()["$fit"].take();
    let last = host.call("json_get", json!({"ref": reference, "path": "$[-2:]"}));
    assert_eq!(last.unwrap(), "[9007199254740993,1.0]");
    assert_eq!(host.call("json_get", json!({"ref": reference, "raw": true})).unwrap(), document);
    let absent = host.call("json_get", json!({"ref": reference, "path": "$[9999]"}));
    assert!(absent.unwrap_err().contains("no value"));
}

#[test]
fn an_offset_is_a_string_or_an_integer() {
    let mut host = Host::start(&["-t", "200"]);
    let document = Value::from_iter(0..2000).to_string();
    let fitted = host.call("json_fit", json!({"document": document})).unwrap();
    let reference = serde_json::from_str::<Value>(&fitted).unwrap()["$fit"].take();
    let mut page =
        |offset| host.call("json_get", json!({"ref": reference, "offset": offset, "tokens": 150}));
    let first = page(json!("40")).unwrap();
    assert!(
        first.contains(r#"{"$skip":"0:40"},40,41"#) && first.contains("tokens=150)"),
        "{first}"
    );
    assert_eq!([page(json!(40)).unwrap(), page(json!(40.0)).unwrap()], [&*first; 2]);
    assert!(page(json!(-1)).unwrap_err().contains("`offset`"));
}

#[test]
fn bad_calls_are_told_why_and_the_server_lives_on() {
    let token = ["ghp_", &"a1B2c3D4e5F6".repeat(3)].concat();
    let table = [
        ("json_inspect", json!({"document": "1", "x": 1}), "exactly"),
        ("json_fit", json!({}), "one of `document`, `file`"),
        ("json_fit", json!({"document": {}}), "`document` must be a string"),
        ("json_fit", json!({"document": "1", "no_redact": true}), "unknown argument `no_redact`"),
        ("json_fit", json!({"document": "1", "store": "x"}), "unknown argument `store`"),
        ("json_fit", json!({"document": "1", "bare": true, "tokens": token}), "`tokens`"),
        ("json_fit", json!({"document": r#"{"a":1,"a":2}"#}), "allow_duplicates=true"),
        ("json_fit", json!({"file": "a.json"}), "--root"),
        ("json_get", json!({}), "give `ref`"),
        ("json_get", json!({"ref": "abc"}), "16 hex digits"),
        ("json_schema", json!({"document": "1", "ref": "abc"}), "exactly one"),
    ];
    let mut host = Host::start(&[]);
    for (tool, arguments, cause) in table {
        let told = host.call(tool, arguments).unwrap_err();
        assert!(told.contains(cause) && !told.contains(&token), "{told}");
    }
    assert_eq!(host.ask("tools/call", json!({"name": "other"}))["error"]["code"], -32602);
    host.say("not JSON");
    assert_eq!(host.call("json_schema", json!({"document": "1"})).unwrap(), "int");
}

#[test]
fn files_are_read_only_under_a_root() {
    let folder = tempfile::TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    for name in ["root", "root-beside"] {
        fs::create_dir(at(name)).unwrap();
        fs::write(at(name).join("a.json"), "[1]").unwrap();
    }
    symlink(at("root/a.json"), at("root/inward.json")).unwrap();
    symlink(at("root-beside"), at("root/outward")).unwrap();
    assert!(Command::new("mkfifo").arg(at("root/pipe")).status().unwrap().success());

    let mut host = Host::start(&["--root", at("root").to_str().unwrap()]);
    let mut read = |file: Value| host.call("json_fit", json!({"file": file}));
    for inside in [json!("a.json"), json!("inward.json"), json!(at("root/../root/a.json"))] {
        assert_eq!(read(inside).unwrap(), "[1]");
    }
    let missing = read(json!("missing.json")).unwrap_err();
    for outside in
        [json!("../root-beside/a.json"), json!("outward/a.json"), json!(at("root-beside/a.json"))]
    {
        assert_eq!(read(outside).unwrap_err(), missing);
    }
    assert!(read(json!("pipe")).unwrap_err().contains("regular file"));
}

#[test]
fn it_ends_quietly_with_no_client_and_loudly_with_no_root() {
    assert!(Host::start(&[]).leave().status.success());
    let ended = Host::start(&["--root", "missing"]).leave();
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot use missing as a root"));
    assert_eq!(ended.status.code(), Some(2));
}

#[test]
fn a_jq_program_that_ends_its_process_does_not_end_the_server() {
    let mut host = Host::start(&["-t", "200"]);
    let fitted = host.call("json_fit", json!({"document": json!(vec![7; 2000]).to_string()}));
    let reference = serde_json::from_str::<Value>(&fitted.unwrap()).unwrap()["$fit"].take();
    let endless = host.call("json_get", json!({"ref": reference, "jq": "def f: 1 + f; f"}));
    assert!(endless.unwrap_err().contains("recurses"));
    let misplaced = host.call("json_get", json!({"ref": reference, "path": ". | add"}));
    assert!(misplaced.unwrap_err().ends_with("give it as `jq` instead"));
    assert_eq!(host.call("json_get", json!({"ref": reference, "jq": "add"})).unwrap(), "14000");
}
