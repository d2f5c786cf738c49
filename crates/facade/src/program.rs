//! Answers a question that is a jq program.

use jsonfit_jq::{Outputs, Worker};
use jsonfit_query::Question;
use tracing::{debug_span, field::Empty};

use crate::options::is_on;
use crate::pending::Pending;
use crate::source::Source;
use crate::{Error, Fitter, GetOptions, Status};

impl Fitter {
    /// Runs jq programs in child processes, within limits of time and memory.
    ///
    /// Without a worker they run in this process, **unbounded**: one can hang or abort it.
    #[must_use]
    pub fn with_jq_worker(self, worker: Worker) -> Self {
        Fitter { jq_worker: Some(worker), ..self }
    }

    /// What runs jq programs, unless this process does.
    pub fn jq_worker(&self) -> Option<&Worker> {
        self.jq_worker.as_ref()
    }

    /// Runs `program`, and asks `question` of its outputs.
    pub(crate) fn answer_by_jq(
        &self,
        program: &str,
        source: Source<'_>,
        question: &Question,
        get: &GetOptions,
    ) -> Result<Pending, Error> {
        let outputs = self.run_jq(program, &source)?;
        let of_source = source.notes();
        drop(source);
        let pending = if is_on(get.raw) && get.offset.is_none() && question.asks_for_all() {
            let lines =
                outputs.lines.lines().map(|line| Ok(self.laid_out(line.to_owned())? + "\n"));
            Pending::whole(lines.collect::<Result<_, Error>>()?, Status::Done)
        } else {
            // The outputs are JSON, so only their depth can be refused.
            let answer = Source::of_answer(outputs.json()).or(Err(jsonfit_jq::Error::TooDeep))?;
            self.answer(answer, question, get, outputs.is_ordered)?
        };
        Ok(pending.with_notes(of_source).with_notes(outputs.notes))
    }

    fn run_jq(&self, program: &str, source: &Source<'_>) -> Result<Outputs, Error> {
        let stage = debug_span!("jq", bytes_out = Empty).entered();
        let document = source.document()?.source();
        let outputs = match &self.jq_worker {
            Some(worker) => worker.run(program, document),
            None => jsonfit_jq::run(program, document),
        }?;
        stage.record("bytes_out", outputs.lines.len());
        Ok(outputs)
    }
}
