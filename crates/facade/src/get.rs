//! Answers a question. The answer is a new document, fitted like any other.

use jsonfit_core::Kind;
use jsonfit_query::{Answer, Query, Question};

use crate::options::is_on;
use crate::paging::{Paging, past_the_end, rest_of};
use crate::pending::Pending;
use crate::settings::parse_fields;
use crate::source::Source;
use crate::{Error, Fitted, Fitter, Format, GetOptions, Input, Status};

impl Fitter {
    /// Selects from a stored or given document, and fits the answer.
    ///
    /// A slice, a sorted list, keys, counts and a string are shown in order from their start, and the
    /// hint asks for the next page. So are the source's lines, which `lines` and `context` ask for,
    /// and `find` in plain text.
    pub fn get<'s>(&self, input: impl Into<Input<'s>>, get: &GetOptions) -> Result<Fitted, Error> {
        let question = get.question()?;
        let reads_lines = get.lines.is_some() || get.context.is_some();
        let format = if reads_lines { Format::Auto } else { self.options.usual_format() };
        let source = self.source(input.into(), format)?;
        let intake = source.intake.clone();
        if let Some(range) = get.line_range(source.document().is_ok())? {
            let notes = Vec::from_iter(intake.note.clone());
            return Ok(
                self.finish(self.get_lines(&source, range, get)?.with_notes(notes), [intake])
            );
        }
        let pending = match &get.jq {
            None => self.answer(source, &question, get, false)?,
            #[cfg(feature = "jq")]
            Some(program) => self.answer_by_jq(program, source, &question, get)?,
            #[cfg(not(feature = "jq"))]
            Some(_) => return Err(Error::NoFeature("jq")),
        };
        Ok(self.finish(pending, [intake]))
    }

    /// `is_sorted` says that `source`, if it is an array, is in an order that was asked for.
    pub(crate) fn answer(
        &self,
        mut source: Source<'_>,
        question: &Question,
        get: &GetOptions,
        is_sorted: bool,
    ) -> Result<Pending, Error> {
        let kind = source.document().ok().map(|document| document.root().kind());
        let is_sorted = is_sorted && kind == Some(Kind::Array);
        if question.asks_for_all() && !is_on(get.raw) {
            source.paging = Paging::of(get);
            return self.show(&source, None, is_sorted || kind == Some(Kind::String));
        }
        let (mut answer, of_source) = (source.ask(question)?, source.notes());
        let paging = self.paging(&source, question, get, &mut answer)?;
        let Answer { text, is_ordered, misses, is_absent, notes, .. } = answer;
        let origin = Some(source).filter(|_| paging.origin.is_some());
        let pending = match &paging.offset {
            _ if is_absent => Pending::whole(text + "\n", Status::Absent),
            None if is_on(get.raw) => self.raw(text)?,
            Some(offset) if is_on(get.raw) => {
                let answer = Source::of_answer(text)?;
                let root = answer.document()?.root();
                let note = Vec::from_iter(past_the_end(root, offset));
                self.raw(rest_of(root, offset.positions())?)?.with_notes(note)
            }
            _ => {
                let mut answer = Source::of_answer(text)?;
                (answer.paging, answer.forced) = (paging, origin.as_ref().and_then(|it| it.forced));
                self.show(&answer, origin.as_ref(), is_ordered || is_sorted)?
            }
        };
        Ok(pending.with_misses(misses).with_notes(of_source).with_notes(notes))
    }

    /// A view of an answer names its `origin`, if it keeps that source's paths.
    fn show(
        &self,
        answer: &Source<'_>,
        origin: Option<&Source<'_>>,
        is_ordered: bool,
    ) -> Result<Pending, Error> {
        if let Some(offset) = &answer.paging.offset {
            let root = answer.document()?.root();
            let note = past_the_end(root, offset);
            if note.is_some() || !self.has_pages() {
                let rest = Source::of_answer(rest_of(root, offset.positions())?)?;
                return Ok(self.show(&rest, None, is_ordered)?.with_notes(Vec::from_iter(note)));
            }
        }
        let form = self.options.form(is_ordered);
        if is_on(self.options.view) || answer.reading().document().is_none() {
            self.view_one(answer, origin.unwrap_or(answer), form)
        } else {
            Ok(self.condense(answer, form, None)?.with_notes(answer.notes()))
        }
    }

    fn raw(&self, minified: String) -> Result<Pending, Error> {
        Ok(Pending::whole(self.laid_out(minified)? + "\n", Status::Done))
    }

    pub(crate) fn laid_out(&self, minified: String) -> Result<String, Error> {
        Ok(if is_on(self.options.pretty) {
            Source::of_answer(minified)?.document()?.root().pretty()
        } else {
            minified
        })
    }
}

impl GetOptions {
    fn question(&self) -> Result<Question, Error> {
        if self.jq.is_some() && self.path.is_some() {
            return Err(Error::Conflict("path", "jq"));
        }
        let path = self.path.as_deref().unwrap_or("$");
        let path = Query::forgiving(path).map_err(|cause| Error::in_path(path, cause))?;
        let parse = |option, text| Query::forgiving(text).map_err(Error::in_option(option));
        let mut question = Question::new(path)
            .fields(parse_fields(&self.fields)?)
            .descending(is_on(self.desc))
            .keys(is_on(self.keys))
            .paths(is_on(self.paths))
            .skip_chars(self.from.unwrap_or(0));
        if let Some(most) = self.limit {
            question = question.limit(most);
        }
        if let Some(text) = &self.find {
            question = question.find(text);
        }
        if let Some(field) = &self.sort {
            question = question.sort(parse("sort", field)?);
        }
        if let Some(field) = &self.count_by {
            question = question.count_by(parse("count_by", field)?);
        }
        Ok(question)
    }
}
