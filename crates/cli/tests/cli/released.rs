//! What the last release's users rely on. That release made the files in `tests/released`.

use std::collections::HashMap;

use serde::Deserialize;

use crate::sandbox::{Sandbox, hinted};

/// One output of the release, and what the release gave back for it.
#[derive(Deserialize)]
struct Saved {
    command: String,
    output: String,
    /// The command that restores the output from `output.json`, and what it printed.
    restore: String,
    source: String,
    /// What the hint's command printed with `--raw`.
    answer: Option<String>,
}

fn saved() -> Vec<Saved> {
    serde_json::from_str(include_str!("../released/outputs.json")).unwrap()
}

/// Its entries were stored to last 200 years.
fn with_released_store() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("store.db", include_bytes!("../released/store.db"));
    sandbox
}

/// Whether a help text has a line that defines the flag, and not only a mention of it.
fn defines(help: &str, flag: &str) -> bool {
    help.lines().any(|line| {
        let names = line.split_whitespace().take_while(|word| word.starts_with('-'));
        names.map(|name| name.trim_end_matches(',')).any(|name| name == flag)
    })
}

#[test]
fn no_command_or_flag_is_gone() {
    let (sandbox, mut helps) = (Sandbox::new(), HashMap::new());
    for line in include_str!("../released/flags.txt").lines() {
        let (command, flag) = line.rsplit_once(' ').unwrap();
        let help = helps
            .entry(command)
            .or_insert_with(|| sandbox.shell(&format!("{command} --help")).text());
        // An unknown command is taken for a file, and gives the help of `jsonfit` itself.
        assert!(help.contains(&format!("Usage: {command} ")), "`{command}` is gone");
        assert!(defines(help, flag), "`{line}` is gone");
    }
}

#[test]
fn the_store_is_sound_and_takes_new_entries() {
    let sandbox = with_released_store();
    let entries = || sandbox.run("store list").text().lines().count();
    let before = entries();
    sandbox.run("jobs.json -t 300").text();
    assert!(before > 0 && entries() == before + 1);
    sandbox.run("store check").text();
}

#[test]
fn each_output_restores_to_the_same_bytes() {
    let sandbox = with_released_store();
    for saved in saved() {
        sandbox.write("output.json", &saved.output);
        assert_eq!(sandbox.shell(&saved.restore).text(), saved.source, "{}", saved.command);
    }
}

#[test]
fn each_hint_runs_as_typed_and_selects_the_same() {
    let sandbox = with_released_store();
    for saved in saved() {
        let answer = hinted(&saved.output.parse().unwrap()).map(|command| {
            sandbox.shell(command).json();
            sandbox.shell(&format!("{command} --raw")).text()
        });
        assert_eq!(answer, saved.answer, "{}", saved.command);
    }
}
