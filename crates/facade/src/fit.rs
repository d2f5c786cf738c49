//! Fits a document, as JSON.

use jsonfit_formats::Format;
use jsonfit_query::{Miss, Question};

use crate::options::is_on;
use crate::source::Source;
use crate::{Error, Fitted, Fitter, Input};

impl Fitter {
    /// Fits a document into the budget. What is cut is in the store when this returns.
    ///
    /// With the option `fields`, the projection is what is fitted and what the output's ref names.
    /// The whole document is stored with it, as [`Fitted::source`].
    pub fn fit<'s>(&self, input: impl Into<Input<'s>>) -> Result<Fitted, Error> {
        if is_on(self.options.view) {
            return self.view(input);
        }
        let (source, form) = (self.source(input.into(), Format::Json)?, self.options.form(false));
        let pending = match self.projection(&source)? {
            None => self.condense(&source, form, None)?,
            Some((fields, misses)) => {
                self.condense(&fields, form, Some(&source))?.with_misses(misses)
            }
        };
        Ok(self.finish(pending.with_notes(source.notes()), [source.intake]))
    }

    /// What the option `fields` leaves of a document, and the fields that it does not have.
    pub(crate) fn projection(
        &self,
        source: &Source<'_>,
    ) -> Result<Option<(Source<'static>, Vec<Miss>)>, Error> {
        if self.fields.is_empty() || source.reading().document().is_none() {
            return Ok(None);
        }
        let answer = source.ask(&Question::default().fields(self.fields.iter().cloned()))?;
        Ok(Some((Source::of_answer(answer.text)?, answer.misses)))
    }
}
