//! `jsonfit run`.

use crate::sandbox::Sandbox;

#[test]
fn input_arguments_output_and_status_pass_through() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .shell("echo in | jsonfit run -- sh -c 'cat; echo \"$1\" >&2; exit 7' sh '$HOME -t'");
    assert_eq!(ran.exits(7, "").out, "==> stdout <==\nin\n==> stderr <==\n$HOME -t\n");
    assert_eq!(sandbox.run("run echo -t 5").text(), "-t 5\n");
    assert_eq!(sandbox.run("run true").text(), "");
}

#[test]
fn both_streams_share_one_budget_and_nothing_is_lost() {
    let sandbox = Sandbox::new();
    let script = "seq -f 'made %g' 40000; seq -f 'saw %g' 20000 >&2; echo 'error: no disk' >&2; seq -f 'saw %g' 20000 >&2";
    let view = sandbox.run(&format!("run --max-bytes 900 -- sh -c \"{script}\"")).text();
    assert!(view.len() <= 900 && view.contains("\n20001: error: no disk\n"), "{view}");
    let reference = &view.split_once("# jsonfit ").unwrap().1[..16];
    assert_eq!(sandbox.run(&format!("get {reference} --lines 31234")).text(), "made 31234\n");
}

#[test]
fn a_signal_reaches_the_command_and_its_output_is_still_shown() {
    let sandbox = Sandbox::new();
    for signal in ["TERM", "INT"] {
        let script = format!(
            "trap 'echo stopped; exit 9' {signal}; kill -{signal} $PPID; for _ in $(seq 600); do sleep 0.1; done"
        );
        assert_eq!(
            sandbox.run(&format!("run -- sh -c \"{script}\"")).exits(9, "").out,
            "stopped\n"
        );
    }
    assert_eq!(sandbox.run("run -- sh -c 'echo last; kill -KILL $$'").exits(137, "").out, "last\n");
}

#[test]
fn a_process_that_is_left_running_is_not_waited_for() {
    let sandbox = Sandbox::new();
    // It ends when the sandbox's folder is removed.
    let script = "(while [ -e jobs.json ]; do sleep 0.1; done) & echo started";
    assert_eq!(sandbox.run(&format!("run -- sh -c '{script}'")).text(), "started\n");
}

#[test]
fn the_redacted_output_comes_through_when_the_view_fails() {
    let sandbox = Sandbox::new();
    let script = "sh -c 'seq 3000; echo code-1234; exit 5'";
    sandbox.write("broken.db", "not a database, ".repeat(40));
    for (flags, note) in [("--store broken.db", "nothing was cut"), ("--input xml", "jsonfit: ")] {
        let ran =
            sandbox.run(&format!("run -t 100 --redact-pattern 'code-[0-9]+' {flags} -- {script}"));
        let out = ran.exits(5, note).out;
        assert!(out.lines().count() == 3001 && out.ends_with("3000\n[REDACTED]\n"), "{flags}");
    }
}

#[test]
fn a_command_that_cannot_start_has_a_shell_s_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.run("run -- ./absent").exits(127, "cannot run ./absent");
    sandbox.run("run -- ./jobs.json").exits(126, "cannot run ./jobs.json");
    sandbox.run("run --redact-pattern '(' -- touch ran").exits(2, "");
    assert!(!sandbox.path("ran").exists());
}
