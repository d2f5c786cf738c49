//! The command against jq, each from its start to its exit.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use jsonfit::store;

use super::{Session, finish, programs};
use crate::operation::empty;
use crate::race::time;
use crate::results::{Figure, Group, OURS};

pub(crate) const JQ: &str = "jq";
pub(crate) const EARLIER: &str = "earlier release";
pub(crate) const OUR_VIEW: &str = "jsonfit view";

/// Makes a command that is ready to run on a file.
pub(super) type Tool = fn(&Session<'_>, &Path) -> Result<Command>;

pub(super) const TOOLS: [(&str, Tool); 2] = [(OURS, jsonfit), (JQ, jq)];

pub(super) fn measure(session: &Session<'_>) -> Result<Vec<Figure>> {
    let mut tools = vec![TOOLS[0], (OUR_VIEW, view), TOOLS[1]];
    if session.args.earlier.is_some() {
        tools.push((EARLIER, earlier));
    }
    let mut figures = Vec::new();
    for sample in &session.samples {
        figures.extend(session.race((Group::Command, &sample.name), &tools, |tool| {
            let mut command = tool(session, &sample.path)?;
            time(|| finish(command.stdout(Stdio::null())))
        })?);
    }
    Ok(figures)
}

pub(super) fn jsonfit(session: &Session<'_>, file: &Path) -> Result<Command> {
    stored(session, &programs()?.join("jsonfit"), "fit", file)
}

pub(super) fn view(session: &Session<'_>, file: &Path) -> Result<Command> {
    stored(session, &programs()?.join("jsonfit"), "view", file)
}

fn earlier(session: &Session<'_>, file: &Path) -> Result<Command> {
    stored(session, session.args.earlier.as_deref().context("no --earlier")?, "fit", file)
}

/// Its store is empty, and no other connection has it open.
fn stored(session: &Session<'_>, program: &Path, operation: &str, file: &Path) -> Result<Command> {
    let location = session.scratch.join("command.db");
    empty(&*store::Options::new().open(&location))?;
    let mut command = Command::new(program);
    command.arg(operation).arg(file).arg("--store").arg(location);
    Ok(command)
}

fn jq(_: &Session<'_>, file: &Path) -> Result<Command> {
    let mut command = Command::new(JQ);
    command.args(["-c", "."]).arg(file);
    Ok(command)
}
