//! The operations that criterion times, but file by file and in turns with their yardsticks.

use anyhow::Result;

use super::Session;
use crate::operation::{Operation, Rig};
use crate::results::{Figure, Group};

pub(super) fn measure(session: &Session<'_>) -> Result<Vec<Figure>> {
    let rig = Rig::new(session.scratch)?;
    let mut figures = Vec::new();
    for sample in &session.samples {
        let operations = Operation::ALL.into_iter().filter(|operation| operation.takes(sample));
        let runners: Vec<_> = operations.map(|operation| (operation.name(), operation)).collect();
        let run = |&operation: &Operation| rig.time(operation, sample);
        figures.extend(session.race((Group::Library, &sample.name), &runners, run)?);
    }
    Ok(figures)
}
