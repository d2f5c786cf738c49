//! The main path: parse, redact, prune, store. No text that cuts leaves before the store commits.

use std::cell::LazyCell;
use std::sync::mpsc;
use std::thread;

use jsonfit_core::{Document, NodeId};
use jsonfit_prune::{Checks, Form, Pruned, prune};
use jsonfit_query::{Miss, Question};
use jsonfit_redact::{Redacted, Redaction};
use jsonfit_store::{Blob, Ref};
use jsonfit_tokens::Tokenizer;
use tracing::{debug_span, field::Empty};

use crate::get::ask;
use crate::input::{Source, already_redacted};
use crate::options::is_on;
use crate::{Error, Fitted, Fitter, Input, Report, Status};

/// From this size on, hashing and compressing take several times as long as starting a thread.
const SECOND_THREAD_BYTES: usize = 128 << 10;

/// A [`Fitted`] whose report is still to be made.
pub(crate) struct Draft {
    pub(crate) fitted: Fitted,
    cuts: usize,
    checks: Checks,
}

/// What a report says of the input. It outlasts the document.
pub(crate) struct Intake {
    bytes: usize,
    redactions: Vec<Redaction>,
}

impl Fitter {
    /// Fits a document into the budget. What is cut is in the store when this returns.
    ///
    /// With the option `fields`, the projection is what is fitted and what the output's ref names.
    /// The whole document is stored with it, as [`Fitted::source`].
    pub fn fit<'s>(&self, input: impl Into<Input<'s>>) -> Result<Fitted, Error> {
        let source = self.source(input.into())?;
        let draft = if self.fields.is_empty() {
            self.condense(&source.redacted, self.options.form(false), None)?
        } else {
            let question = Question::default().fields(self.fields.iter().cloned());
            let answer = ask(&question, &source.redacted)?;
            let projection = already_redacted(answer.text.into_bytes())?;
            self.condense(&projection, self.options.form(false), Some(&source.redacted))?
                .with_misses(answer.misses)
        };
        Ok(self.finish(draft, self.intake(&source)))
    }

    /// Prunes `shown` and stores what that cuts, along with the document it is a projection of.
    pub(crate) fn condense(
        &self,
        shown: &Redacted<'_>,
        form: Form,
        projected: Option<&Redacted<'_>>,
    ) -> Result<Draft, Error> {
        let stores = !is_on(self.options.no_store) && form != Form::Lossless;
        let (keep, misses) = self.kept_nodes(shown.document())?;
        let pruning = self.options.pruning(self.tool.as_deref(), self.has_default_budget);
        let (pruned, blob) = prune_and_hash(
            shown.document(),
            &pruning.form(form).keep(keep),
            stores && form != Form::Bare,
        )?;

        let source = projected.filter(|_| stores).map(|all| blob_of(all.document()));
        let (reference, source_ref) =
            (blob.as_ref().map(Blob::reference), source.as_ref().map(Blob::reference));
        let runs = pruned.cuts.iter().filter_map(|cut| cut.content.as_ref()).filter(|_| stores);
        let runs = runs.map(|content| Blob::new(content.text.as_bytes()));
        let draft = match self.commit(blob.into_iter().chain(source).chain(runs).collect()) {
            Ok(()) => Draft::of(pruned).with_refs(reference, source_ref),
            Err(error) => self.uncut(projected.unwrap_or(shown), error)?,
        };
        Ok(draft.with_misses(misses))
    }

    fn kept_nodes(&self, document: &Document<'_>) -> Result<(Vec<NodeId>, Vec<Miss>), Error> {
        let (mut kept, mut misses) = (Vec::new(), Vec::new());
        for path in &self.keep {
            let matches = path.select(document.root())?;
            if matches.is_empty() {
                misses.extend(Question::new(path.clone()).answer(document.root())?.misses);
            }
            kept.extend(matches.iter().map(|node| node.id()));
        }
        Ok((kept, misses))
    }

    fn commit(&self, blobs: Vec<Blob<'_>>) -> Result<(), jsonfit_store::Error> {
        if blobs.is_empty() {
            return Ok(());
        }
        let bytes: usize = blobs.iter().map(|blob| blob.bytes().len()).sum();
        debug_span!("store", blobs = blobs.len(), bytes).in_scope(|| self.store.put(&blobs))
    }

    /// Fails closed: without a budget, pruning cuts nothing.
    fn uncut(&self, whole: &Redacted<'_>, error: jsonfit_store::Error) -> Result<Draft, Error> {
        let pruning =
            jsonfit_prune::Options::new().tables(false).pretty(is_on(self.options.pretty));
        let mut draft = Draft::of(prune(whole.document(), &pruning, || None)?);
        draft.fitted.status = Status::StoreFailed(error);
        Ok(draft)
    }

    /// `None` unless a report is wanted, since the paths of redactions take a pass to work out.
    pub(crate) fn intake(&self, source: &Source<'_>) -> Option<Intake> {
        is_on(self.options.report).then(|| Intake {
            bytes: source.bytes,
            redactions: source.redacted.redactions().to_vec(),
        })
    }

    pub(crate) fn finish(&self, draft: Draft, intake: Option<Intake>) -> Fitted {
        let Draft { fitted, cuts, checks } = draft;
        let report = intake.map(|Intake { bytes, redactions }| Report {
            bytes_in: bytes,
            bytes_out: fitted.text.len(),
            tokens_out: self.options.encoding().count(&fitted.text).0,
            cuts,
            redactions,
            checks,
            reference: fitted.reference,
            source: fitted.source,
        });
        Fitted { report, ..fitted }
    }
}

