//! Shows any input, or several, as plain lines within one budget.

mod part;
mod text;
pub(crate) mod title;

use std::collections::BTreeMap;

use jsonfit_formats::{Format, Note};
use jsonfit_prune::{Form, Needs};
use jsonfit_store::Blob;
use jsonfit_tokens::Tokenizer;

use self::part::Subject;
use crate::budget::Budget;
use crate::condense::{blob_of, hashing};
use crate::options::is_on;
use crate::pending::Pending;
use crate::source::Source;
use crate::{Error, Fitted, Fitter, Input, Options, Status};

/// A shorter part costs about as much as saying that it repeats another.
const LEAST_COPY_BYTES: usize = 64;

/// One of several inputs of a view, such as a file or a command's error output.
#[derive(Clone)]
pub struct Part<'a> {
    name: String,
    input: Input<'a>,
}

impl<'a> Part<'a> {
    /// `name` goes in the line `==> NAME <==` before the part, unless that is the only one.
    pub fn new(name: impl Into<String>, input: impl Into<Input<'a>>) -> Self {
        Part { name: name.into(), input: input.into() }
    }
}

/// Shows no name: it may hold secrets.
impl std::fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Part").field(&self.input).finish()
    }
}

impl Fitter {
    /// Shows any input as plain lines within the budget. What is cut is in the store when this
    /// returns, in the input's own format.
    ///
    /// Input that fits is given whole and redacted: JSON minified, and anything else as it is.
    pub fn view<'s>(&self, input: impl Into<Input<'s>>) -> Result<Fitted, Error> {
        self.view_parts([Part::new("", input)])
    }

    /// As [`view`](Self::view), for inputs that share the budget. Small ones are shown whole, and
    /// the others get equal shares of the rest. One that repeats another is shown once, and too
    /// many for a title each are shown as one text.
    pub fn view_parts<'s>(
        &self,
        parts: impl IntoIterator<Item = Part<'s>>,
    ) -> Result<Fitted, Error> {
        let viewer = self.with(&Options::new().view(true).pretty(false))?;
        let (mut read, mut misses) = (Vec::new(), Vec::new());
        let parts = Vec::from_iter(parts);
        let has_many = parts.len() > 1;
        for (index, Part { name, input }) in parts.into_iter().enumerate() {
            let source = viewer.source(input, Format::Auto).map_err(|cause| {
                if has_many { Error::InPart { index, cause: cause.into() } } else { cause }
            })?;
            let (fields, missed) = viewer.projection(&source)?.unzip();
            misses.extend(missed.into_iter().flatten());
            read.push((self.redactor.redact_text(&name).into_owned(), source, fields));
        }
        let copies = copies(read.iter().map(|(_, source, _)| source));
        let subjects = read.iter().zip(&copies).map(|((name, source, fields), copy)| Subject {
            name: if has_many { name } else { "" },
            projected: (fields.is_some() && copy.is_none()).then_some(source),
            ..Subject::of(copy.as_ref().or(fields.as_ref()).unwrap_or(source))
        });
        let pending = viewer.view_and_store(&Vec::from_iter(subjects))?.with_misses(misses);
        Ok(self.finish(pending, Vec::from_iter(read.into_iter().map(|(_, it, _)| it.intake))))
    }

    pub(crate) fn view_one(
        &self,
        shown: &Source<'_>,
        stored: &Source<'_>,
        form: Form,
    ) -> Result<Pending, Error> {
        self.view_and_store(&[Subject { stored, form, ..Subject::of(shown) }])
    }

    fn view_and_store(&self, subjects: &[Subject<'_>]) -> Result<Pending, Error> {
        let budget = self.budget(|| subjects.iter().map(|it| it.content().len()).sum());
        let (mut pending, mut blobs) = self.view_all(subjects, budget)?;
        let joined;
        if subjects.len() > 1 && self.keep.is_empty() && !budget.holds(pending.as_ref()) {
            joined = Source::of_texts(subjects.iter().map(Subject::whole).collect());
            (pending, blobs) = self.view_all(&[Subject::of(&joined)], budget)?;
        }
        let references = blobs.iter().map(Blob::reference).collect();
        let sources = subjects.iter().filter_map(|subject| subject.projected);
        let sources =
            Vec::from_iter(sources.filter(|_| !is_on(self.options.no_store)).map(blob_of));
        let source = sources.first().map(Blob::reference);
        Ok(match self.commit(blobs.into_iter().chain(sources).collect()) {
            Ok(()) => {
                let status = status(pending.as_ref(), budget);
                pending.with_status(status).with_refs(references, source)
            }
            Err(error) => {
                let all = |it: &Subject<'_>| {
                    Subject { shown: it.projected.unwrap_or(it.shown), ..*it }.whole()
                };
                Pending::whole(subjects.iter().map(all).collect(), Status::StoreFailed(error))
            }
        })
    }

    /// The view, and the blobs whose refs it names.
    fn view_all<'a>(
        &self,
        subjects: &[Subject<'a>],
        budget: Budget,
    ) -> Result<(Pending, Vec<Blob<'a>>), Error> {
        let wholes = match subjects {
            [_] => vec!["".into()],
            _ => subjects.iter().map(Subject::content).collect(),
        };
        let mut blobs = vec![None; subjects.len()];
        let outputs = budget.share(&wholes, |index, share| {
            let subject = subjects[index];
            let (pending, blob) = hashing(
                subject.stored,
                !is_on(self.options.no_store),
                |reference| self.view_subject(subject, share, reference),
                |pending| pending.cuts > 0,
            )?;
            blobs[index] = blob;
            Ok::<_, Error>(pending)
        })?;
        Ok((Pending::joined(outputs), blobs.into_iter().flatten().collect()))
    }

    /// The budget for a text of so many `bytes`.
    pub(crate) fn budget(&self, bytes: impl FnOnce() -> usize) -> Budget {
        let Options { tokens, max_bytes, ratio, .. } = self.options;
        let by_ratio =
            ratio.filter(|&ratio| ratio < 1.0).map(|ratio| (bytes() as f64 * ratio) as usize);
        Budget {
            tokens: if self.has_default_budget { self.options.token_budget() } else { tokens },
            bytes: max_bytes.into_iter().chain(by_ratio).min(),
            encoding: self.options.encoding(),
        }
    }
}

/// For each source that repeats an earlier one, a note to show in its place.
fn copies<'a>(sources: impl Iterator<Item = &'a Source<'a>>) -> Vec<Option<Source<'static>>> {
    let mut firsts = BTreeMap::new();
    let copy = |(index, source): (usize, &'a Source<'a>)| {
        let first = *firsts.entry(source.text()).or_insert(index);
        let is_copy = first < index && source.text().len() >= LEAST_COPY_BYTES;
        is_copy.then(|| Source::of_note(Note::SameAs(first + 1)))
    };
    sources.enumerate().map(copy).collect()
}

pub(crate) fn status(view: &str, budget: Budget) -> Status {
    if budget.holds(view) {
        return Status::Done;
    }
    let mut needs = Needs::default();
    (needs.tokens, needs.bytes) = (budget.encoding.count(view), view.len());
    Status::OverBudget(needs)
}
