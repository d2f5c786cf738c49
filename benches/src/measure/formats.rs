//! `view` on input that is not JSON: a huge log against `sort`, and growth in each format.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use jsonfit::DEFAULT_TOKENS;

use super::{SIZES, Session, command, finish, memory};
use crate::generate::{MB, Output};
use crate::operation::{time_view, unstored};
use crate::race::time;
use crate::results::{Figure, Group, OURS};

type Make = fn() -> String;

pub(crate) const SORT: &str = "sort";
/// The subject that is the size of the input.
pub(crate) const INPUT: &str = "input";
/// Inputs that would take far more memory than their size, if nothing limited them.
const SWELLING: [(&str, Make); 2] =
    [("YAML aliases that multiply", aliases), ("XML 100,000 deep", deep_xml)];
/// The subject that is the most memory for those.
pub(crate) const CAP: &str = "64 MB";

pub(super) fn against_sort(session: &Session<'_>) -> Result<Vec<Figure>> {
    let file = session.scratch.join("huge.log");
    fs::write(&file, Output::Log.generate(log_bytes(session)))?;
    let tools: [(_, command::Tool); 2] = [(OURS, command::view), (SORT, sort)];
    session.race((Group::Log, Output::Log.name()), &tools, |tool| {
        let mut command = tool(session, &file)?;
        time(|| finish(command.stdout(Stdio::null())))
    })
}

pub(super) fn peaks(session: &Session<'_>) -> Result<Vec<Figure>> {
    let file = session.scratch.join("huge.txt");
    let log = Output::Log.generate(log_bytes(session));
    let log = (Output::Log.name(), (INPUT, log.len()), log);
    let swelling = SWELLING.map(|(name, text)| (name, (CAP, 64 * MB), text()));
    let mut figures = Vec::new();
    for (name, (yardstick, bytes), text) in [log].into_iter().chain(swelling) {
        fs::write(&file, text)?;
        let peak = memory::peak_of(session, &command::view(session, &file)?)?;
        figures.push(Figure::new(Group::ViewMemory, OURS, name, peak));
        figures.push(Figure::new(Group::ViewMemory, yardstick, name, bytes as f64));
    }
    Ok(figures)
}

pub(super) fn sizes(session: &Session<'_>) -> Result<Vec<Figure>> {
    let fitter = unstored(DEFAULT_TOKENS)?;
    let run = |text: &String| time_view(&fitter, text);
    let mut figures = Vec::new();
    for output in Output::ALL {
        let texts = SIZES.map(|bytes| (bytes, output.generate(bytes)));
        figures.extend(session.race((Group::Formats, output.name()), &texts, run)?);
    }
    Ok(figures)
}

fn log_bytes(session: &Session<'_>) -> usize {
    if session.args.quick { 10 * MB } else { 100 * MB }
}

/// By bytes, which is its fastest order.
fn sort(_: &Session<'_>, file: &Path) -> Result<Command> {
    let mut command = Command::new(SORT);
    command.arg(file).env("LC_ALL", "C");
    Ok(command)
}

fn aliases() -> String {
    let level = |n| format!("a{}: &a{0}\n{}", n + 1, format!("  - *a{n}\n").repeat(9));
    "a0: &a0 x\n".to_owned() + &String::from_iter((0..300).map(level))
}

fn deep_xml() -> String {
    "<a>".repeat(100_000) + &"</a>".repeat(100_000)
}
