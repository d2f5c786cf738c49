//! An output on its way out, and its report.

use jsonfit_prune::{Checks, Pruned};
use jsonfit_query::Miss;
use jsonfit_store::Ref;
use jsonfit_tokens::Tokenizer;

use crate::options::is_on;
use crate::source::Intake;
use crate::{Fitted, Fitter, Report, Status};

/// A [`Fitted`] whose report is still to be made.
pub(crate) struct Pending {
    pub(crate) fitted: Fitted,
    pub(crate) cuts: usize,
    checks: Checks,
}

impl Pending {
    pub(crate) fn whole(text: String, status: Status) -> Self {
        let fitted = Fitted {
            text,
            reference: None,
            references: Vec::new(),
            source: None,
            status,
            misses: Vec::new(),
            notes: Vec::new(),
            report: None,
        };
        Pending { fitted, cuts: 0, checks: Checks::default() }
    }

    pub(crate) fn of(Pruned { text, cuts, report, .. }: Pruned) -> Self {
        let status = report.needs.map_or(Status::Done, Status::OverBudget);
        Pending { cuts: cuts.len(), checks: report.checks, ..Pending::whole(text, status) }
    }

    /// The texts one after another, with the misses and figures of all.
    pub(crate) fn joined(outputs: Vec<Pending>) -> Self {
        let mut all = Pending::whole(String::new(), Status::Done);
        for Pending { fitted, cuts, checks } in outputs {
            all.fitted.text += &fitted.text;
            all.fitted.misses.extend(fitted.misses);
            all.cuts += cuts;
            all.checks.bound += checks.bound;
            all.checks.estimate += checks.estimate;
            all.checks.exact += checks.exact;
        }
        all
    }

    pub(crate) fn with_refs(self, references: Vec<Ref>, source: Option<Ref>) -> Self {
        let reference = references.first().copied();
        Pending { fitted: Fitted { reference, references, source, ..self.fitted }, ..self }
    }

    pub(crate) fn with_status(self, status: Status) -> Self {
        Pending { fitted: Fitted { status, ..self.fitted }, ..self }
    }

    pub(crate) fn with_misses(mut self, misses: Vec<Miss>) -> Self {
        self.fitted.misses.extend(misses);
        self
    }

    pub(crate) fn with_notes(mut self, notes: Vec<impl ToString>) -> Self {
        self.fitted.notes.extend(notes.iter().map(ToString::to_string));
        self
    }
}

impl AsRef<str> for Pending {
    fn as_ref(&self) -> &str {
        &self.fitted.text
    }
}

impl Fitter {
    pub(crate) fn finish(&self, pending: Pending, intakes: impl Into<Vec<Intake>>) -> Fitted {
        let pending = pending.with_notes(self.recipes.faults.clone());
        let (Pending { fitted, cuts, checks }, intakes) = (pending, intakes.into());
        let report = is_on(self.options.report).then(|| Report {
            bytes_in: intakes.iter().map(|intake| intake.bytes).sum(),
            bytes_out: fitted.text.len(),
            tokens_out: self.options.encoding().count(&fitted.text).0,
            cuts,
            redactions: intakes.into_iter().flat_map(|intake| intake.redactions).collect(),
            checks,
            reference: fitted.reference,
            source: fitted.source,
        });
        Fitted { report, ..fitted }
    }
}
