//! Describes the scalars of a slot: as literals, by format, or by kind.

use std::borrow::Cow;

use jsonfit_core::{Document, Kind, Node};

use crate::profile::{Kinds, tally};
use crate::types::{Literals, Scalar, Type};
use crate::words::Role;
use crate::{Count, Field};

/// The fields of one slot.
pub(super) struct Values<'a, 'p> {
    pub(super) document: &'p Document<'p>,
    pub(super) fields: &'a [Field<'p>],
    pub(super) kinds: Kinds,
    pub(super) role: Role,
}

/// When values are few enough to be written out.
struct Limits {
    /// The most bytes in one value.
    length: usize,
    distinct: usize,
    /// The least number of occurrences for each distinct value, on average, in halves.
    half_repeats: usize,
    /// The most tokens for all of them.
    weight: u32,
}

const TELLING: Limits = Limits { length: 40, distinct: 16, half_repeats: 3, weight: 64 };
/// The kinds of node in a large tree or stream are its vocabulary.
const VOCABULARY: Limits = Limits { length: 40, distinct: 48, half_repeats: 40, weight: 200 };
const CHOICE: Limits = Limits { length: 20, distinct: 6, half_repeats: 10, weight: 20 };
/// Any sample shows a constant, so it is worth only a token or two more.
const CONSTANT: Limits = Limits { length: 16, distinct: 1, half_repeats: 40, weight: 3 };

impl<'p> Values<'_, 'p> {
    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Node<'p>> {
        self.fields
            .iter()
            .flat_map(|field| field.values())
            .filter(move |value| value.kind() == kind)
    }

    fn count(&self) -> usize {
        self.fields.iter().map(|field| field.nodes().len()).sum()
    }

    /// Hands each type to `term`. Strings that hold JSON are among the strings.
    pub(super) fn strings(&self, mut term: impl FnMut(Type)) {
        let mut formats =
            self.of_kind(Kind::String).map(|value| format(value.escaped().unwrap_or("")));
        let Some(first) = formats.next() else { return };
        if first == Scalar::String {
            return term(self.literals(Scalar::String).unwrap_or(Type::Scalar(Scalar::String)));
        }
        // A second format is worth naming too, as when days and instants are mixed.
        let second = formats.find(|&format| format != first);
        match second {
            Some(other) if other == Scalar::String || formats.any(|f| f != first && f != other) => {
                term(Type::Scalar(Scalar::String));
            }
            _ => [first].into_iter().chain(second).for_each(|format| term(Type::Scalar(format))),
        }
    }

    pub(super) fn numbers(&self) -> Type {
        if self.kinds.meets(Kinds::FRACTION) {
            return Type::Scalar(Scalar::Number);
        }
        let literals = (self.role == Role::State).then(|| self.literals(Scalar::Int));
        literals.flatten().unwrap_or(Type::Scalar(Scalar::Int))
    }

    /// `true` costs no more than `bool`, and says more once it has been seen a few times.
    pub(super) fn booleans(&self) -> Type {
        let mut values = self.of_kind(Kind::Boolean).map(|value| value.as_bool());
        let first = values.next().flatten();
        let repeats = values.try_fold(1, |count, value| (value == first).then_some(count + 1));
        Type::Scalar(match (first, repeats) {
            (Some(true), Some(5..)) => Scalar::True,
            (Some(false), Some(5..)) => Scalar::False,
            _ => Scalar::Bool,
        })
    }

    fn literals(&self, base: Scalar) -> Option<Type> {
        let rules: &[Limits] = match self.role {
            Role::Tag => &[TELLING, VOCABULARY],
            Role::State => &[TELLING],
            Role::Identity | Role::Plain => &[CHOICE, CONSTANT],
            Role::Dull => &[],
        };
        // The first few values spare most slots a tally.
        let may_allow = |limits: &Limits| {
            self.count() * 2 >= limits.half_repeats
                && self.of_kind(base.kind()).take(4).all(|value| text(value, limits).is_some())
        };
        if !rules.first().is_some_and(may_allow) {
            return None;
        }
        let counts = self.tally()?;
        rules.iter().find_map(|limits| self.within(limits, base, &counts)).map(Type::Literals)
    }

    fn tally(&self) -> Option<Cow<'p, [Count]>> {
        match self.fields {
            [field] => field.tally().map(Cow::Borrowed),
            fields => {
                tally(fields.iter().flat_map(|f| f.values())).map(|all| all.into_vec().into())
            }
        }
    }

    fn within(&self, limits: &Limits, base: Scalar, counts: &[Count]) -> Option<Literals> {
        let counts =
            counts.iter().filter(|count| self.document.node(count.first).kind() == base.kind());
        let (distinct, total) =
            counts.clone().fold((0, 0), |(n, sum), count| (n + 1, sum + count.count));
        let is_constant_choice = distinct == 1 && !self.role.is_telling() && limits.distinct > 1;
        if distinct > limits.distinct
            || total * 2 < distinct * limits.half_repeats
            || is_constant_choice
        {
            return None;
        }
        let values =
            counts.map(|count| text(self.document.node(count.first), limits).map(Box::from));
        let literals = Literals { base, values: values.collect::<Option<_>>()? };
        (literals.weight() <= limits.weight).then_some(literals)
    }
}

