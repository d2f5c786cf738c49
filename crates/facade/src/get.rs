//! Answers a question. The answer is a new document, fitted like any other under its own ref.

use jsonfit_core::Kind;
use jsonfit_query::{Answer, Query, Question};

use crate::draft::Draft;
use crate::options::is_on;
use crate::settings::parse_fields;
use crate::source::Source;
use crate::spelled::Texts;
use crate::{Error, Fitted, Fitter, Format, GetOptions, Input, Status};

impl Fitter {
    /// Selects from a stored or given document, and fits the answer.
    ///
    /// A slice, a sorted list, keys, counts and a string are shown in order from their start, and the
    /// hint asks for the next page. So are the source's lines, which `lines` and `context` ask for,
    /// and `find` in plain text.
    pub fn get<'s>(&self, input: impl Into<Input<'s>>, get: &GetOptions) -> Result<Fitted, Error> {
        let (question, is_raw) = (get.question()?, is_on(get.raw));
        let reads_lines = get.lines.is_some() || get.context.is_some();
        let format = if reads_lines { Format::Auto } else { self.options.usual_format() };
        let mut source = self.source(input.into(), format)?;
        source.page.offset = get.offset.clone().map(|offset| offset.0);
        source.page.has_whole_rows = !Texts::all(&get.fields).is_empty();
        let intake = source.intake.clone();
        if let Some(range) = get.line_range(source.document().is_ok())? {
            let notes = Vec::from_iter(intake.note.clone());
            return Ok(
                self.finish(self.get_lines(&source, range, get)?.with_notes(notes), [intake])
            );
        }
        let question = question.paths_of_sorted_members(is_on(self.options.view));
        let draft = match &get.jq {
            None => self.answer(source, &question, is_raw, false)?,
            #[cfg(feature = "jq")]
            Some(program) => self.answer_by_jq(program, source, &question, is_raw)?,
            #[cfg(not(feature = "jq"))]
            Some(_) => return Err(Error::NoFeature("jq")),
        };
        Ok(self.finish(draft, [intake]))
    }

    /// `is_sorted` says that `source`, if it is an array, is in an order that was asked for.
    pub(crate) fn answer(
        &self,
        source: Source<'_>,
        question: &Question,
        is_raw: bool,
        is_sorted: bool,
    ) -> Result<Draft, Error> {
        let kind = source.document().ok().map(|document| document.root().kind());
        let is_sorted = is_sorted && kind == Some(Kind::Array);
        if question.asks_for_all() && !is_raw {
            return self.show(&source, is_sorted || kind == Some(Kind::String));
        }
        let Answer { text, is_ordered, misses, is_absent, notes, .. } = source.ask(question)?;
        let (of_source, page) = (source.notes(), source.page.clone());
        drop(source);
        let draft = if is_absent {
            Draft::whole(text + "\n", Status::Absent)
        } else if is_raw {
            Draft::whole(self.laid_out(text)? + "\n", Status::Done)
        } else {
            let mut answer = Source::of_answer(text)?;
            answer.page = page;
            self.show(&answer, is_ordered || is_sorted)?
        };
        Ok(draft.with_misses(misses).with_notes(of_source).with_notes(notes))
    }

    fn show(&self, source: &Source<'_>, is_ordered: bool) -> Result<Draft, Error> {
        let form = self.options.form(is_ordered);
        if is_on(self.options.view) || source.reading().document().is_none() {
            self.view_one(source, form)
        } else {
            Ok(self.condense(source, form, None)?.with_notes(source.notes()))
        }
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
