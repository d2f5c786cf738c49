//! Peak resident memory of whole processes.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use jsonfit::core::inspect;

use super::worker::Worker;
use super::{Session, command, finish, python};
use crate::generate::{MB, Shape};
use crate::results::{Figure, Group};
use crate::units;

/// With a size after it, the subject that says how much memory the target allows.
pub(crate) const ALLOWANCE: &str = "allowed for";
pub(crate) const HUGE: [(usize, &[Shape]); 2] =
    [(50 * MB, &Shape::ALL), (500 * MB, &[Shape::Rows])];

const PEER_BYTES: usize = 10 * MB;
const PEER_LIMIT: Duration = Duration::from_secs(10);

pub(super) fn huge(session: &Session<'_>) -> Result<Vec<Figure>> {
    let file = session.scratch.join("huge.json");
    let mut figures = Vec::new();
    for (size, shapes) in HUGE.into_iter().take(if session.args.quick { 1 } else { HUGE.len() }) {
        for shape in shapes {
            let text = shape.generate(size);
            let allowed = 2 * text.len() + 16 * inspect(text.as_bytes())?.nodes;
            fs::write(&file, text)?;
            let peak =
                peak_of(session, &command::jsonfit(session, &file)?).context(shape.name())?;
            figures.extend([
                Figure::new(Group::Memory, size, shape.name(), peak),
                Figure::new(
                    Group::Memory,
                    format!("{ALLOWANCE} {size}"),
                    shape.name(),
                    allowed as f64,
                ),
            ]);
        }
    }
    Ok(figures)
}

pub(super) fn peers(session: &Session<'_>) -> Result<Vec<Figure>> {
    let (file, size) = (session.scratch.join("rows.json"), PEER_BYTES);
    fs::write(&file, Shape::Rows.generate(size))?;
    let input = format!("{} of rows", units::bytes(size as f64));
    let mut figures = Vec::new();
    for (name, tool) in command::TOOLS {
        let peak = peak_of(session, &tool(session, &file)?)?;
        figures.push(Figure::new(Group::PeerMemory, format!("{name}, command"), &input, peak));
    }
    for name in python::TOOLS {
        let command = session.python()?.worker(name, PEER_LIMIT);
        let stopped = Worker::new(watched(session, &command)).call(&file)?.is_none();
        let subject = format!("{name}, Python");
        figures.push(Figure {
            stopped,
            ..Figure::new(Group::PeerMemory, subject, &input, peak(session)?)
        });
    }
    Ok(figures)
}

pub(super) fn peak_of(session: &Session<'_>, command: &Command) -> Result<f64> {
    finish(watched(session, command).stdout(Stdio::null()))?;
    peak(session)
}

/// `command` under GNU time. A child of this process would inherit our own peak.
fn watched(session: &Session<'_>, command: &Command) -> Command {
    let mut time = Command::new("time");
    time.args(["--quiet", "--format=%M", "--output"]).arg(session.scratch.join("peak"));
    time.arg(command.get_program()).args(command.get_args());
    time.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    time
}

/// The bytes of the last watched command, once it has ended.
fn peak(session: &Session<'_>) -> Result<f64> {
    Ok(fs::read_to_string(session.scratch.join("peak"))?.trim().parse::<f64>()? * 1024.0)
}
