//! The crate as its users see it.

mod compliance;
mod limits;
mod paths;
mod questions;

use jsonfit_core::{Dialect, Document, Reader};
use jsonfit_query::{Answer, Error, Query, Question};

fn read(text: &str) -> Document<'_> {
    Reader::new().dialect(Dialect::Python).read(text.as_bytes()).unwrap()
}

fn query(text: &str) -> Query {
    Query::forgiving(text).unwrap()
}

fn at(path: &str) -> Question {
    Question::new(query(path))
}

fn try_ask(document: &str, question: Question) -> Result<Answer, Error> {
    question.answer(read(document).root())
}

fn ask(document: &str, question: Question) -> String {
    try_ask(document, question).unwrap().text
}
