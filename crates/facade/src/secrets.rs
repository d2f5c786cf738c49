//! Removes secrets from a text in any format, and leaves it in that format.

use std::borrow::Cow;

use jsonfit_core::{Edit, Span};
use jsonfit_formats::{Conversion, Format, Reading, splice};
use jsonfit_redact::{Redaction, is_secret_key};
use tracing::debug_span;

use crate::input::read;
use crate::options::is_on;
use crate::{Error, Fitter};

/// A first line with more bytes than this is not taken for a table's header.
const MAX_HEADER_BYTES: usize = 4096;

impl Fitter {
    /// An edited source is converted again, so that what is shown is what `get` will read.
    /// `redactions` are filled in only if a report is wanted.
    pub(crate) fn without_secrets<'s>(
        &self,
        reading: Reading<'s>,
        format: Format,
        redactions: &mut Vec<Redaction>,
    ) -> Result<Reading<'s>, Error> {
        let _stage = debug_span!("redact", bytes = reading.text().len()).entered();
        let has_report = is_on(self.options.report);
        Ok(match reading {
            Reading::Json(document) => {
                let redacted = self.redactor.redact(document)?;
                if has_report {
                    *redactions = redacted.redactions().to_vec();
                }
                Reading::Json(redacted.into_document())
            }
            Reading::Text(text) => {
                let text = self.without_secret_columns(text)?;
                Reading::Text(match self.redactor.redact_text(&text) {
                    Cow::Owned(redacted) => redacted.into(),
                    Cow::Borrowed(_) => text,
                })
            }
            Reading::Converted(text, conversion) => {
                if has_report {
                    let redacted = self.redactor.redact(conversion.document.clone())?;
                    *redactions = redacted.redactions().to_vec();
                }
                let edits = self.masks(&text, &conversion)?;
                if edits.is_empty() {
                    return Ok(Reading::Converted(text, conversion));
                }
                drop(conversion);
                read(splice(&text, &edits).into(), format)?
            }
        })
    }

    /// The rules of structure read the JSON. The rules for text read the source as well, for its
    /// comments, and since a wrong guess at the format may part a secret from its name.
    fn masks(&self, text: &str, conversion: &Conversion) -> Result<Vec<Edit>, Error> {
        let document = &conversion.document;
        let (of_json, of_text) = (self.redactor.edits(document), self.redactor.text_edits(text));
        let mut allowed = Vec::<Span>::new();
        for path in self.options.allowed_paths()? {
            allowed.extend(path.select(document.root())?.iter().map(|node| node.span()));
        }
        allowed.sort();
        allowed.dedup_by(|inner, outer| inner.start < outer.end);
        Ok(conversion.source_edits(text, &of_json, &of_text, &allowed))
    }

    /// A table that is too ragged to be shown as one may still have a column of passwords.
    fn without_secret_columns<'s>(&self, text: Cow<'s, str>) -> Result<Cow<'s, str>, Error> {
        if names_secret_column(&text)
            && let Ok(Reading::Converted(_, table)) = read(Cow::Borrowed(&text), Format::Csv)
        {
            return Ok(splice(&text, &self.masks(&text, &table)?).into());
        }
        Ok(text)
    }
}

/// Whether the first line is just names between delimiters, and one is that of a secret.
fn names_secret_column(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(MAX_HEADER_BYTES)];
    let Some((header, _)) = head.trim_start_matches('\u{FEFF}').split_once('\n') else {
        return false;
    };
    let names = || header.trim_end().split([',', ';', '\t']).map(|name| name.trim_matches('"'));
    // Prose and code have a blank after a comma.
    let is_name = |name: &str| {
        !name.starts_with(' ') && name.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c))
    };
    names().filter(|name| !name.is_empty()).count() > 1
        && names().all(is_name)
        && names().any(is_secret_key)
}
