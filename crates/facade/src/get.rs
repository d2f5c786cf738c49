//! Answers a question. The answer is a new document, fitted like any other under its own ref.

use jsonfit_core::Kind;
use jsonfit_query::{Answer, Query, Question};
use jsonfit_redact::Redacted;
use tracing::{debug_span, field::Empty};

use crate::fit::Draft;
use crate::input::already_redacted;
use crate::options::is_on;
use crate::settings::parse_fields;
use crate::{Error, Fitted, Fitter, GetOptions, Input, Status};

impl Fitter {
    /// Selects from a stored or given document, and fits the answer.
    ///
    /// A slice, a sorted list, keys, counts and a string are shown in order from their start, and the
    /// hint asks for the next page.
    pub fn get<'s>(&self, input: impl Into<Input<'s>>, get: &GetOptions) -> Result<Fitted, Error> {
        let (question, is_raw) = (get.question()?, is_on(get.raw));
        let source = self.source(input.into())?;
        let intake = self.intake(&source);
        if question.asks_for_all() && !is_raw {
            let is_string = source.redacted.document().root().kind() == Kind::String;
            let draft = self.condense(&source.redacted, self.options.form(is_string), None)?;
            return Ok(self.finish(draft, intake));
        }
        let Answer { text, is_ordered, misses, is_absent, notes, .. } =
            ask(&question, &source.redacted)?;
        drop(source);
        let draft = if is_absent {
            Draft::whole(text + "\n", Status::Absent)
        } else if is_raw {
            Draft::whole(self.laid_out(text)? + "\n", Status::Done)
        } else {
            let answer = already_redacted(text.into_bytes())?;
            self.condense(&answer, self.options.form(is_ordered), None)?
        };
        Ok(Fitted { notes, ..self.finish(draft.with_misses(misses), intake) })
    }

    fn laid_out(&self, minified: String) -> Result<String, Error> {
        Ok(if is_on(self.options.pretty) {
            already_redacted(minified.into_bytes())?.document().root().pretty()
        } else {
            minified
        })
    }
}

pub(crate) fn ask(question: &Question, source: &Redacted<'_>) -> Result<Answer, Error> {
    let stage = debug_span!("query", bytes_out = Empty).entered();
    let answer = question.answer(source.document().root())?;
    stage.record("bytes_out", answer.text.len());
    Ok(answer)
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
