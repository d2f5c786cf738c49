//! Prunes and stores. No text that cuts leaves before the store commits.

use std::cell::LazyCell;
use std::sync::mpsc;
use std::thread;

use jsonfit_core::{Document, NodeId};
use jsonfit_prune::{Form, Pruned, prune};
use jsonfit_query::{Miss, Question};
use jsonfit_store::Blob;
use tracing::{debug_span, field::Empty};

use crate::budget::Budget;
use crate::options::is_on;
use crate::pending::Pending;
use crate::source::Source;
use crate::{Error, Fitter, Status};

/// From this size on, hashing and compressing take several times as long as starting a thread.
const SECOND_THREAD_BYTES: usize = 128 << 10;

/// Gives the ref of the source at hand, or `None` if it will not be stored. It may have to wait.
pub(crate) type LazyRef<'a> = &'a dyn Fn() -> Option<String>;

impl Fitter {
    /// Prunes `shown` and stores what that cuts, along with the source it is a projection of.
    pub(crate) fn condense(
        &self,
        shown: &Source<'_>,
        form: Form,
        projected: Option<&Source<'_>>,
    ) -> Result<Pending, Error> {
        let stores = !is_on(self.options.no_store) && form != Form::Lossless;
        let ((pruned, misses), blob) = hashing(
            shown,
            stores && form != Form::Bare,
            |reference| self.prune(shown, form, None, reference),
            |(pruned, _)| !pruned.cuts.is_empty(),
        )?;

        let source = projected.filter(|_| stores).map(blob_of);
        let (reference, source_ref) =
            (blob.as_ref().map(Blob::reference), source.as_ref().map(Blob::reference));
        let runs = pruned.cuts.iter().filter_map(|cut| cut.content.as_ref());
        let runs = runs.map(|content| Blob::new(content.text.as_bytes()));
        let pending = match self.commit(blob.into_iter().chain(source).chain(runs).collect()) {
            Ok(()) => Pending::of(pruned).with_refs(Vec::from_iter(reference), source_ref),
            Err(error) => self.uncut(projected.unwrap_or(shown), error)?,
        };
        Ok(pending.with_misses(misses))
    }

    /// The one call that fits a document, as JSON or as a view. A `share` stands in the place of
    /// the options' budget. It also gives the kept paths that matched nothing.
    pub(crate) fn prune(
        &self,
        source: &Source<'_>,
        form: Form,
        share: Option<Budget>,
        reference: LazyRef<'_>,
    ) -> Result<(Pruned, Vec<Miss>), Error> {
        let document = source.document()?;
        let (keep, misses) = self.kept_nodes(document)?;
        let mut pruning = self.pruning(source, form).keep(keep).recipe(self.recipes.choice.clone());
        if let Some(share) = share {
            pruning = share.limit(pruning);
        }
        let stage = debug_span!("prune", bytes_out = Empty, cuts = Empty).entered();
        let pruned = prune(document, &pruning, reference)?;
        stage.record("bytes_out", pruned.text.len()).record("cuts", pruned.cuts.len());
        Ok((pruned, misses))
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

    pub(crate) fn commit(&self, blobs: Vec<Blob<'_>>) -> Result<(), jsonfit_store::Error> {
        if blobs.is_empty() {
            return Ok(());
        }
        let bytes: usize = blobs.iter().map(|blob| blob.bytes().len()).sum();
        debug_span!("store", blobs = blobs.len(), bytes).in_scope(|| self.store.put(&blobs))
    }

    /// Fails closed: without a budget, pruning cuts nothing.
    fn uncut(&self, whole: &Source<'_>, error: jsonfit_store::Error) -> Result<Pending, Error> {
        let pruning =
            jsonfit_prune::Options::new().tables(false).pretty(is_on(self.options.pretty));
        let pending = Pending::of(prune(whole.document()?, &pruning, || None)?);
        Ok(pending.with_status(Status::StoreFailed(error)))
    }
}

pub(crate) fn blob_of<'d>(source: &'d Source<'_>) -> Blob<'d> {
    Blob::new(source.text().as_bytes())
}

/// Runs `work` while `source` is hashed and compressed. Gives its blob too, if the output names its
/// ref.
pub(crate) fn hashing<'d, T>(
    source: &'d Source<'_>,
    has_ref: bool,
    work: impl FnOnce(LazyRef<'_>) -> Result<T, Error>,
    names_ref: impl FnOnce(&T) -> bool,
) -> Result<(T, Option<Blob<'d>>), Error> {
    let bytes = source.text().as_bytes();
    thread::scope(|scope| {
        let (sender, hashed) = mpsc::channel();
        let hash_and_compress = move || {
            let blob = Blob::new(bytes);
            // The ref goes ahead, so that the work never waits for the compression.
            let _ = sender.send(blob.reference());
            blob.compressed()
        };
        let worker = (has_ref && bytes.len() >= SECOND_THREAD_BYTES)
            .then(|| thread::Builder::new().spawn_scoped(scope, hash_and_compress))
            .and_then(Result::ok);
        let here = LazyCell::new(|| Blob::new(bytes));
        let reference = LazyCell::new(|| hashed.recv().unwrap_or_else(|_| here.reference()));

        let output = work(&|| has_ref.then(|| reference.to_string()))?;
        let blob = (has_ref && names_ref(&output)).then(|| {
            worker.and_then(|worker| worker.join().ok()).unwrap_or_else(|| Blob::clone(&here))
        });
        Ok((output, blob))
    })
}
