//! The ways in: loading, parsing and redacting. Nothing else makes a [`Redacted`].

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use jsonfit_core::{Dialect, Document, Measure, Reader};
use jsonfit_redact::{Redacted, Redactor};
use jsonfit_store::Ref;
use tracing::{debug_span, field::Empty};

use crate::settings::{MAX_DEPTH, own_reader};
use crate::{Error, Fitter};

/// A document, or the ref of a stored one. Text and bytes convert to the first.
#[derive(Clone)]
#[non_exhaustive]
pub enum Input<'a> {
    /// The bytes of a document.
    Bytes(Cow<'a, [u8]>),
    /// A stored document. It is used as it was stored, and is not redacted again.
    Ref(Ref),
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Input<'a> {
    fn from(bytes: &'a T) -> Self {
        Input::Bytes(bytes.as_ref().into())
    }
}

impl From<Vec<u8>> for Input<'_> {
    fn from(bytes: Vec<u8>) -> Self {
        Input::Bytes(bytes.into())
    }
}

impl From<String> for Input<'_> {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl From<Ref> for Input<'_> {
    fn from(reference: Ref) -> Self {
        Input::Ref(reference)
    }
}

/// Shows no text: it may hold secrets.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Input::Bytes(bytes) => write!(f, "Bytes({})", bytes.len()),
            Input::Ref(reference) => reference.fmt(f),
        }
    }
}

/// A document that may be shown and stored.
pub(crate) struct Source<'s> {
    pub(crate) redacted: Redacted<'s>,
    /// The size of what was given.
    pub(crate) bytes: usize,
}

impl Fitter {
    /// Reads a stream to its end, or refuses it as soon as it passes the limit on size.
    pub fn load(&self, stream: impl Read) -> Result<Vec<u8>, Error> {
        self.load_sized(stream, 0)
    }

    /// Reads a file. One that is past the limit on size is refused unread.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        let file = File::open(path)?;
        self.load_sized(&file, file.metadata()?.len())
    }

    fn load_sized(&self, mut stream: impl Read, size: u64) -> Result<Vec<u8>, Error> {
        let most = self.options.reader(Dialect::Lenient).limit(Measure::Bytes);
        if size > most as u64 {
            return Err(Error::TooLarge(most));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        stream.by_ref().take(most as u64).read_to_end(&mut bytes)?;
        // The byte too many is not kept, since it could double the buffer.
        if bytes.len() == most && io::copy(&mut stream.take(1), &mut io::sink())? > 0 {
            return Err(Error::TooLarge(most));
        }
        Ok(bytes)
    }

    pub(crate) fn source<'s>(&self, input: Input<'s>) -> Result<Source<'s>, Error> {
        match input {
            Input::Bytes(bytes) => Ok(Source {
                bytes: bytes.len(),
                redacted: self
                    .remove_secrets(parse(self.options.reader(Dialect::Lenient), bytes)?)?,
            }),
            Input::Ref(reference) => {
                let content = self.fetch(reference)?;
                Ok(Source { bytes: content.len(), redacted: already_redacted(content)? })
            }
        }
    }

    pub(crate) fn remove_secrets<'s>(&self, document: Document<'s>) -> Result<Redacted<'s>, Error> {
        let _stage = debug_span!("redact", bytes = document.source().len()).entered();
        Ok(self.redactor.redact(document)?)
    }

    pub(crate) fn fetch(&self, reference: Ref) -> Result<Vec<u8>, Error> {
        let stage = debug_span!("fetch", bytes = Empty).entered();
        let content = self.store.get(reference)?;
        stage.record("bytes", content.len());
        Ok(content)
    }
}

pub(crate) fn parse(reader: Reader, bytes: Cow<'_, [u8]>) -> Result<Document<'_>, Error> {
    let stage = debug_span!("parse", bytes = bytes.len(), nodes = Empty).entered();
    let document = match bytes {
        Cow::Borrowed(bytes) => reader.read(bytes),
        Cow::Owned(bytes) => reader.read_owned(bytes),
    }?;
    stage.record("nodes", document.root().size());
    Ok(document)
}

/// For text from the store or from a redacted document. The rules read paths and neighbours, so
/// running them on a part could mask what they kept in the whole.
pub(crate) fn already_redacted(text: Vec<u8>) -> Result<Redacted<'static>, Error> {
    Ok(Redactor::disabled().redact(parse(own_reader(MAX_DEPTH), text.into())?)?)
}
