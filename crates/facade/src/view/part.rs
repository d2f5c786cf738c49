//! One input in its share of the budget: whole, or its document and the text around that.

use std::borrow::Cow;
use std::ops::Range;
use std::slice;

use jsonfit_formats::{Conversion, Note, Reading};
use jsonfit_prune::Form;

use super::title::{self, heading, note_lines};
use crate::budget::Budget;
use crate::condense::LazyRef;
use crate::pending::Pending;
use crate::source::Source;
use crate::{Error, Fitter, Status};

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// Empty for the only one.
    pub(super) name: &'a str,
    pub(super) shown: &'a Source<'a>,
    /// The source of which `shown` has some fields.
    pub(super) projected: Option<&'a Source<'a>>,
    /// What the title's ref names: `shown`, or the source of which that is an answer.
    pub(super) stored: &'a Source<'a>,
    pub(super) form: Form,
}

impl<'a> Subject<'a> {
    /// The only one, under its own ref.
    pub(super) fn of(shown: &'a Source<'a>) -> Self {
        Subject { name: "", shown, projected: None, stored: shown, form: Form::Ranked }
    }

    /// JSON minified, and anything else as it is.
    pub(super) fn content(&self) -> Cow<'a, str> {
        match self.shown.reading() {
            Reading::Json(document) => document.root().minified().into(),
            other => other.text().into(),
        }
    }

    /// The content, between its name and its notes.
    pub(super) fn whole(&self) -> String {
        let notes = match self.shown.reading() {
            Reading::Json(_) => self.document_notes(),
            _ => self.text_notes(),
        };
        framed(self.name, &self.content(), &notes)
    }

    fn text_notes(&self) -> String {
        note_lines(self.shown.intake.note.as_slice())
    }

    /// The text around a document is shown beside it, unless only some fields were asked for.
    fn document_notes(&self) -> String {
        let mut notes = self.projected.unwrap_or(self.shown).notes();
        notes.retain(|note| self.projected.is_some() || !matches!(note, Note::TextAround(_)));
        note_lines(&notes)
    }
}

fn framed(name: &str, text: &str, notes: &str) -> String {
    let line_feed = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    [&heading(name), text, line_feed, notes].concat()
}

/// As [`framed`], if that is within `share`.
fn whole_in(share: Budget, name: &str, text: &str, notes: &str) -> Option<Pending> {
    let whole = share.holds(text).then(|| framed(name, text, notes))?;
    share.holds(&whole).then(|| Pending::whole(whole, Status::Done))
}

impl Fitter {
    /// The output has a cut if it names the ref.
    pub(super) fn view_subject(
        &self,
        subject: Subject<'_>,
        share: Budget,
        reference: LazyRef<'_>,
    ) -> Result<Pending, Error> {
        let (name, source, notes) = (subject.name, subject.shown, subject.text_notes());
        let text = source.text();
        let as_text = || {
            let all = 0..text.len();
            Ok(self.view_text(name, source, slice::from_ref(&all), &notes, share, reference))
        };
        match source.reading() {
            Reading::Json(_) => self.view_document(subject, None, share, reference),
            Reading::Text(_) => as_text(),
            Reading::Converted(_, conversion) if source.paging.offset.is_some() => {
                self.view_document(subject, Some(conversion.name), share, reference)
            }
            Reading::Converted(_, conversion) => match whole_in(share, name, text, &notes) {
                Some(whole) => Ok(whole),
                None => match self.view_converted(subject, conversion, share, reference)? {
                    pending if share.holds(pending.as_ref()) || !self.keep.is_empty() => {
                        Ok(pending)
                    }
                    _ => as_text(),
                },
            },
        }
    }

    fn view_converted(
        &self,
        subject: Subject<'_>,
        conversion: &Conversion,
        share: Budget,
        reference: LazyRef<'_>,
    ) -> Result<Pending, Error> {
        let (format, source) = (Some(conversion.name), subject.shown);
        // The document is the piece without stretches of text.
        let mut pieces = vec![
            ("text before", Some(conversion.before.as_slice())),
            ("document", None),
            ("other text", Some(conversion.after.as_slice())),
        ];
        pieces.retain(|(_, stretches)| stretches.is_none_or(|it| !it.is_empty()));
        if pieces.len() == 1 {
            return self.view_document(subject, format, share, reference);
        }
        let wholes = pieces.iter().map(|&(_, stretches)| match stretches {
            Some(stretches) => lines_of(source.text(), stretches),
            None => conversion.document.source().into(),
        });
        let outputs = share.share(&Vec::from_iter(wholes), |index, share| {
            let (piece, stretches) = pieces[index];
            let name = &[subject.name, piece].join(if subject.name.is_empty() { "" } else { ": " });
            match stretches {
                Some(stretches) => {
                    Ok(self.view_text(name, source, stretches, "", share, reference))
                }
                None => self.view_document(Subject { name, ..subject }, format, share, reference),
            }
        })?;
        Ok(Pending::joined(outputs))
    }

    /// `format` names what the document was converted from. Its title then always gives the ref,
    /// since even whole JSON lacks the source's comments and layout.
    fn view_document(
        &self,
        subject: Subject<'_>,
        format: Option<&str>,
        share: Budget,
        reference: LazyRef<'_>,
    ) -> Result<Pending, Error> {
        let (heading, notes) = (heading(subject.name), subject.document_notes());
        let first = format.map(title::converted_from).unwrap_or_default();
        let view = |room| {
            let (pruned, misses) =
                self.prune(subject.shown, subject.form, Some(room), reference)?;
            let mut pending = Pending::of(pruned).with_misses(misses);
            let view = &mut pending.fitted.text;
            if format.is_some() && !title::is_titled(view) {
                view.insert_str(0, &(title::line(reference().as_deref(), "All of it.") + "\n"));
            }
            pending.cuts = pending.cuts.max(usize::from(title::is_titled(view)));
            *view = heading.clone() + &title::annotated(view, &first, &notes);
            Ok(pending)
        };
        let room = share.after(&[&*heading, &first, &notes].concat());
        share.settle(room, view, |pending| vec![pending.fitted.text.clone()])
    }

    fn view_text(
        &self,
        name: &str,
        source: &Source<'_>,
        stretches: &[Range<usize>],
        notes: &str,
        share: Budget,
        reference: LazyRef<'_>,
    ) -> Pending {
        let text = lines_of(source.text(), stretches);
        if let Some(whole) = whole_in(share, name, &text, notes) {
            return whole;
        }
        let heading = heading(name);
        let listed = self.list(source.text(), stretches, (&heading, notes), share, reference);
        // The smallest honest view of a tiny text is the text.
        if text.len() + heading.len() + notes.len() < listed.len() && !share.holds(&listed) {
            return Pending::whole(framed(name, &text, notes), Status::Done);
        }
        let mut pending = Pending::whole(listed, Status::Done);
        pending.cuts = 1;
        pending
    }
}

/// The stretches, each on lines of its own.
fn lines_of<'t>(text: &'t str, stretches: &[Range<usize>]) -> Cow<'t, str> {
    match stretches {
        [only] => text[only.clone()].into(),
        _ => stretches.iter().map(|range| framed("", &text[range.clone()], "")).collect(),
    }
}
