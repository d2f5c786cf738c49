//! Refs hold when processes race and when they are killed.

use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, jobs, sized, skip};

fn document(seed: u64) -> String {
    json!({"seed": seed, "all": jobs(60)}).to_string()
}

fn race(store: &str, namespace: &str) {
    let (sandbox, start) = (Sandbox::new(), Instant::now());
    let run = |arguments: &[&str]| {
        let mut command = sandbox.command(arguments);
        Ran::of(command.env("JSONFIT_STORE", store).env("JSONFIT_NAMESPACE", namespace))
    };
    let work = |worker: u64| {
        let (file, mut made) = (format!("{worker}.json"), Vec::new());
        while made.is_empty() || start.elapsed() < Duration::from_secs(sized(1, 60)) {
            // Two workers make each document, so they also race to store the same content.
            let seed = worker / 2 + 8 * made.len() as u64;
            sandbox.write(&file, document(seed));
            let reference = run(&[&file, "-t", "100"]).reference();
            assert_eq!(run(&["get", &reference, "seed"]).json(), seed);
            made.push((reference, seed));
        }
        for (reference, seed) in made {
            assert_eq!(run(&["restore", &reference]).text(), document(seed));
        }
    };
    thread::scope(|scope| {
        for worker in 0..16 {
            scope.spawn(move || work(worker));
        }
    });
    assert!(run(&["store", "check"]).json()["entries"].as_u64() >= Some(8));
}

#[test]
fn sixteen_processes_share_a_new_file() {
    race("new/store.db", "default");
}

#[cfg(feature = "postgres")]
#[test]
fn sixteen_processes_share_postgresql() {
    match std::env::var("JSONFIT_TEST_POSTGRES") {
        Ok(url) => race(&format!("{url}&connect_timeout=60"), &fastrand::u64(..).to_string()),
        Err(_) => skip("JSONFIT_TEST_POSTGRES is not set; `cargo xtask postgres` sets it"),
    }
}

#[test]
fn every_ref_printed_before_a_kill_restores() {
    let (sandbox, mut rng) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let (mut printed, mut kills, mut seed) = (Vec::new(), 0, 0);
    // The wait seeks the moment at which a fit ends, since that is when it writes.
    let mut wait = Duration::from_millis(10);
    while kills < sized(25, 200) || printed.len() < 3 {
        seed += 1;
        sandbox.write("in.json", document(seed));
        let mut command = sandbox.command(&["in.json", "-t", "100"]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        thread::sleep(wait.mul_f64(0.5 + rng.f64() / 2.0));
        child.kill().unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(matches!(ended.status.code(), None | Some(0)), "{}", ended.status);
        kills += usize::from(!ended.status.success());
        wait = wait.mul_f64(if ended.status.success() { 0.8 } else { 1.15 });
        if let Ok(output) = serde_json::from_slice::<Value>(&ended.stdout) {
            printed.push((output["$fit"].as_str().unwrap().to_owned(), seed));
        }
    }
    assert_eq!(sandbox.run("store check").json()["damaged"], json!([]));
    for (reference, seed) in printed {
        assert_eq!(sandbox.run(&format!("restore {reference}")).text(), document(seed));
    }
}
