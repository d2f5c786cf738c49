//! What each command does when all goes well.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, hinted, jobs, skip};

#[test]
fn every_form_of_output_restores() {
    let sandbox = Sandbox::new();
    for flags in ["", "-t 300 --pretty", "-t 300 --bare", "--lossless", "--ratio 1", "--ratio .1"] {
        let restored = sandbox.shell(&format!("jsonfit jobs.json {flags} | jsonfit restore"));
        assert_eq!(restored.json(), jobs(300), "{flags}");
    }
    let lost = sandbox.shell("jsonfit jobs.json -t 300 --no-store | jsonfit restore");
    lost.exits(1, "nothing was stored");
}

#[test]
fn each_budget_holds_and_the_report_agrees() {
    let sandbox = Sandbox::new();
    let size = sandbox.read("jobs.json").len();
    for (flags, tokenizer, tokens, bytes) in [
        ("", "o200k", 3000..=4000, size),
        ("-t 500", "cl100k", 300..=500, size),
        ("--max-bytes 900", "o200k", 100..=900, 900),
        ("--ratio 0.25", "o200k", 500..=size, size / 4),
        ("--ratio 1", "o200k", 4001..=size, size + 1),
    ] {
        let text =
            sandbox.run(&format!("jobs.json {flags} --tokenizer {tokenizer} --report r")).text();
        sandbox.write("out", &text);
        let count = sandbox.run(&format!("count out --tokenizer {tokenizer}")).json();
        assert!(tokens.contains(&(count.as_u64().unwrap() as usize)), "{flags}: {count}");
        assert!(text.len() <= bytes, "{flags}");
        let report: Value = sandbox.read("r").parse().unwrap();
        let figures = ["bytes_in", "bytes_out", "tokens_out"].map(|key| report[key].clone());
        assert_eq!(figures, [json!(size), json!(text.len()), count]);
        assert_eq!(report["cuts"] == 0, flags == "--ratio 1");
    }
}

#[test]
fn the_hint_works_as_typed_and_names_only_flags_that_were_given() {
    let sandbox = Sandbox::new();
    for flags in ["", "--store 'a b.db' --namespace \"it's\""] {
        let output = sandbox.run(&format!("jobs.json -t 400 {flags}")).json();
        let command = hinted(&output).unwrap();
        assert_eq!(command.contains("--store"), !flags.is_empty());
        assert_ne!(sandbox.shell(command).json(), json!([]));
    }
}

#[test]
fn a_projection_has_its_own_ref_and_its_source_is_stored_too() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("jobs.json --fields id -t 200");
    let source = ran.err.trim_end().rsplit(' ').next().unwrap().to_owned();
    assert_eq!(sandbox.run(&format!("restore {source}")).json(), jobs(300));
    let row = sandbox.run(&format!("get {} jobs[299]", ran.reference())).json();
    assert_eq!(row, json!({"id": 299}));
}

#[test]
fn kept_paths_are_shown_whole() {
    let output = Sandbox::new().run("jobs.json -t 250 --no-tables --keep jobs[123]").json();
    assert!(output["data"]["jobs"].as_array().unwrap().contains(&jobs(300)["jobs"][123]));
}

#[test]
fn the_store_can_be_looked_after() {
    let sandbox = Sandbox::new();
    let reference = sandbox.run("jobs.json -t 200 --namespace a").reference();
    let schema = sandbox.run(&format!("schema {reference} --namespace a")).text();
    assert_eq!(schema, sandbox.run("schema jobs.json").text());
    assert_eq!(sandbox.run("store list").text(), "");
    assert_eq!(sandbox.run("store --namespace a list").json()["ref"], reference);
    assert_eq!(sandbox.run("store gc --namespace a").json()["entries"], 0);
    assert_eq!(sandbox.run("store stats --namespace a").json()["entries"], 1);
    let both = format!("store rm 0123456789abcdef {reference} --namespace a");
    sandbox.run(&both).exits(1, "0123456789abcdef is unknown");
    assert_eq!(sandbox.run("store stats --namespace a").json()["entries"], 0);
}

#[test]
fn the_probe_prints_its_verdict() {
    let sandbox = Sandbox::new();
    let probe = "probe --dialect strict --bounds depth<=4 --cases 3 --seed 7 --timeout 60";
    let check = "--rejects-outside -- jsonfit inspect --bounds";
    assert_eq!(sandbox.run(&format!("{probe} --claim accepts {check} depth<=4")).text(), "holds\n");
    let lax = sandbox.run(&format!("{probe} --claim accepts {check} depth<=5"));
    assert!(lax.exits(1, "outside the bounds was accepted").out.starts_with("falsified\n"));
    sandbox.run("probe --claim accepts -- ./nothing").exits(1, "cannot run ./nothing");
}

#[test]
fn help_completions_and_the_manual_are_printed() {
    let sandbox = Sandbox::new();
    for command in ["", "fit", "get", "restore", "inspect", "schema", "redact", "count", "probe"] {
        assert!(sandbox.run(&format!("{command} --help")).text().contains("Examples:\n"));
    }
    assert!(sandbox.run("completions bash").text().contains("--count-by"));
    assert!(sandbox.run("man").text().contains(".TH jsonfit 1"));
    sandbox.run("man --into pages").text();
    assert!(sandbox.read("pages/jsonfit-get.1").contains(r"\-\-count\-by"));
}

#[test]
fn a_terminal_gets_help_and_a_bar_for_slow_work() {
    let sandbox = Sandbox::new();
    if sandbox.shell("python3 -c 'import pty'").code != 0 {
        return skip("python3 is missing");
    }
    let on_a_terminal = |line: &str| {
        let spawn = "import pty, sys; pty.spawn(sys.argv[1:])";
        sandbox.shell(&format!("TERM=xterm python3 -c '{spawn}' {line}")).text()
    };
    assert!(on_a_terminal("jsonfit").contains("Examples:"));
    let slow = "jsonfit probe --claim accepts --timeout 1500ms --bounds 'bytes<=1' -- sleep 9";
    assert!(on_a_terminal(slow).contains(" 1s"));
}

#[test]
fn the_log_has_each_stage_and_no_value() {
    let ran = Sandbox::new().shell("RUST_LOG=jsonfit=debug jsonfit get jobs.json jobs -t 200");
    for stage in ["parse{bytes=", "redact{", "query{", "prune{", "store{"] {
        assert!(ran.err.contains(stage), "{}", ran.err);
    }
    assert!(!ran.err.contains("failed"));
}
