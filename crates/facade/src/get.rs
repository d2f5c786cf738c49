//! Answers a question. The answer is a new document, fitted like any other under its own ref.

use jsonfit_core::Kind;
use jsonfit_query::{Answer, Query, Question};

use crate::draft::Draft;
use crate::options::is_on;
use crate::settings::parse_fields;
use crate::source::Source;
use crate::{Error, Fitted, Fitter, GetOptions, Input, Status};

impl Fitter {
    /// Selects from a stored or given document, and fits the answer.
    ///
    /// A slice, a sorted list, keys, counts and a string are shown in order from their start, and the
    /// hint asks for the next page.
    pub fn get<'s>(&self, input: impl Into<Input<'s>>, get: &GetOptions) -> Result<Fitted, Error> {
        let (question, is_raw) = (get.question()?, is_on(get.raw));
        let source = self.source(input.into(), self.options.usual_format())?;
        let intake = source.intake.clone();
        if question.asks_for_all() && !is_raw {
            let is_string = source.document().is_ok_and(|it| it.root().kind() == Kind::String);
            return Ok(self.finish(self.show(&source, is_string)?, [intake]));
        }
        let Answer { text, is_ordered, misses, is_absent, notes, .. } = source.ask(&question)?;
        let of_source = source.notes();
        drop(source);
        let draft = if is_absent {
            Draft::whole(text + "\n", Status::Absent)
        } else if is_raw {
            Draft::whole(self.laid_out(text)? + "\n", Status::Done)
        } else {
            self.show(&Source::of_answer(text)?, is_ordered)?
        };
        Ok(self.finish(draft.with_misses(misses).with_notes(of_source).with_notes(notes), [intake]))
    }

    fn show(&self, source: &Source<'_>, is_ordered: bool) -> Result<Draft, Error> {
        let form = self.options.form(is_ordered);
        if is_on(self.options.view) {
            self.view_one(source, form)
        } else {
            Ok(self.condense(source, form, None)?.with_notes(source.notes()))
        }
    }

    fn laid_out(&self, minified: String) -> Result<String, Error> {
        Ok(if is_on(self.options.pretty) {
            Source::of_answer(minified)?.document()?.root().pretty()
        } else {
            minified
        })
    }
}

impl GetOptions {
    fn question(&self) -> Result<Question, Error> {
        let parse = |option, text| Query::forgiving(text).map_err(Error::in_option(option));
        let mut question = Question::new(parse("path", self.path.as_deref().unwrap_or("$"))?)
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
