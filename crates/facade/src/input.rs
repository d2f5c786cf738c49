//! The ways in: loading, fetching and parsing.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use jsonfit_core::{Dialect, Document, Measure, Reader};
use jsonfit_formats::{Format, Reading};
use jsonfit_store::Ref;
use tracing::{debug_span, field::Empty};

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

    pub(crate) fn fetch_text(&self, reference: Ref) -> Result<String, Error> {
        let stage = debug_span!("fetch", bytes = Empty).entered();
        let content = self.store.get(reference)?;
        stage.record("bytes", content.len());
        String::from_utf8(content).map_err(|_| jsonfit_store::Error::Damaged(reference).into())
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

pub(crate) fn read(text: Cow<'_, str>, format: Format) -> Result<Reading<'_>, Error> {
    let _stage = debug_span!("parse", bytes = text.len()).entered();
    Ok(jsonfit_formats::read(text, format)?)
}
