//! The crate as its callers use it.

mod folding;
mod json_schema;
mod scale;
mod shapes;
mod statistics;
mod truth;

use jsonfit_core::{Dialect, Document, Reader};
use jsonfit_schema::{Profile, Schema, infer};

fn read(text: &str) -> Document<'_> {
    Reader::new().dialect(Dialect::Python).read(text.as_bytes()).unwrap()
}

fn schema_of(json: impl ToString) -> Schema {
    infer(&Profile::of(read(&json.to_string()).root()))
}

/// The whole notation, checked against the document.
fn notation_of(json: impl ToString) -> String {
    let text = json.to_string();
    let notation = schema_of(&text).notation().to_string();
    assert!(
        jsonfit_truth::Types::parse(&notation).unwrap().accepts(read(&text).root()),
        "untrue: {notation}"
    );
    notation
}

/// The JSON texts that `item` makes of `0..count`, with commas between them.
fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    format!("[{}]", joined(count, item))
}

/// A different identifier for each number, with no digit to give it away as data.
fn word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'g')).collect()
}
