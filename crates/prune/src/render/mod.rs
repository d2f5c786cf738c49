//! Writes a sample, as JSON or as a view. No other stage knows a marker or a line.

mod hint;
mod json;
mod marker;
mod view;

use jsonfit_core::{Document, Node};
use jsonfit_schema::Notation;

pub(crate) use self::hint::Wordiness;
use self::hint::{Fetch, Wording};
pub(crate) use self::json::Costs;
pub use self::json::{Restoration, restoration, revert};
pub(crate) use self::marker::shortened;
use crate::budget::Budget;
use crate::sample::Sample;
use crate::tuning;
use crate::{Cut, Form, Options};

/// A ref that takes as many tokens as any can. Fitting with it makes the sample the same for every
/// layout of one document, and lets the real ref be worked out alongside.
pub(crate) const COSTLIEST_REF: &str = "0a0a0a0a0a0a0a0a";

/// A written sample.
pub(crate) struct Output {
    pub(crate) text: String,
    pub(crate) cuts: Vec<Cut>,
    body: String,
    wording: Wording,
}

impl AsRef<str> for Output {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// What a writer makes of a sample: all that does not depend on the ref.
struct Body {
    text: String,
    cuts: Vec<Cut>,
    /// What the notation in use means, the least guessable first.
    legend: Vec<&'static str>,
    /// That the statistics are not about the sample alone, if there are any.
    on_facts: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Renderer<'a, 'd> {
    pub(crate) document: &'d Document<'d>,
    pub(crate) options: &'a Options,
    pub(crate) budget: &'d Budget<'d>,
    pub(crate) costs: &'d Costs<'d>,
    pub(crate) schema: Option<&'a Notation>,
    pub(crate) recipe: Option<&'a str>,
    pub(crate) wordiness: Wordiness,
}

impl<'d> Renderer<'_, 'd> {
    /// The document as it is, unless it would pass for a condensate or is not strict JSON.
    pub(crate) fn plain(&self) -> Option<String> {
        let root = self.document.root();
        let needs_envelope = self.options.is_condensate()
            && (marker::reference(root).is_some() || root.subtree().any(Node::is_non_finite));
        (!needs_envelope).then(|| self.finished(root.minified()))
    }

    /// The whole document in an envelope.
    pub(crate) fn lossless(&self) -> String {
        let Body { text, legend, .. } = self.json(None);
        let wording = Wording::new(self, legend, None, Fetch::Nothing);
        self.envelope(None, &wording.lossless(&self.options.hint), &text)
    }

    pub(crate) fn sample(&self, sample: &Sample<'_, 'd>, reference: Option<&str>) -> Output {
        let Body { text, cuts, legend, on_facts } = match self.options.form {
            Form::Bare => json::bare(sample, self.options.has_bare_refs),
            _ if self.options.view => view::write(sample, self.options.origin.as_ref()),
            _ => self.json(Some(sample)),
        };
        let wording = Wording::new(self, legend, on_facts, Fetch::of(sample, self));
        self.with_ref(Output { text: String::new(), cuts, body: text, wording }, reference)
    }

    /// The same output under another ref. With no cuts nothing is stored, so it names none.
    pub(crate) fn with_ref(&self, output: Output, reference: Option<&str>) -> Output {
        if self.options.form == Form::Bare {
            return Output { text: self.finished(output.body.clone()), ..output };
        }
        let reference = reference.filter(|_| !output.cuts.is_empty());
        let fits = |hint: &str| {
            let costliest = hint.replace(reference.unwrap_or(COSTLIEST_REF), COSTLIEST_REF);
            self.budget.count(&costliest) <= tuning::hint::MOST
        };
        let hint = if output.cuts.is_empty() {
            output.wording.lossless(&self.options.hint)
        } else {
            output.wording.sample(self.options, reference, fits)
        };
        let text = if self.options.view {
            view::titled(reference, &hint, &output.body)
        } else {
            self.envelope(reference, &hint, &output.body)
        };
        Output { text, ..output }
    }
}
