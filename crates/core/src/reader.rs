//! What comes in: dialect, duplicates and bounds.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnose::{diagnose, undecodable};
use crate::held::Held;
use crate::scan::{Output, Rules, Scanner};
use crate::tape::{MAX_NODES, MAX_TEXT};
use crate::{Bounds, Dialect, Document, Error, ErrorKind, Measure};

/// Reads bytes into a [`Document`].
///
/// By default it is strict, and limited to 512 MiB, depth 1,024 and 100 million nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    pub(crate) dialect: Dialect,
    duplicates: bool,
    bounds: Bounds,
}

impl Reader {
    /// A strict reader with the default limits.
    pub fn new() -> Self {
        Reader::default()
    }

    /// Sets the dialect.
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Lets an object have a key twice; the last counts. The python dialect always does.
    #[must_use]
    pub fn allow_duplicates(mut self, allow: bool) -> Self {
        self.duplicates = allow;
        self
    }

    /// Sets the bounds. An upper bound replaces the default limit, and may be above it.
    #[must_use]
    pub fn bounds(mut self, bounds: Bounds) -> Self {
        self.bounds = bounds;
        self
    }

    /// The most of `measure` that is accepted: read one byte more than this from a stream.
    pub fn limit(&self, measure: Measure) -> usize {
        let (default, addressable) = match measure {
            Measure::Depth => (1024, MAX_NODES),
            Measure::Nodes => (100_000_000, MAX_NODES),
            Measure::Width => (MAX_NODES, MAX_NODES),
            Measure::Bytes => (512 << 20, MAX_TEXT / 2),
        };
        self.bounds.most(measure).unwrap_or(default).min(addressable)
    }

    /// Decodes and checks `bytes`. UTF-8 is borrowed, not copied.
    pub fn read<'s>(&self, bytes: &'s [u8]) -> Result<Document<'s>, Error> {
        self.scan(self.decode(bytes)?, true)
    }

    /// As [`read`](Self::read), for a document that owns its text. UTF-8 is not copied.
    pub fn read_owned(&self, bytes: Vec<u8>) -> Result<Document<'static>, Error> {
        self.check(Measure::Bytes, bytes.len())?;
        let source = match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{FEFF}') => text,
            Ok(text) => self.decode(text.as_bytes())?.into_owned(),
            Err(other) => self.decode(other.as_bytes())?.into_owned(),
        };
        self.scan(Cow::Owned(source), true)
    }

    /// As [`read`](Self::read), for a text that may turn out not to be JSON: an error gives it back.
    pub fn read_text<'s>(&self, text: Cow<'s, str>) -> Result<Document<'s>, (Error, Cow<'s, str>)> {
        let checked = match self.read(text.as_bytes()) {
            Ok(document) => document,
            Err(error) => return Err((error, text)),
        };
        let mark = text.len() - checked.source.len();
        let Document { tape, keys, comments, held, is_sequence, depth, width, reader, .. } =
            checked;
        let source = match text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[mark..]),
            Cow::Owned(mut text) => {
                text.drain(..mark);
                Cow::Owned(text)
            }
        };
        Ok(Document { source, tape, keys, comments, held, is_sequence, depth, width, reader })
    }

    /// Reads a value that is already in memory, as its minified text.
    pub fn read_value(&self, value: &serde_json::Value) -> Result<Document<'static>, Error> {
        self.read_owned(value.to_string().into_bytes())
    }

    /// The text in `bytes`, as this dialect decodes it. It need not be JSON.
    pub fn decode<'s>(&self, bytes: &'s [u8]) -> Result<Cow<'s, str>, Error> {
        self.check(Measure::Bytes, bytes.len())?;
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        if mark > 0 && self.dialect != Dialect::Lenient {
            return Err(Error::at(ErrorKind::ByteOrderMark, bytes, 0));
        }
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        text.ok_or_else(|| undecodable(encoding, &bytes[mark..]))
    }

    pub(crate) fn scan<'s>(
        &self,
        source: Cow<'s, str>,
        with_held: bool,
    ) -> Result<Document<'s>, Error> {
        let rules = Rules {
            dialect: self.dialect,
            duplicates: self.duplicates || self.dialect == Dialect::Python,
            depth: self.limit(Measure::Depth),
            nodes: self.limit(Measure::Nodes),
            width: self.limit(Measure::Width),
        };
        let mut out = Output::new(&source);
        let measured = Scanner::scan(&source, rules, &mut out).map_err(|f| diagnose(&source, f))?;
        out.tape[0].link = out.tape.len() as u32;

        let is_sequence = measured.values > 1;
        let depth = measured.depth + usize::from(is_sequence);
        let width = if is_sequence { measured.width.max(measured.values) } else { measured.width };
        self.check(Measure::Depth, depth)?;
        self.check(Measure::Width, width)?;
        self.check(Measure::Nodes, out.tape.len() - usize::from(!is_sequence))?;

        let held = if with_held { Held::parse(&source, rules, &mut out) } else { Held::default() };
        let Output { tape, members, comments, .. } = out;
        let keys = members.keys;
        Ok(Document {
            source,
            tape,
            keys,
            comments,
            held,
            is_sequence,
            depth,
            width,
            reader: *self,
        })
    }

    fn check(&self, measure: Measure, found: usize) -> Result<(), Error> {
        let (least, most) = (self.bounds.least(measure), self.limit(measure));
        if found > most {
            Err(Error::whole(ErrorKind::TooLarge { measure, most }))
        } else if found < least {
            Err(Error::whole(ErrorKind::TooSmall { measure, least }))
        } else {
            Ok(())
        }
    }
}
