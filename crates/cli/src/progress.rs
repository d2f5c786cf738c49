//! A bar that shows the stage, on a terminal, once work has taken a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tracing::{Subscriber, span};
use tracing_subscriber::{Layer, layer::Context, prelude::*};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
/// For work that has no stages, such as a probe.
const SPINNER: &str = "{spinner} working {elapsed}";
const BAR: &str = "{spinner} [{bar:24}] {msg} {elapsed}";
/// The names of the library's spans, in the order in which they come.
const STAGES: [&str; 8] = ["fetch", "parse", "redact", "query", "infer", "count", "prune", "store"];

/// Runs `work`, which must print nothing. A log shows the stages already, so it gets no bar.
pub(crate) fn during<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || tracing::dispatcher::has_been_set() {
        return work();
    }
    let bar = ProgressBar::hidden().with_style(style(SPINNER));
    bar.set_length(STAGES.len() as u64);
    let subscriber = tracing_subscriber::registry().with(Stages(bar.clone()));
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let lasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(PATIENCE) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while lasts(TICK) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        tracing::subscriber::with_default(subscriber, work)
    })
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is constant").progress_chars("=> ")
}

struct Stages(ProgressBar);

impl<S: Subscriber> Layer<S> for Stages {
    fn on_new_span(&self, span: &span::Attributes<'_>, _: &span::Id, _: Context<'_, S>) {
        let name = span.metadata().name();
        if let Some(place) = STAGES.iter().position(|&stage| stage == name) {
            self.0.set_position(self.0.position().max(place as u64));
            self.0.set_message(name);
            self.0.set_style(style(BAR));
        }
    }
}
