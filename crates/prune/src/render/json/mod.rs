//! The JSON forms: a condensate, the lossless form and the bare one, and the way back from each.

mod bare;
mod costs;
mod facts;
mod mirror;
mod shared;
mod table;
mod tree;
mod unfold;
mod write;

use jsonfit_core::{Bounds, Dialect, Measure, Reader, push_quoted};
use jsonfit_schema::Notation;

pub use self::bare::revert;
pub(super) use self::bare::write as bare;
pub(crate) use self::costs::Costs;
use self::mirror::Mirror;
pub use self::unfold::{Restoration, restoration};
use self::write::Writer;
use super::{Body, Renderer};
use crate::Cut;
use crate::sample::Sample;
use crate::tuning::layout::LEAST_SHARED;

impl<'d> Renderer<'_, 'd> {
    /// The members from `facts` on, each after a comma. With no sample, `data` has everything.
    pub(super) fn json(&self, sample: Option<&Sample<'_, 'd>>) -> Body {
        let (root, mut text) = (self.document.root(), String::new());
        sample.into_iter().for_each(|sample| facts::push(&mut text, sample));
        let on_facts = (!text.is_empty()).then_some("facts cover all items");
        let cut = |span| Cut { span, content: None };
        if sample.is_some_and(|sample| !sample.is_shown(root.id())) {
            return Body { text, cuts: vec![cut(root.span())], legend: Vec::new(), on_facts };
        }
        let mut mirror =
            Mirror::new(self.costs, self.options.tables, sample.is_some(), self.schema);
        let top = mirror.value(root, sample);
        let Mirror { tree, mut cuts, .. } = mirror;
        let least = LEAST_SHARED[usize::from(sample.is_none())];
        let shared = self
            .options
            .tables
            .then(|| shared::choose(&tree, top, self.document, self.costs, least));
        cuts.sort_unstable();
        let legend =
            Writer::write(&tree, top, &shared.unwrap_or_default(), self.document, &mut text);
        Body { text, cuts: cuts.into_iter().map(cut).collect(), legend: legend.entries(), on_facts }
    }

    pub(super) fn envelope(&self, reference: Option<&str>, hint: &str, members: &str) -> String {
        let mut text = String::from("{\"$fit\":");
        match reference {
            Some(reference) => push_quoted(&mut text, reference),
            None => text.push_str("null"),
        }
        for (key, value) in [("hint", hint), ("schema", self.schema.map_or("", Notation::as_str))] {
            if !value.is_empty() {
                text.push_str(&format!(",\"{key}\":"));
                push_quoted(&mut text, value);
            }
        }
        self.finished(text + members + "}")
    }

    /// Minified JSON as it is printed.
    pub(super) fn finished(&self, minified: String) -> String {
        let measures = [Measure::Depth, Measure::Nodes, Measure::Bytes].into_iter();
        let unbounded = measures.fold(Bounds::default(), |all, one| all.at_most(one, usize::MAX));
        let reader = Reader::new().dialect(Dialect::Python).bounds(unbounded);
        let pretty = self
            .options
            .pretty
            .then(|| reader.read(minified.as_bytes()).map(|read| read.root().pretty()));
        pretty.and_then(Result::ok).unwrap_or(minified) + "\n"
    }
}

/// Ends a container whose children were each written with a comma after them.
fn close(out: &mut String, bracket: char) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push(bracket);
}
