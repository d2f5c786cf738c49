//! Python's `fit` against one call of each peer.

use std::cell::RefCell;
use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};
use jsonfit::core::{Dialect, Reader};

use super::Session;
use super::worker::Worker;
use crate::results::{Figure, Group, OURS};

pub(crate) const HEADSON: &str = "headson";
pub(crate) const PEERS: [&str; 3] = ["headroom", HEADSON, "tokenfold"];
pub(crate) const TOOLS: [&str; 4] = [OURS, PEERS[0], PEERS[1], PEERS[2]];

/// A call is stopped here and counted as this long, which can only flatter a peer.
const LIMIT: Duration = Duration::from_secs(2);
/// A call that takes this long is made only once: noise is small beside it.
const SLOW: Duration = Duration::from_millis(300);

pub(super) fn measure(session: &Session<'_>) -> Result<Vec<Figure>> {
    let python = session.python()?;
    let workers = TOOLS.map(|tool| RefCell::new(Worker::new(python.worker(tool, LIMIT))));
    let runners: Vec<_> = TOOLS.into_iter().zip(0..).collect();
    let file = session.scratch.join("python.json");
    let mut figures = Vec::new();
    for sample in &session.samples {
        // The peers read one value, so every tool gets JSON Lines as an array.
        let document = Reader::new().dialect(Dialect::Lenient).read(sample.text.as_bytes())?;
        let array = sample.is_sequence.then(|| document.root().minified());
        fs::write(&file, array.as_deref().unwrap_or(&sample.text))?;

        let mut last = [Duration::ZERO; TOOLS.len()];
        figures.extend(session.race(
            (Group::Python, &sample.name),
            &runners,
            |&tool: &usize| {
                if last[tool] < SLOW {
                    last[tool] = workers[tool].borrow_mut().call(&file)?.unwrap_or(LIMIT);
                }
                Ok(last[tool])
            },
        )?);
    }
    for figure in &mut figures {
        figure.stopped = figure.value >= LIMIT.as_secs_f64();
        ensure!(!figure.stopped || figure.subject != OURS, "{OURS} timed out on {}", figure.input);
    }
    Ok(figures)
}
