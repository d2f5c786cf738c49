//! The JSON form: the envelope here, then its facts and its sample.

mod facts;
mod sample;
mod table;

use std::collections::HashSet;

use jsonfit_core::{Bounds, Dialect, Document, Kind, Measure, Node, NodeId, Reader};

use crate::path::{Path, Selector, key};
use crate::untrue::{Result, require, untrue};
use crate::{Shown, Types, Untrue};
use sample::Sample;

const ENVELOPE: [&str; 7] = ["$fit", "hint", "schema", "facts", "elided", "shared", "data"];

/// Markers nest, so an output can be deeper than the deepest source.
const OUTPUT_DEPTH: usize = 4096;

/// Checks what `fit` printed: strict JSON that is either all of `source`, or a condensate in which
/// the schema, the facts and the values are true and every omission is marked.
pub fn check_condensate(output: &str, source: Node<'_>) -> std::result::Result<Shown, Untrue> {
    require!(output.ends_with('\n'), "there is no final newline");
    let document = read(output, Dialect::Strict)?;
    let envelope = document.root();
    if envelope.children().next().and_then(Node::key).is_none_or(|key| key.escaped() != "$fit") {
        require!(envelope.minified() == source.minified(), "no envelope, yet not the whole source");
        return Ok(Shown::all_of(source));
    }
    for member in envelope.children() {
        require!(ENVELOPE.contains(&&*key(member)), "the envelope has a key `{}`", key(member));
    }

    let schema = envelope.get("schema").map(text).transpose()?;
    let types = Types::parse(schema.as_deref().unwrap_or("…")).map_err(|e| e.within("schema"))?;
    require!(types.accepts(source), "the schema is not true of the source");

    let mut sample = Sample::new(&types, elided(envelope, source)?, envelope.get("shared"));
    if let Some(data) = envelope.get("data") {
        sample.check(data, source)?;
    }
    let mut shown = sample.shown;
    for stated in envelope.get("facts").map(members).transpose()?.into_iter().flatten() {
        let path = key(stated);
        facts::check(&Path::rooted(&path)?, stated, source, &mut shown)
            .map_err(|fault| fault.within(format_args!("facts of {path}")))?;
    }
    Ok(shown)
}

/// Parses an output, or a value in one.
pub(crate) fn read(output: &str, dialect: Dialect) -> Result<Document<'_>> {
    let bounds = Bounds::default().at_most(Measure::Depth, OUTPUT_DEPTH);
    let reader = Reader::new().dialect(dialect).bounds(bounds);
    reader.read(output.as_bytes()).map_err(|error| untrue!("not JSON: {error}"))
}

/// The members that may be missing from the sample with no marker.
fn elided(envelope: Node<'_>, source: Node<'_>) -> Result<HashSet<NodeId>> {
    let mut found = HashSet::new();
    for entry in envelope.get("elided").map(items).transpose()?.into_iter().flatten() {
        let written = text(entry)?;
        let path = Path::rooted(&written)?;
        let is_named = path.0.last().is_some_and(|step| matches!(step.selector, Selector::Name(_)));
        require!(is_named, "the elided path {written} does not end in a name");
        found.extend(path.select(source).into_iter().map(Node::id));
    }
    Ok(found)
}

fn text(written: Node<'_>) -> Result<std::borrow::Cow<'_, str>> {
    written.as_str().ok_or_else(|| wanted("a string", written))
}

fn items(written: Node<'_>) -> Result<jsonfit_core::Children<'_>> {
    let is_array = written.kind() == Kind::Array;
    is_array.then(|| written.children()).ok_or_else(|| wanted("an array", written))
}

fn members(written: Node<'_>) -> Result<jsonfit_core::Children<'_>> {
    let is_object = written.kind() == Kind::Object;
    is_object.then(|| written.children()).ok_or_else(|| wanted("an object", written))
}

fn wanted(kind: &str, written: Node<'_>) -> Untrue {
    untrue!("wanted {kind} at {} of the output", crate::untrue::place(written))
}
