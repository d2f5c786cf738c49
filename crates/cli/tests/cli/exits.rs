//! Each exit code, with its output and its message.

use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, jobs};

#[test]
fn a_document_that_fits_is_printed_and_no_store_is_made() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.shell("echo '{ \"a\": 1.50 }' | jsonfit").text(), "{\"a\":1.50}\n");
    sandbox.run("jobs.json --no-store -t 200").text();
    sandbox.run("jobs.json --lossless").text();
    assert!(!sandbox.path("store.db").exists());
}

#[test]
fn too_small_a_budget_names_one_that_would_do() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("jobs.json -t 3").exits(3, "the budget cannot be met");
    let needed: usize = ran.err.split(' ').find_map(|word| word.parse().ok()).unwrap();
    let reference = ran.out.parse::<Value>().unwrap()["$fit"].as_str().unwrap().to_owned();
    assert_eq!(sandbox.run(&format!("restore {reference}")).text(), sandbox.read("jobs.json"));
    let count = sandbox.shell(&format!("jsonfit jobs.json -t {needed} >out && jsonfit count out"));
    assert!(count.text().trim().parse::<usize>().unwrap() <= needed);
}

fn with_password(password: &str) -> Value {
    let mut document = jobs(300);
    document["password"] = password.into();
    document
}

#[track_caller]
fn assert_fails_closed(sandbox: &Sandbox, before: &str, flags: &str) -> Ran {
    sandbox.write("secret.json", with_password("not-for-you").to_string());
    let ran = sandbox.shell(&format!("{before} jsonfit secret.json -t 200 {flags}"));
    let ran = ran.exits(4, "nothing was cut");
    assert_eq!(ran.out.parse::<Value>().unwrap(), with_password("[REDACTED]"));
    ran
}

#[test]
fn a_missing_store_does_not_pass_its_check() {
    let sandbox = Sandbox::new();
    sandbox.run("store check").exits(4, "there is no store at");
    assert!(!sandbox.path("store.db").exists());
    sandbox.run("jobs.json -t 200").reference();
    assert_eq!(sandbox.run("store check").json().get("missing"), None);
}

#[test]
fn a_store_that_cannot_be_written_gives_the_whole_redacted_document() {
    let sandbox = Sandbox::new();
    for flags in ["", "--bare", "--fields id", "--pretty"] {
        assert_fails_closed(&sandbox, "", &format!("--store jobs.json/store.db {flags}"));
    }
    assert_fails_closed(&sandbox, "", "--store jobs.json");
    assert_eq!(sandbox.read("jobs.json"), jobs(300).to_string());
    assert_fails_closed(&sandbox, "JSONFIT_STORE_CAP=1KB", "");
}

#[test]
fn a_full_disk_fails_closed() {
    assert_fails_closed(&Sandbox::new(), "trap '' XFSZ; ulimit -f 8;", "");
}

#[test]
fn a_read_only_store_fails_closed() {
    let sandbox = Sandbox::new();
    sandbox.run("jobs.json -t 200").text();
    assert_fails_closed(&sandbox, "chmod a-w store.db;", "");
}

#[test]
fn a_server_that_is_down_fails_closed_and_its_password_is_not_shown() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let password = ["plum", "tree", "47"].concat();
    let url = format!("postgres://fit:{password}@{}/fit", server.local_addr().unwrap());
    std::thread::spawn(move || server.incoming().for_each(drop));
    let sandbox = Sandbox::new();
    for ran in [
        assert_fails_closed(&sandbox, "RUST_LOG=trace", &format!("--store {url}")),
        sandbox.run(&format!("get 0123456789abcdef --store {url}")).exits(4, ""),
        sandbox.shell(&format!("JSONFIT_STORE={url} jsonfit store --help")).exits(0, ""),
        sandbox.run(&url).exits(1, ""),
        sandbox.run(&format!("store list {url}")).exits(2, ""),
    ] {
        assert!(!ran.out.contains(&password) && !ran.err.contains(&password), "{}", ran.err);
    }
}

#[test]
fn an_unknown_ref_and_an_expired_one_say_so() {
    let sandbox = Sandbox::new();
    let reference = sandbox.run("jobs.json -t 200 --store-ttl 1s").reference();
    sandbox.run("get 0123456789abcdef").exits(1, "is unknown");
    sandbox.run(&format!("get {reference} --namespace other")).exits(1, "is unknown");
    std::thread::sleep(Duration::from_millis(2100));
    sandbox.run(&format!("restore {reference}")).exits(1, "has expired");
}

#[test]
fn a_miss_is_an_error_only_for_a_singular_path() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("get jobs.json .jobs[3].nope").exits(1, "as .jobs[3], an").out, "[]\n");
    let ran = sandbox.run("get jobs.json .jobs[*].nope").exits(0, "the keys there are");
    assert_eq!(ran.out, "[]\n");
    sandbox.run("jobs.json --keep .nope").exits(0, "nothing matches .nope");
}

#[test]
fn wrong_usage_is_told_from_refused_input() {
    let sandbox = Sandbox::new();
    for (arguments, code, saying) in [
        ("jobs.json --ratio 0", 2, "above 0"),
        ("jobs.json --bare --lossless", 2, "cannot be used with"),
        ("jobs.json --bounds deep", 2, "--bounds"),
        ("jobs.json --redact-pattern (", 2, "pattern 1"),
        ("jobs.json --keep $[", 2, "`keep`"),
        ("jobs.json --report ./jobs.json", 2, "would overwrite the input"),
        ("get jobs.json $.jobs[1", 2, "character 9"),
        ("get jobs.json .jobs --from 3", 1, "only a string"),
        ("nope.json", 1, "nope.json: "),
        (".", 1, ".: "),
        ("jobs.json --report nope/report.json", 1, "cannot write the report"),
    ] {
        sandbox.run(arguments).exits(code, saying);
    }
    sandbox.shell("JSONFIT_STORE_TTL=soon jsonfit jobs.json").exits(2, "JSONFIT_STORE_TTL must be");
    sandbox.write("deep.json", "[".repeat(40) + &"]".repeat(40));
    sandbox.run(&format!("get deep.json ${}", "[*,*]".repeat(30))).exits(1, "too costly");
}

#[test]
fn a_closed_pipe_ends_it_quietly_and_a_full_device_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("many.json", jobs(5000).to_string());
    let mut command = sandbox.command(&["redact", "many.json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]));
    if cfg!(target_os = "linux") {
        sandbox.shell("jsonfit jobs.json >/dev/full").exits(1, "cannot write the output");
    }
}

#[test]
fn a_mistyped_command_is_named_unless_a_file_has_that_name() {
    let sandbox = Sandbox::new();
    sandbox.run("gte 3f9a0c2e71d4b8a5").exits(2, "did you mean 'get'?");
    sandbox.run("shema jobs.json --json-schema").exits(2, "did you mean 'schema'?");
    sandbox.run("absent.json").exits(1, "absent.json");
    sandbox.write("gte", "[1]");
    assert_eq!(sandbox.run("gte").text(), "[1]\n");
}
