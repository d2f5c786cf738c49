//! Plain text as numbered lines.

use std::ops::Range;

use jsonfit_text::{About, Listing, Selection, Summary};
use tracing::debug_span;

use super::title;
use crate::Fitter;
use crate::budget::Budget;
use crate::condense::LazyRef;
use crate::lines::LineRange;

impl Fitter {
    /// The lines of `text`'s `stretches` that are worth most and fit in `share`, with their title
    /// between `heading` and `notes`. If none fits, there are only those.
    pub(super) fn list(
        &self,
        text: &str,
        stretches: &[Range<usize>],
        (heading, notes): (&str, &str),
        share: Budget,
        reference: LazyRef<'_>,
    ) -> String {
        let _stage = debug_span!("prune", bytes = text.len()).entered();
        let about = About::parse(self.options.topic());
        let is_all = matches!(stretches, [only] if only.len() == text.len());
        let some = (!is_all).then(|| Selection::new(text, stretches.iter().cloned()));
        let mut listing = match &some {
            Some(some) => Listing::of(some, about.as_ref()),
            None => Listing::new(text, about.as_ref()),
        };
        let reference = reference();
        let framed = |listed: &str| heading.to_owned() + &title::annotated(listed, "", notes);
        let mut fit = |has_hint: bool| {
            let title = |summary: &Summary| {
                let range = summary
                    .next
                    .clone()
                    .filter(|_| has_hint)
                    .map(|lines| LineRange { lines, from: 0 });
                let hint = range
                    .map(|range| {
                        self.hint_to_fetch(reference.as_deref(), &range, &self.to_fetch(None))
                    })
                    .unwrap_or_default();
                title::line(reference.as_deref(), &format!("{summary}{hint}"))
            };
            listing.fit(title, |listed| share.holds(&framed(listed)))
        };
        let (Ok(listed) | Err(listed)) = fit(true).or_else(|_| fit(false));
        framed(&listed)
    }
}
