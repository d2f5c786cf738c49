//! Describes the scalars of a slot: as literals, by format, or by kind.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use jsonfit_core::{Document, Kind, Node};

use crate::meaning::Role;
use crate::profile::{Kinds, tally};
use crate::types::{Literals, Scalar, Type};
use crate::{Count, Field};

/// The fields of one slot.
pub(super) struct Values<'a, 'p> {
    pub(super) document: &'p Document<'p>,
    pub(super) fields: &'a [Field<'p>],
    pub(super) kinds: Kinds,
    pub(super) role: Role,
    /// Whether the slot is inside a list or map, where a sample may miss its values.
    pub(super) is_repeated: bool,
}

/// When values are few enough to be written out.
struct Limits {
    distinct: RangeInclusive<usize>,
    /// The least number of occurrences of each distinct value, on average.
    repeats: f32,
    /// The most bytes in one value.
    length: usize,
    /// The most tokens for all of them.
    weight: u32,
}

const TELLING: Limits = Limits { distinct: 2..=16, repeats: 1.5, length: 48, weight: 64 };
/// A state that only a few items have is often the one that matters.
const RARE_STATE: Limits = Limits { distinct: 1..=4, repeats: 1.0, length: 32, weight: 24 };
const ONE_TAG: Limits = Limits { distinct: 1..=1, repeats: 3.0, length: 24, weight: 5 };
/// A tag may have many values if each is frequent, as the node types of a syntax tree are.
const VOCABULARY: Limits = Limits { distinct: 2..=48, repeats: 50.0, length: 48, weight: 200 };
const CHOICE: Limits = Limits { distinct: 2..=6, repeats: 5.0, length: 20, weight: 20 };
/// A value that never varies is in any sample, so it is written only if it is very short.
const CONSTANT: Limits = Limits { distinct: 1..=1, repeats: 20.0, length: 16, weight: 3 };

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
            Role::Category => &[TELLING, ONE_TAG, VOCABULARY],
            Role::State if self.is_repeated => &[TELLING, RARE_STATE],
            Role::State => &[TELLING],
            role if role.is_dull() => &[],
            _ => &[CHOICE, CONSTANT],
        };
        // The first few values spare most slots a tally.
        let may_allow = |limits: &Limits| {
            self.count() as f32 >= *limits.distinct.start() as f32 * limits.repeats
                && self.of_kind(base.kind()).take(4).all(|value| text(value, limits).is_some())
        };
        if !rules.iter().any(may_allow) {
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
        if !limits.distinct.contains(&distinct) || (total as f32) < distinct as f32 * limits.repeats
        {
            return None;
        }
        let values =
            counts.map(|count| text(self.document.node(count.first), limits).map(Box::from));
        let literals = Literals { base, role: self.role, values: values.collect::<Option<_>>()? };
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
            // A log line may start with a time, but goes on for longer and in words.
            [b'T' | b' ', b'0'..=b'2', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', zone @ ..]
                if zone.len() <= 20 && !zone.last().is_some_and(u8::is_ascii_lowercase) =>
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
