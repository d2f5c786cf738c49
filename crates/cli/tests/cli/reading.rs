//! Files as people have them, and input that must be refused.

use serde_json::Value;

use crate::sandbox::{Sandbox, jobs, sized};

#[test]
fn every_lenient_spelling_gives_the_same_condensate_and_keeps_its_layout() {
    let rows = &jobs(200)["jobs"];
    let pretty = format!("{rows:#}");
    let each = || rows.as_array().unwrap().iter();
    let spellings = [
        pretty.replace('\n', "\r\n"),
        pretty.replace("{\n", "{ // a row\n").replacen('[', "/* all */ [", 1),
        pretty.replace("\n  }", ",\n  }").replace("\n]", ",\n]"),
        each().map(|row| format!("{row}\n\n")).collect(),
        each().map(|row| format!("{row:#}")).collect(),
    ];
    let marked = format!("\u{FEFF}{pretty}");
    let encodings = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sandbox = Sandbox::new();
    let fit = |bytes: &[u8], text: &str| {
        sandbox.write("in.json", bytes);
        let output = sandbox.run("in.json -t 500").json();
        let reference = output["$fit"].as_str().unwrap();
        assert_eq!(sandbox.run(&format!("restore {reference}")).text(), text);
        assert_eq!(sandbox.run("redact in.json").text(), text);
        ["schema", "facts", "data"].map(|key| output[key].clone())
    };
    let expected = fit(pretty.as_bytes(), &pretty);
    spellings.iter().for_each(|text| assert_eq!(fit(text.as_bytes(), text), expected));
    encodings.iter().for_each(|bytes| assert_eq!(fit(bytes, &pretty), expected));
}

#[test]
fn an_error_names_the_file_the_cause_the_place_and_the_flag() {
    let sandbox = Sandbox::new();
    for (content, command, cause, flag) in [
        (&b""[..], "fit", "the input is empty", ""),
        (b"{\"a\":\n[1,", "schema", "the input is cut off at line 2, column 4", ""),
        (b"<!DOCTYPE html>", "redact", "the input is HTML", ""),
        (b"{'a':1}", "get", "JSON needs double quotes", ""),
        (b"[\"\xFF\"]", "fit", "invalid UTF-8 at line 1, column 3", ""),
        (b"[1,]", "inspect", "a trailing comma at line 1", "--dialect lenient"),
        (b"{\"a\":1,\"a\":2}", "fit", "a duplicate key", "--allow-duplicates"),
    ] {
        sandbox.write("in.json", content);
        let ran = sandbox.run(&format!("{command} in.json")).exits(1, &format!("in.json: {cause}"));
        assert!(ran.out.is_empty() && ran.err.contains(flag), "{ran:?}");
        if !flag.is_empty() {
            sandbox.run(&format!("{command} in.json {flag}")).text();
        }
    }
}

#[test]
fn every_command_that_reads_takes_bounds() {
    let sandbox = Sandbox::new();
    for command in ["fit", "get", "restore", "inspect", "schema", "redact", "count"] {
        sandbox.run(&format!("{command} jobs.json --bounds depth<=2")).exits(1, "depth<=2");
        sandbox.run(&format!("{command} jobs.json --bounds bytes<=99")).exits(1, "bytes<=99");
        sandbox.run(&format!("{command} jobs.json --bounds depth<=3")).text();
    }
}

#[test]
fn depth_past_1024_is_only_for_inspect() {
    let sandbox = Sandbox::new();
    let nested = |depth| format!("{}1{}", r#"{"a":"#.repeat(depth), "}".repeat(depth));
    sandbox.write("deepest.json", nested(1024));
    sandbox.write("deeper.json", nested(1025));
    let restored = sandbox.shell("jsonfit deepest.json -t 600 | jsonfit restore").text();
    assert_eq!(restored, nested(1024));
    for command in ["fit", "get", "restore", "schema", "redact"] {
        sandbox.run(&format!("{command} deeper.json --bounds depth<=2000")).exits(1, "depth<=1024");
    }
    assert_eq!(sandbox.run("inspect deeper.json --bounds depth<=2000").json()["depth"], 1025);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hundred_megabytes_of_brackets_are_refused_within_512_mib() {
    let sandbox = Sandbox::new();
    sandbox.write("open.json", vec![b'['; 100_000_000]);
    for command in ["jsonfit open.json", "cat open.json | jsonfit inspect"] {
        sandbox.shell(&format!("ulimit -v 524288; {command}")).exits(1, "exceeds depth<=1024");
    }
}

#[test]
fn endless_input_is_refused_at_the_size_limit() {
    let (flags, most) = sized(("--bounds 'bytes<=5000000'", 5_000_000), ("", 512 << 20));
    let ran = Sandbox::new().shell(&format!("yes 1 | jsonfit {flags}"));
    ran.exits(1, &format!("standard input: the input exceeds bytes<={most}"));
}

#[test]
fn hazards_have_paths_without_secrets() {
    let sandbox = Sandbox::new();
    let token = ["ghp", "_", &"a1B2c3".repeat(6)].concat();
    sandbox.write("in.json", format!(r#"{{"{token}":{{"n":1e999}}}}"#));
    let expected = r#"[{"path":"$['[REDACTED]'].n","kind":"overflow"}]"#;
    let found = sandbox.run("inspect in.json --hazards").json();
    assert_eq!(found["hazards"], expected.parse::<Value>().unwrap());
}
