//! Writes JSON Schema, draft 2020-12.

use std::fmt::Write;

use jsonfit_core::push_quoted;

use super::{Fold, Names, Survey};
use crate::Schema;
use crate::types::{LabelId, Literals, Member, Presence, Scalar, Type, TypeId};

pub(crate) fn json_schema(schema: &Schema) -> String {
    let survey = Survey::of(schema, Fold::NONE);
    let (names, defined) = Names::of(&survey);
    let mut writer = Writer {
        schema,
        names: &names,
        is_recursive: survey.standings.iter().any(|standing| standing.is_recursive),
        text: r#"{"$schema":"https://json-schema.org/draft/2020-12/schema","#.to_owned(),
        pending: Vec::new(),
    };
    writer.write(Piece::Use(schema.root));
    for (index, &id) in defined.iter().enumerate() {
        let lead = if index == 0 { r#","$defs":{"# } else { "}," };
        let _ = write!(writer.text, r#"{lead}"{}":{{"#, names.get(id).unwrap_or_default());
        writer.write(Piece::Body(id));
    }
    writer.text + if defined.is_empty() { "}" } else { "}}}" }
}

/// A type is written as its keywords, without the braces around them.
#[derive(Clone, Copy)]
enum Piece {
    Text(&'static str),
    Key(LabelId),
    Use(TypeId),
    Body(TypeId),
}

use Piece::{Body, Key, Text, Use};

struct Writer<'a> {
    schema: &'a Schema,
    names: &'a Names,
    is_recursive: bool,
    text: String,
    /// What is still to be written, last first. Types nest deeper than a call stack could.
    pending: Vec<Piece>,
}

impl Writer<'_> {
    fn write(&mut self, first: Piece) {
        self.pending.push(first);
        while let Some(piece) = self.pending.pop() {
            match piece {
                Text(text) => self.text.push_str(text),
                Key(label) => push_quoted(&mut self.text, self.schema.labels.text(label)),
                Use(id) if let Some(name) = self.names.get(id) => {
                    let _ = write!(self.text, r##""$ref":"#/$defs/{name}""##);
                }
                Use(id) | Body(id) => {
                    let start = self.pending.len();
                    self.body(&self.schema.types[id]);
                    self.pending[start..].reverse();
                }
            }
        }
    }

    /// Queues the pieces of a type, first to last.
    fn body(&mut self, node: &Type) {
        match node {
            Type::Scalar(scalar) => self.text.push_str(keywords(*scalar)),
            Type::Literals(literals) => self.literals(literals),
            Type::Union(terms) | Type::Variants(terms) => self.each(r#""anyOf":"#, terms),
            Type::Record(members) => self.record(members),
            Type::EmptyList => self.text.push_str(r#""type":"array","maxItems":0"#),
            Type::Map(entry, _) => {
                self.around(r#""type":"object","additionalProperties":{"#, *entry)
            }
            Type::List(item, _) => self.around(r#""type":"array","items":{"#, *item),
            Type::Held(inner) => self.around(
                r#""type":"string","contentMediaType":"application/json","contentSchema":{"#,
                *inner,
            ),
            Type::Tuple(places) => {
                let _ = write!(self.text, r#""type":"array","minItems":{},"#, places.len());
                self.each(r#""items":false,"prefixItems":"#, places);
            }
        }
    }

    fn around(&mut self, open: &'static str, inner: TypeId) {
        self.pending.extend([Text(open), Use(inner), Text("}")]);
    }

    fn each(&mut self, keyword: &'static str, ids: &[TypeId]) {
        self.pending.push(Text(keyword));
        for (index, &id) in ids.iter().enumerate() {
            self.around(if index == 0 { "[{" } else { ",{" }, id);
        }
        self.pending.push(Text("]"));
    }

    fn literals(&mut self, literals: &Literals) {
        let quote = if literals.base == Scalar::String { "\"" } else { "" };
        self.text.push_str(keywords(literals.base));
        for (index, value) in literals.values.iter().enumerate() {
            self.text.extend([if index == 0 { r#","enum":["# } else { "," }, quote, value, quote]);
        }
        self.text.push(']');
    }

    fn record(&mut self, members: &[Member]) {
        // A validator that walks every variant in full takes time exponential in a tree's depth.
        let guard =
            members.first().filter(|first| self.is_recursive && first.presence == Presence::Tag);
        if let Some(tag) = guard {
            self.pending.extend([Text(r#""if":{"properties":{"#), Key(tag.label)]);
            self.around(":{", tag.value);
            self.pending.push(Text(r#"}},"else":false,"then":{"#));
        }
        self.pending.push(Text(r#""type":"object","properties":{"#));
        for (index, member) in members.iter().enumerate() {
            self.pending.extend([Text(if index == 0 { "" } else { "," }), Key(member.label)]);
            self.around(":{", member.value);
        }
        self.pending.push(Text(r#"},"required":["#));
        let required = members.iter().filter(|member| member.presence != Presence::Optional);
        for (index, member) in required.enumerate() {
            self.pending.extend([Text(if index == 0 { "" } else { "," }), Key(member.label)]);
        }
        self.pending.push(Text(r#"],"additionalProperties":false"#));
        self.pending.extend(guard.map(|_| Text("}")));
    }
}

/// Times and URLs get patterns, since real ones often break the RFCs that `format` refers to.
fn keywords(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Null => r#""type":"null""#,
        Scalar::Bool | Scalar::True | Scalar::False => r#""type":"boolean""#,
        Scalar::Int => r#""type":"integer""#,
        Scalar::Number => r#""type":"number""#,
        Scalar::String => r#""type":"string""#,
        Scalar::Date => r#""type":"string","pattern":"^\\d{4}-\\d\\d-\\d\\d$""#,
        Scalar::DateTime => r#""type":"string","pattern":"^\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d""#,
        Scalar::Url => r#""type":"string","pattern":"^[A-Za-z][A-Za-z0-9+.-]*://""#,
        Scalar::Uuid => r#""type":"string","format":"uuid""#,
    }
}
