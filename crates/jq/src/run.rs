//! Runs a program in this process.

use std::rc::Rc;

use jaq_core::{Ctx, Exn, Vars};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::compile::{Program, compile};
use crate::error::{clipped, column};
use crate::functions::{Engine, Session};
use crate::value::{Source, Value};

/// The outputs may have this many bytes, and [`OUTPUT_PER_BYTE`] for each of the document's.
const OUTPUT_BYTES: usize = 64 << 20;
const OUTPUT_PER_BYTE: usize = 2;

const MAX_CAUSE_CHARS: usize = 1000;

/// What a program gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outputs {
    /// Each output as minified JSON on a line of its own, as `jq -c` prints them.
    pub lines: String,
    /// Whether the program sorts or slices, so that its answer is meant to be read from the start.
    pub is_ordered: bool,
    /// A sentence for each key that the program asked the document for and never found.
    pub notes: Vec<String>,
}

impl Outputs {
    /// The outputs as one value: the only one is itself, and none or several are an array.
    pub fn json(&self) -> String {
        let lines = self.lines.trim_end();
        if lines.is_empty() || lines.contains('\n') {
            format!("[{}]", lines.replace('\n', ","))
        } else {
            lines.to_owned()
        }
    }
}

/// Runs `program` on `document`, which is read in the lenient dialect. JSON Lines is one array.
///
/// **Time, memory and stack are unbounded**: a program can hang or abort this process. Give one
/// that you did not write to a [`Worker`](crate::Worker).
pub fn run(program: &str, document: impl Into<String>) -> Result<Outputs, Error> {
    let Program { filter, outline } = compile(program)?;
    let document = document.into();
    let most = OUTPUT_BYTES.saturating_add(document.len().saturating_mul(OUTPUT_PER_BYTE));
    let source = Source::read(document, &outline.keys)
        .map_err(|error| Error::Document(error.to_string()))?;
    let source = Rc::new(source);
    let session = Session::new(&filter.lut);
    let failure = |exception: Exn<'_, Value>| {
        let cause = match exception.get_err().map(jaq_core::Error::into_val) {
            Ok(Value::String(message)) => clipped(&message, MAX_CAUSE_CHARS),
            Ok(value) => clipped(&value.json(), MAX_CAUSE_CHARS),
            Err(_) => "it broke out of no label".to_owned(),
        };
        let sentences: Vec<_> = [cause].into_iter().chain(source.missing_keys()).collect();
        Error::Failed { column: column(program, session.failed_at()), cause: sentences.join("; ") }
    };

    let mut lines = String::new();
    let context = Ctx::<Engine>::new(&session, Vars::new([]));
    for output in filter.id.run((context, Value::root_of(&source))) {
        output.map_err(failure)?.push_json(&mut lines);
        lines.push('\n');
        if lines.len() > most {
            return Err(Error::TooMuchOutput(most));
        }
    }
    Ok(Outputs { lines, is_ordered: outline.is_ordered, notes: source.missing_keys() })
}
