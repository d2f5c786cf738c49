//! Gives back a whole source.

use std::collections::HashMap;

use jsonfit_core::{Dialect, Document, Measure};
use jsonfit_prune::{Restoration, restoration, revert};

use crate::input::parse;
use crate::settings::{MAX_DEPTH, own_reader};
use crate::view::title;
use crate::{Error, Fitter, Input};

/// Markers and tables nest, so an output may be deeper than its source.
const MAX_OUTPUT_DEPTH: usize = 2 * MAX_DEPTH + 8;

impl Fitter {
    /// The redacted source of a ref, or of any output of [`fit`](Self::fit), [`get`](Self::get) or
    /// [`view`](Self::view).
    ///
    /// A ref, a condensate or a view gives the source byte for byte, in its own format. A lossless,
    /// bare or plain output gives its value, minified. Anyone could have written one of those, so
    /// it is redacted.
    pub fn restore<'s>(&self, input: impl Into<Input<'s>>) -> Result<String, Error> {
        let bounds = self.options.given_bounds().at_most(Measure::Depth, MAX_OUTPUT_DEPTH);
        let output = match input.into() {
            Input::Ref(reference) => return self.fetch_text(reference),
            Input::Bytes(bytes) => match title::reference(&bytes)? {
                Some(reference) => return self.fetch_text(reference),
                None => parse(self.options.reader(Dialect::Lenient).bounds(bounds), bytes)?,
            },
        };
        let value = match restoration(&output)? {
            Restoration::Stored(reference) => return self.fetch_text(reference.parse()?),
            Restoration::Bare(references) => self.put_back(&output, references)?,
            Restoration::Value(value) if has_envelope(&output) => value,
            _ => {
                let source = self.json_source(output.source().as_bytes().into())?;
                return Ok(source.document()?.root().minified() + "\n");
            }
        };
        let value = parse(own_reader(MAX_OUTPUT_DEPTH), value.into_bytes().into())?;
        let value = self.redactor.redact(value)?.into_document().into_source().into_owned();
        Ok(value + "\n")
    }

    fn put_back(&self, output: &Document<'_>, references: Vec<String>) -> Result<String, Error> {
        let mut contents = HashMap::new();
        for reference in references {
            if !contents.contains_key(&reference) {
                contents.insert(reference.clone(), self.fetch_text(reference.parse()?)?);
            }
        }
        Ok(revert(output, |reference| contents.get(reference).map(String::as_str))?)
    }
}

fn has_envelope(output: &Document<'_>) -> bool {
    let first = output.root().children().next().and_then(|member| member.key());
    first.is_some_and(|key| key.escaped() == "$fit")
}
