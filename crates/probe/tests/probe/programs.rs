use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use jsonfit_probe::{Claim, Dialect, Error, Failure, Probe, Program, Verdict};

use crate::{counterexample, within};

fn shell(script: &str) -> Program {
    Program::new("sh").args(["-c", script])
}

fn strict() -> Probe {
    Probe::new().dialect(Dialect::Strict).cases(5)
}

fn failure(verdict: &Verdict) -> String {
    verdict.counterexample().expect("the claim holds").failure.to_string()
}

#[test]
fn claims_parse_and_print() {
    for name in ["accepts", "round-trip", "idempotent"] {
        assert_eq!(name.parse::<Claim>().unwrap().to_string(), name);
    }
    assert!(matches!("fast".parse::<Claim>(), Err(Error::UnknownClaim)));
}

#[test]
fn every_claim_holds_for_cat() {
    for claim in [Claim::Accepts, Claim::RoundTrip, Claim::Idempotent] {
        assert!(strict().run(claim, &Program::new("cat")).unwrap().holds(), "{claim}");
    }
}

#[test]
fn each_failure_is_explained() {
    for (claim, script, expected) in [
        (
            Claim::Accepts,
            "echo a >&2; echo no >&2; exit 3",
            "the program failed (exit status: 3): no",
        ),
        (
            Claim::RoundTrip,
            "true",
            "the output cannot be read: the input is empty at line 1, column 1",
        ),
        (Claim::RoundTrip, "echo null", "the output does not equal the input at $"),
        (Claim::Idempotent, "cat; echo", "formatting twice differs from formatting once"),
        (
            Claim::Idempotent,
            "! grep -q x && echo x",
            "given its own output, the program failed (exit status: 1)",
        ),
    ] {
        let verdict = strict().run(claim, &shell(script)).unwrap();
        assert_eq!(failure(&verdict), expected);
        assert_eq!(verdict.to_string(), "falsified\n0");
    }
}

#[test]
fn a_program_need_not_read_its_input() {
    let probe = within("depth<=1, nodes<=2, bytes<=1000000").cases(0);
    assert!(probe.run(Claim::Accepts, &Program::new("true")).unwrap().holds());
}

#[test]
fn a_hang_is_stopped() {
    let limit = Duration::from_millis(50);
    let verdict =
        strict().run(Claim::Accepts, &shell("sleep 600; true").time_limit(limit)).unwrap();
    assert_eq!(verdict.counterexample().unwrap().failure, Failure::TimedOut(limit));
}

#[test]
fn endless_output_is_stopped() {
    // The hole makes the output long without filling a disk.
    let program = shell("dd if=/dev/zero bs=1 count=1 seek=600000000; sleep 600");
    assert_eq!(
        failure(&strict().run(Claim::Accepts, &program).unwrap()),
        "the program wrote more than 512 MiB"
    );
}

#[test]
fn children_are_killed_and_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let program = shell(r#"(sleep 2; : > "$0/survived") & cat"#).args([folder.path()]);
    assert!(strict().run(Claim::RoundTrip, &program).unwrap().holds());
    std::thread::sleep(Duration::from_millis(2500));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_crash_is_not_a_refusal() {
    let probe = within("bytes<=30").cases(5).rejects_outside(true);
    let run = |refusal| {
        probe.run(Claim::Accepts, &shell(&format!("[ $(wc -c) -le 30 ] || {refusal}"))).unwrap()
    };
    assert!(run("exit 1").holds());
    assert_eq!(failure(&run("exit 0")), "a document outside the bounds was accepted");
    assert!(failure(&run("kill -KILL $$")).contains("signal: 9"));
}

#[test]
fn a_missing_program_is_an_error_not_a_verdict() {
    let error = strict().run(Claim::Accepts, &Program::new("./no such program")).unwrap_err();
    assert!(error.to_string().starts_with("cannot run ./no such program: "), "{error}");
}

/// `script`, with the parsed input in `value`, or `None` where there is no Python.
fn python(script: &str) -> Option<Program> {
    if Command::new("python3").arg("-V").output().is_err() {
        assert!(env::var_os("JSONFIT_NO_SKIP").is_none(), "python3 is missing");
        eprintln!("skipped: python3 is missing");
        return None;
    }
    let script = format!("import json, sys\nvalue = json.loads(sys.stdin.buffer.read())\n{script}");
    Some(Program::new("python3").args(["-S", "-c", &script]))
}

#[test]
fn python_does_not_round_trip_nan() {
    let Some(program) = python("print(json.dumps(value))") else { return };
    assert_eq!(counterexample(&Probe::new().run(Claim::RoundTrip, &program).unwrap()), "NaN");
    let verdict = strict().run(Claim::RoundTrip, &program).unwrap();
    assert_eq!(counterexample(&verdict), "1e999");
}

#[test]
fn a_recursive_key_counter_needs_a_depth_bound() {
    let script = "
def keys(v):
    if isinstance(v, dict):
        return len(v) + sum(keys(x) for x in v.values())
    return sum(keys(x) for x in v) if isinstance(v, list) else 0
keys(value)";
    let Some(program) = python(script) else { return };
    assert!(
        failure(&Probe::new().run(Claim::Accepts, &program).unwrap()).contains("RecursionError")
    );
    assert!(within("depth<=100").cases(10).run(Claim::Accepts, &program).unwrap().holds());
}
