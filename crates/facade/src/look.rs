//! The operations that cut nothing and store nothing.

use jsonfit_core::{Dialect, Hazard, Inspection};
use jsonfit_formats::Format;
use jsonfit_schema::{Profile, Schema, infer};
use jsonfit_tokens::{Tokenizer, Tokens};
use tracing::debug_span;

use crate::input::parse;
use crate::{Error, Fitter, Input};

impl Fitter {
    /// The type of the whole redacted document.
    pub fn schema<'s>(&self, input: impl Into<Input<'s>>) -> Result<Schema, Error> {
        let source = self.source(input.into(), Format::Json)?;
        let root = source.document()?.root();
        Ok(debug_span!("infer", nodes = root.size()).in_scope(|| infer(&Profile::of(root))))
    }

    /// The document's text with secrets replaced, and every other byte kept.
    pub fn redact<'s>(&self, input: impl Into<Input<'s>>) -> Result<String, Error> {
        self.source(input.into(), Format::Json)?.into_text()
    }

    /// The tokens of a text as it is. It must be JSON only if the options set a dialect or bounds.
    pub fn count(&self, bytes: impl AsRef<[u8]>) -> Result<Tokens, Error> {
        let (bytes, reader) = (bytes.as_ref(), self.options.core_reader(Dialect::Lenient));
        let text = if self.options.dialect.is_some() || self.options.bounds.is_some() {
            parse(reader, bytes.into())?.into_source()
        } else {
            reader.decode(bytes)?
        };
        let _stage = debug_span!("count", bytes = text.len()).entered();
        Ok(self.options.encoding().count(&text))
    }

    /// Checks and measures a document. The dialect is strict unless the options say otherwise.
    pub fn inspect(&self, bytes: impl AsRef<[u8]>) -> Result<Inspection, Error> {
        let _stage = debug_span!("parse", bytes = bytes.as_ref().len()).entered();
        Ok(self.options.core_reader(Dialect::Strict).inspect(bytes.as_ref())?)
    }

    /// The values that other parsers will mangle, in a document read as by
    /// [`inspect`](Self::inspect). Paths are made of keys, so it is redacted first.
    pub fn hazards(&self, bytes: impl AsRef<[u8]>) -> Result<Vec<Hazard>, Error> {
        let document = parse(self.options.reader(Dialect::Strict), bytes.as_ref().into())?;
        Ok(debug_span!("redact").in_scope(|| self.redactor.redact(document))?.document().hazards())
    }
}