impl Draft {
    pub(crate) fn whole(text: String, status: Status) -> Self {
        let fitted = Fitted {
            text,
            reference: None,
            source: None,
            status,
            misses: Vec::new(),
            notes: Vec::new(),
            report: None,
        };
        Draft { fitted, cuts: 0, checks: Checks::default() }
    }

    fn of(Pruned { text, cuts, report, .. }: Pruned) -> Self {
        let status = report.needs.map_or(Status::Done, Status::OverBudget);
        Draft { cuts: cuts.len(), checks: report.checks, ..Draft::whole(text, status) }
    }

    fn with_refs(self, reference: Option<Ref>, source: Option<Ref>) -> Self {
        Draft { fitted: Fitted { reference, source, ..self.fitted }, ..self }
    }

    pub(crate) fn with_misses(mut self, misses: Vec<Miss>) -> Self {
        self.fitted.misses.extend(misses);
        self
    }
}

fn blob_of<'d>(document: &'d Document<'_>) -> Blob<'d> {
    Blob::new(document.source().as_bytes())
}

/// Gives the document's blob too, if the output names its ref.
fn prune_and_hash<'d>(
    document: &'d Document<'_>,
    pruning: &jsonfit_prune::Options,
    has_ref: bool,
) -> Result<(Pruned, Option<Blob<'d>>), Error> {
    let stage = debug_span!("prune", bytes_out = Empty, cuts = Empty).entered();
    thread::scope(|scope| {
        let (sender, hashed) = mpsc::channel();
        let hash_and_compress = move || {
            let blob = blob_of(document);
            // The ref goes ahead, so that pruning never waits for the compression.
            let _ = sender.send(blob.reference());
            blob.compressed()
        };
        let worker = (has_ref && document.source().len() >= SECOND_THREAD_BYTES)
            .then(|| thread::Builder::new().spawn_scoped(scope, hash_and_compress))
            .and_then(Result::ok);
        let here = LazyCell::new(|| blob_of(document));
        let reference = || hashed.recv().unwrap_or_else(|_| here.reference()).to_string();

        let pruned = prune(document, pruning, || has_ref.then(reference))?;
        stage.record("bytes_out", pruned.text.len()).record("cuts", pruned.cuts.len());
        let blob = (has_ref && !pruned.cuts.is_empty()).then(|| {
            worker.and_then(|worker| worker.join().ok()).unwrap_or_else(|| Blob::clone(&here))
        });
        Ok((pruned, blob))
    })
}
