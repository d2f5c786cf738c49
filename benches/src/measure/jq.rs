//! `get --jq` against jq, each from its start to its exit.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::Result;

use super::{JQ, Session, finish, programs};
use crate::generate::{MB, Shape};
use crate::race::time;
use crate::results::{Figure, Group, OURS};

/// Each program has a name. The second should cost little more than reading the file.
pub(crate) const PROGRAMS: [(&str, &str); 2] = [
    ("group and sum", "group_by(.labels.team) | map({team: .[0].labels.team, ms: map(.ms) | add})"),
    ("one row by its path", ".[1000].labels | keys"),
];

pub(super) fn measure(session: &Session<'_>) -> Result<Vec<Figure>> {
    let file = session.scratch.join("rows.json");
    fs::write(&file, Shape::Rows.generate(if session.args.quick { 5 * MB } else { 50 * MB }))?;
    let tools = [
        (OURS, (programs()?.join("jsonfit"), &["get", "--no-store", "--jq"][..])),
        (JQ, (JQ.into(), &["-c"])),
    ];
    let mut figures = Vec::new();
    for (name, program) in PROGRAMS {
        figures.extend(session.race((Group::Jq, name), &tools, |(tool, flags)| {
            let mut command = Command::new(tool);
            command.args(*flags).arg(program).arg(&file).stdout(Stdio::null());
            time(|| finish(&mut command))
        })?);
    }
    Ok(figures)
}