/// A value that can be a literal: a small integer, or a word or two that needs no escape.
fn text<'d>(value: Node<'d>, limits: &Limits) -> Option<&'d str> {
    let Some(text) = value.escaped() else {
        return Some(value.spelling()).filter(|digits| digits.len() <= 5);
    };
    let is_plain = |c: char| c.is_alphanumeric() || " _-./:+*#@?=<>!".contains(c);
    let is_wordlike = || {
        text.chars().all(is_plain)
            && text.bytes().filter(u8::is_ascii_digit).count() <= 3
            && text.bytes().filter(|&byte| byte == b' ').count() <= 2
    };
    (text.len() <= limits.length && is_wordlike()).then_some(text)
}

/// The format of a string as spelled. An escape in the telling part makes it a plain string.
fn format(text: &str) -> Scalar {
    let bytes = text.as_bytes();
    if let Some((day, rest)) = bytes.split_first_chunk::<10>()
        && is_date(day)
    {
        return match rest {
            [] => Scalar::Date,
            [b'T' | b' ', b'0'..=b'2', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', zone @ ..]
                if zone.len() <= 24 && !zone.windows(2).any(is_lowercase_pair) =>
            {
                Scalar::DateTime
            }
            _ => Scalar::String,
        };
    }
    if is_url(bytes) {
        Scalar::Url
    } else if is_uuid(bytes) {
        Scalar::Uuid
    } else {
        Scalar::String
    }
}

/// Tells a log line that starts with a time from the time alone.
fn is_lowercase_pair(pair: &[u8]) -> bool {
    pair.iter().all(u8::is_ascii_lowercase)
}

fn is_date(day: &[u8; 10]) -> bool {
    matches!(day, [_, _, _, _, b'-', b'0'..=b'1', b'0'..=b'9', b'-', b'0'..=b'3', b'0'..=b'9'])
        && day[..4].iter().all(u8::is_ascii_digit)
}

fn is_url(bytes: &[u8]) -> bool {
    let has_slashes = |rest: &[u8]| rest.starts_with(b"://") || rest.starts_with(br":\/\/");
    let in_scheme = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+.-".contains(byte);
    bytes.starts_with(b"https://")
        || (bytes.first().is_some_and(u8::is_ascii_alphabetic)
            && has_slashes(&bytes[bytes.iter().take(16).take_while(in_scheme).count()..]))
}

fn is_uuid(bytes: &[u8]) -> bool {
    let fits = |(at, byte): (usize, &u8)| match at {
        8 | 13 | 18 | 23 => *byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    bytes.len() == 36 && bytes.iter().enumerate().all(fits)
}
