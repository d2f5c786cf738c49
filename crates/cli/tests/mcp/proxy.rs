//! The proxy's relay, and how it ends. An orphan would keep [`Host::leave`] from returning.

use std::io::Write;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, iter, thread};

use serde_json::json;

use crate::host::Host;

/// Ignores the end of its input and SIGTERM, as does the process that it starts.
const STUBBORN: &str = "trap '' TERM; sleep 9999 & echo ready; wait";

/// Without redaction the server inherits standard error, which is how an orphan shows.
fn before(script: &str) -> Host {
    Host::start(&["-t", "300", "--no-redact", "--", "sh", "-c", script])
}

fn large_reply() -> String {
    let text = json!((0..20_000).collect::<Vec<_>>()).to_string();
    json!({"id": 1, "result": {"content": [{"type": "text", "text": text}]}}).to_string() + "\n"
}

#[test]
fn lines_cross_both_ways_as_they_are() {
    let mut host = Host::start(&["--", "cat"]);
    let long = format!(r#"{{"method":"x","params":"{}"}}"#, "é".repeat(1 << 19));
    for line in [r#"{ "id":1e0, "method":"x/y", "params":[1.0,"\u00e9"] }"#, "stray\r", "", &long] {
        host.say(line);
        assert_eq!(host.hear(), format!("{line}\n"));
    }
    assert!(!host.folder.path().join("store.db").exists());
    assert!(host.leave().status.success());
}

#[test]
fn a_fit_that_waits_for_the_store_holds_up_no_other_line() {
    let mut host = before("read go; cat reply; echo later; cat");
    fs::write(host.folder.path().join("reply"), large_reply()).unwrap();
    let store = rusqlite::Connection::open(host.folder.path().join("store.db")).unwrap();
    store.execute_batch("BEGIN EXCLUSIVE").unwrap();
    host.say("go");
    assert_eq!(host.hear(), "later\n");
    host.say("still here");
    assert_eq!(host.hear(), "still here\n");
    drop(store);
    assert!(host.hear().contains("$fit"));
}

#[test]
fn the_last_result_of_a_dying_server_arrives_and_then_its_status() {
    let mut host = before("read go; sleep 9999 & cat reply; exit 7");
    fs::write(host.folder.path().join("reply"), large_reply()).unwrap();
    host.say("go");
    let _still_open = host.process.stdin.take();
    assert!(host.hear().contains("$fit"));
    assert_eq!(host.hear(), "");
    let ended = host.leave();
    assert!(String::from_utf8_lossy(&ended.stderr).contains("exit status: 7"));
    assert_eq!(ended.status.code(), Some(1));
}

#[test]
fn a_server_may_answer_after_the_client_has_said_all() {
    let mut host = before("cat >/dev/null; echo bye");
    drop(host.process.stdin.take());
    assert_eq!(host.hear(), "bye\n");
}

#[test]
fn a_server_that_neither_reads_nor_ends_is_killed_when_the_client_leaves() {
    let mut host = before(STUBBORN);
    assert_eq!(host.hear(), "ready\n");
    host.say(r#"{"id":1,"method":"subscriptions/listen"}"#);
    host.say("unread ".repeat(200_000));
    assert!(host.leave().status.success());
}

#[test]
fn a_stalled_server_makes_the_client_wait() {
    let mut host = before("exec sleep 9999");
    let input = host.process.stdin.take().unwrap();
    let (sent, progress) = mpsc::channel();
    let writer = thread::spawn(move || {
        let line = "x".repeat(1 << 20) + "\n";
        (0..64)
            .try_for_each(|_| (&input).write_all(line.as_bytes()).map(|()| sent.send(()).unwrap()))
    });
    // A slow machine can only make this count smaller.
    let taken = iter::from_fn(|| progress.recv_timeout(Duration::from_secs(1)).ok()).count();
    assert!(taken < 16, "{taken} MiB");
    host.signal("-TERM");
    assert!(host.leave().status.success());
    assert!(writer.join().unwrap().is_err());
}

#[test]
fn it_ends_when_the_client_closes_its_input_and_reads_no_more() {
    let Host { process, output: _unread, folder: _folder } = before("yes");
    assert!(process.wait_with_output().unwrap().status.success());
}

#[test]
fn a_cancelled_call_gets_no_reply() {
    let mut host = before(r#"read call; read cancel; echo '{"id":1,"result":{}}'; echo after"#);
    host.say(json!({"id": 1, "method": "tools/call", "params": {"name": "slow"}}));
    host.say(json!({"method": "notifications/cancelled", "params": {"requestId": 1}}));
    assert_eq!(host.hear(), "after\n");
}

#[test]
fn a_batch_that_the_proxy_answers_in_part_gets_one_reply() {
    let mut host = before(r#"read batch; echo '[{"id":2,"result":{}}]'; cat"#);
    let get = json!({"id": 1, "method": "tools/call", "params": {"name": "json_get"}});
    host.say(json!([get, {"id": 2, "method": "ping"}]));
    assert_eq!(host.hear_batch(), [1, 2]);
}

#[test]
fn the_servers_error_output_is_redacted() {
    let token = ["ghp_", &"a1B2c3D4e5F6".repeat(3)].concat();
    let script = format!("printf 'starting\\nwith {token}' >&2");
    let ended = Host::start(&["--", "sh", "-c", &script]).leave();
    assert_eq!(String::from_utf8_lossy(&ended.stderr), "starting\nwith [REDACTED]");
}

#[test]
fn a_signal_ends_the_server_too() {
    for signal in ["-TERM", "-INT", "-HUP"] {
        let mut host = before(STUBBORN);
        assert_eq!(host.hear(), "ready\n");
        let _still_open = host.process.stdin.take();
        host.signal(signal);
        assert!(host.leave().status.success());
    }
}

#[test]
fn it_ends_when_either_side_only_closes_a_stream() {
    let mut host = before("exec >&-; sleep 9999");
    let _still_open = host.process.stdin.take();
    assert!(host.leave().status.success());

    let Host { mut process, output, folder: _folder } = before("yes");
    let _still_open = process.stdin.take();
    drop(output);
    assert!(process.wait_with_output().unwrap().status.success());
}

#[test]
fn wrong_usage_is_named() {
    let table: [(&[&str], &str); 5] = [
        (&["--allow-handle", "token", "--", "cat"], "delete_repo=confirmation_token"),
        (&["--", "./missing"], "cannot start ./missing"),
        (&["--tool-tokens", "search", "--", "cat"], "search=1000"),
        (&["--root", ".", "--", "cat"], "cannot be used with"),
        (&["--exempt", "search"], "required"),
    ];
    for (arguments, cause) in table {
        let ended = Host::start(arguments).leave();
        assert!(String::from_utf8_lossy(&ended.stderr).contains(cause), "{ended:?}");
        assert_eq!(ended.status.code(), Some(2));
    }
}
