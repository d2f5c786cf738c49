//! Logs each stage to standard error, as `RUST_LOG` asks.

use std::io;

use tracing_subscriber::{filter::Targets, fmt::format::FmtSpan, prelude::*};

use crate::output::note;

pub(crate) fn start() {
    let Some(filter) = std::env::var("RUST_LOG").ok().filter(|text| !text.is_empty()) else {
        return;
    };
    let Ok(targets) = filter.parse::<Targets>() else {
        return note("RUST_LOG is ignored: write a level, or a list such as jsonfit=debug");
    };
    // Only our own events are known to hold no values: a library's may quote a whole message.
    let ours = tracing_subscriber::filter::filter_fn(|event| event.target().starts_with("jsonfit"));
    let lines = tracing_subscriber::fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let log = tracing_subscriber::registry().with(lines.with_span_events(FmtSpan::CLOSE));
    // A program that embeds the command may have a subscriber already, and keeps it.
    let _ = log.with(targets).with(ours).try_init();
}
