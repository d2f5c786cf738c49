//! Writes the compact notation.

use std::fmt::Write;

use super::{Names, Survey};
use crate::Notation;
use crate::profile::Size;
use crate::types::{Literals, Member, Presence, Scalar, Type, TypeId};

pub(crate) fn notation(survey: Survey<'_>) -> Notation {
    let (names, defined) = Names::of(&survey);
    let text = String::with_capacity(survey.weight as usize * 4);
    let mut writer =
        Writer { survey: &survey, names: &names, text, is_folded: false, pending: Vec::new() };
    if survey.fold.opens(survey.schema.root) {
        writer.write(Piece::Use(survey.schema.root));
    } else {
        writer.ellipsis();
    }
    for id in defined {
        let _ = write!(writer.text, " {}=", names.get(id).unwrap_or_default());
        writer.write(Piece::Body(id));
    }
    let Writer { text, is_folded, .. } = writer;
    Notation { text, is_folded, names, records: survey.schema.records.clone() }
}

enum Piece<'a> {
    Text(&'static str),
    /// A type, by its name if it has one.
    Use(TypeId),
    Body(TypeId),
    Member(&'a Member),
    Size(Size),
}

struct Writer<'a> {
    survey: &'a Survey<'a>,
    names: &'a Names,
    text: String,
    is_folded: bool,
    /// What is still to be written, last first. Types nest deeper than a call stack could.
    pending: Vec<Piece<'a>>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, first: Piece<'a>) {
        self.pending.push(first);
        while let Some(piece) = self.pending.pop() {
            match piece {
                Piece::Text(text) => self.text.push_str(text),
                Piece::Use(id) if self.survey.standings[id.index()].is_named => {
                    self.text.push_str(self.names.get(id).unwrap_or_default());
                }
                Piece::Use(id) | Piece::Body(id) => self.body(id),
                Piece::Member(member) => self.member(member),
                Piece::Size(size) => _ = write!(self.text, ";{size}"),
            }
        }
    }

    fn body(&mut self, id: TypeId) {
        let is_open = self.survey.fold.opens(id);
        match &self.survey.schema.types[id] {
            Type::Scalar(scalar) => self.text.push_str(word(*scalar)),
            Type::EmptyList => self.text.push_str("[]"),
            Type::Literals(literals) if is_open => self.literals(literals),
            Type::Literals(literals) => {
                self.is_folded = true;
                self.text.push_str(word(literals.base));
            }
            _ if !is_open => self.ellipsis(),
            Type::Union(terms) | Type::Variants(terms) => self.alternatives(terms),
            Type::Record(members) => self.record(id, members),
            Type::Map(entry, size) => {
                self.around("{[string]:", [Piece::Use(*entry), Piece::Size(*size)], "", "}")
            }
            Type::List(item, size) => {
                self.around("[", [Piece::Use(*item), Piece::Size(*size)], "", "]")
            }
            Type::Tuple(places) => {
                self.around("(", places.iter().map(|&id| Piece::Use(id)), ",", ")")
            }
            Type::Held(inner) => self.around("json<", [Piece::Use(*inner)], "", ">"),
        }
    }

    fn around<I>(&mut self, open: &str, pieces: I, between: &'static str, close: &'static str)
    where
        I: IntoIterator<Item = Piece<'a>, IntoIter: DoubleEndedIterator>,
    {
        self.text.push_str(open);
        self.pending.push(Piece::Text(close));
        for (index, piece) in pieces.into_iter().rev().enumerate() {
            self.pending.extend((index > 0).then_some(Piece::Text(between)));
            self.pending.push(piece);
        }
    }

    /// One `…` stands for all the alternatives that are folded.
    fn alternatives(&mut self, terms: &'a [TypeId]) {
        let survey = self.survey;
        let is_folded = |id: TypeId| match &survey.schema.types[id] {
            Type::Scalar(_) | Type::EmptyList | Type::Literals(_) => false,
            _ if !survey.fold.opens(id) => true,
            Type::Record(members) => {
                !members.is_empty() && survey.shown(id, members).next().is_none()
            }
            _ => false,
        };
        let last_folded = terms.iter().rposition(|&id| is_folded(id));
        let kept =
            terms.iter().enumerate().filter(|&(at, &id)| Some(at) == last_folded || !is_folded(id));
        self.around("", kept.map(|(_, &id)| Piece::Use(id)), "|", "");
    }

    fn record(&mut self, id: TypeId, members: &'a [Member]) {
        let shown = self.survey.shown(id, members).count();
        if shown == 0 && !members.is_empty() {
            return self.ellipsis();
        }
        self.is_folded |= shown < members.len();
        let close = if shown < members.len() { ",…}" } else { "}" };
        self.around("{", self.survey.shown(id, members).map(Piece::Member), ",", close);
    }

    fn member(&mut self, member: &Member) {
        let key = self.survey.schema.labels.text(member.label);
        let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_$@./-".contains(&byte);
        if !key.is_empty() && key.bytes().all(is_bare) {
            self.text.push_str(key);
        } else {
            let _ = write!(self.text, "'{}'", key.replace('\\', r"\\").replace('\'', r"\'"));
        }
        self.text.push_str(if member.presence == Presence::Optional { "?:" } else { ":" });
        self.pending.push(Piece::Use(member.value));
    }

    fn literals(&mut self, literals: &Literals) {
        let quote = if literals.base == Scalar::String { "'" } else { "" };
        for (index, value) in literals.values.iter().enumerate() {
            self.text.extend([if index > 0 { "|" } else { "" }, quote, value, quote]);
        }
    }

    fn ellipsis(&mut self) {
        self.is_folded = true;
        self.text.push('…');
    }
}

fn word(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Null => "null",
        Scalar::Bool => "bool",
        Scalar::True => "true",
        Scalar::False => "false",
        Scalar::Int => "int",
        Scalar::Number => "number",
        Scalar::String => "string",
        Scalar::Date => "date",
        Scalar::DateTime => "datetime",
        Scalar::Url => "url",
        Scalar::Uuid => "uuid",
    }
}
