//! What may be shown and stored: a text without its secrets, read in its format.

use std::borrow::Cow;

use jsonfit_core::{Dialect, Document};
use jsonfit_formats::{Format, Note, Reading, decode, is_binary};
use jsonfit_query::{Answer, Question};
use jsonfit_redact::Redaction;
use tracing::{debug_span, field::Empty};

use crate::input::{parse, read};
use crate::options::is_on;
use crate::paging::Paging;
use crate::settings::{MAX_DEPTH, own_reader};
use crate::{Error, Fitter, Input};

/// A redacted text. Only this module makes one.
pub(crate) struct Source<'s> {
    reading: Reading<'s>,
    /// The format that the text was read as, if `auto` might read it otherwise.
    pub(crate) forced: Option<Format>,
    pub(crate) intake: Intake,
    pub(crate) paging: Paging,
}

/// What is said of the input. It outlasts the text.
#[derive(Clone, Default)]
pub(crate) struct Intake {
    /// The size of what was given.
    pub(crate) bytes: usize,
    /// Empty unless a report is wanted, since their paths take a pass to work out.
    pub(crate) redactions: Vec<Redaction>,
    /// What decoding had to do.
    pub(crate) note: Option<Note>,
}

impl Fitter {
    /// Reads `input` in the format of the options, or else in `default`. A ref's default is `auto`.
    pub(crate) fn source<'s>(
        &self,
        input: Input<'s>,
        default: Format,
    ) -> Result<Source<'s>, Error> {
        let given = self.options.input.as_ref().map(|format| format.0);
        match (input, given.unwrap_or(default)) {
            (Input::Ref(reference), _) => {
                Source::stored(self.fetch_text(reference)?, given.unwrap_or(Format::Auto))
            }
            (Input::Bytes(bytes), Format::Json) => self.json_source(bytes),
            (Input::Bytes(bytes), format) => self.any_source(bytes, format),
        }
    }

    pub(crate) fn json_source<'s>(&self, bytes: Cow<'s, [u8]>) -> Result<Source<'s>, Error> {
        let mut intake = Intake { bytes: bytes.len(), ..Intake::default() };
        let mut reader = self.options.reader(Dialect::Lenient);
        if is_on(self.options.view) {
            reader = reader.allow_duplicates(true);
        }
        let json = Reading::Json(parse(reader, bytes)?);
        let reading = self.without_secrets(json, Format::Json, &mut intake.redactions)?;
        Ok(Source { reading, forced: None, intake, paging: Paging::default() })
    }

    fn any_source<'s>(&self, bytes: Cow<'s, [u8]>, format: Format) -> Result<Source<'s>, Error> {
        let mut intake = Intake { bytes: bytes.len(), ..Intake::default() };
        let (mut text, is_lossy) = decode(bytes);
        intake.note = is_lossy.then_some(Note::NotUtf8);
        if format == Format::Auto && is_binary(&text) {
            (text, intake.note) = ("".into(), Some(Note::Binary(intake.bytes)));
        }
        // A table that is to be shown as text still has its column of passwords.
        let structure = if format == Format::Text { Format::Auto } else { format };
        let reading = read(text, structure)?;
        self.check_bounds(&reading)?;
        let reading = match self.without_secrets(reading, structure, &mut intake.redactions)? {
            reading if format == Format::Text => Reading::Text(reading.into_text()),
            reading => reading,
        };
        Ok(Source {
            reading,
            forced: Some(format).filter(|&it| it != Format::Auto),
            intake,
            paging: Paging::default(),
        })
    }

    /// A dialect and bounds that the user gives hold for the JSON of any format.
    fn check_bounds(&self, reading: &Reading<'_>) -> Result<(), Error> {
        let has_rules = self.options.dialect.is_some() || self.options.bounds.is_some();
        if let Some(document) = reading.document().filter(|_| has_rules) {
            let reader = self.options.reader(Dialect::Lenient).allow_duplicates(true);
            reader.inspect(document.source().as_bytes())?;
        }
        Ok(())
    }
}

/// Text from the store or from another source is not redacted again. The rules read paths and
/// neighbours, so running them on a part could mask what they kept in the whole.
impl Source<'static> {
    /// JSON that jsonfit wrote from a source.
    pub(crate) fn of_answer(json: String) -> Result<Self, Error> {
        Ok(Source::of(Reading::Json(parse(own_reader(MAX_DEPTH), json.into_bytes().into())?)))
    }

    /// The texts of several sources, as one.
    pub(crate) fn of_texts(joined: String) -> Self {
        Source { forced: Some(Format::Text), ..Source::of(Reading::Text(joined.into())) }
    }

    /// Nothing but a note.
    pub(crate) fn of_note(note: Note) -> Self {
        let mut source = Source::of(Reading::Text("".into()));
        source.intake.note = Some(note);
        source
    }

    /// A JSON value is read as one whatever the format, since it may be the answer to a question
    /// about another format.
    fn stored(text: String, format: Format) -> Result<Self, Error> {
        let is_value = |document: &Document<'_>| format == Format::Auto || !document.is_sequence();
        let text = match format {
            Format::Json => return Source::of_answer(text),
            Format::Text => text.into(),
            _ => match own_reader(MAX_DEPTH).read_text(text.into()) {
                Ok(json) if is_value(&json) => return Ok(Source::of(Reading::Json(json))),
                Ok(json) => json.into_source(),
                Err((_, text)) => text,
            },
        };
        let forced = Some(format).filter(|&it| it != Format::Auto);
        Ok(Source { forced, ..Source::of(read(text, format)?) })
    }

    fn of(reading: Reading<'static>) -> Self {
        let intake = Intake { bytes: reading.text().len(), ..Intake::default() };
        Source { reading, forced: None, intake, paging: Paging::default() }
    }
}

impl<'s> Source<'s> {
    pub(crate) fn reading(&self) -> &Reading<'s> {
        &self.reading
    }

    /// All of the text, in its own format. This is what is stored.
    pub(crate) fn text(&self) -> &str {
        self.reading.text()
    }

    pub(crate) fn into_text(self) -> Result<String, Error> {
        match self.intake.note {
            Some(Note::Binary(_)) => Err(Error::Binary),
            _ => Ok(self.reading.into_text().into_owned()),
        }
    }

    /// As [`text`](Self::text), but binary input has no lines.
    pub(crate) fn lines(&self) -> Result<&str, Error> {
        match self.intake.note {
            Some(Note::Binary(_)) => Err(Error::Binary),
            _ => Ok(self.text()),
        }
    }

    /// The JSON that the text is, or converts to.
    pub(crate) fn document(&self) -> Result<&Document<'_>, Error> {
        match self.intake.note {
            Some(Note::Binary(_)) => Err(Error::Binary),
            _ => self.reading.document().ok_or(Error::PlainText),
        }
    }

    pub(crate) fn ask(&self, question: &Question) -> Result<Answer, Error> {
        let stage = debug_span!("query", bytes_out = Empty).entered();
        let answer = question.answer(self.document()?.root())?;
        stage.record("bytes_out", answer.text.len());
        Ok(answer)
    }

    /// What a reader of the document alone would not know.
    pub(crate) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::from_iter(self.intake.note.clone());
        if let Reading::Converted(text, conversion) = &self.reading {
            notes.extend(conversion.notes.iter().cloned());
            notes.extend(Note::of_text_around(text, conversion));
        }
        notes.extend(self.reading.document().and_then(Note::of_duplicates));
        notes
    }
}
