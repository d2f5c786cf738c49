//! The program as a maintainer runs it, with a scripted command and a server on loopback.
#![cfg(unix)]

mod download;
mod scoring;

use std::{path::Path, process::Command};

/// Whether it succeeded, and all that it printed.
fn eval(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jsonfit-eval"));
    let done = command.current_dir(folder).env("no_proxy", "*").args(arguments).output().unwrap();
    (done.status.success(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}
