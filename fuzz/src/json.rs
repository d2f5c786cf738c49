//! Documents. The fuzzer's bytes spell a template, so that a few of them make many similar rows.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};
use jsonfit_core::push_quoted;

use crate::secret::PLANTED;
use crate::text::{Text, key};

/// Sizes past which containers take no more children. Most faults show in a small document.
const SIZES: &[usize] = &[1200, 1200, 1200, 300, 300, 2500, 2500, 12_000];

#[rustfmt::skip]
const SCALARS: &[&str] = &[
    "null", "true", "false", "0", "1", "-1", "200", "404", "503", "90210", "1.5", "1.50", "-0", "1E2",
    "1e-400", "1e308", "-1e999", "9007199254740993", "123456789012345678901234567890", "NaN",
    "-Infinity", "{}", "[]", "\"\"",
];

/// The minified text of a document, which may have `NaN` and the like.
#[derive(Clone)]
pub struct Json(pub String);

impl Arbitrary<'_> for Json {
    fn arbitrary(u: &mut Unstructured<'_>) -> Result<Self> {
        let mut out = Output { text: String::new(), size: *u.choose(SIZES)? };
        Template::new(u, 0)?.write(0, &mut out);
        Ok(Json(out.text))
    }
}

impl fmt::Debug for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

struct Output {
    text: String,
    size: usize,
}

/// A value that depends on the number of the row that it is in.
enum Template {
    Fixed(String),
    Multiple(usize),
    Numbered(String),
    InTurn(Vec<Template>),
    Rarely { row: usize, rare: Box<Template>, usual: Box<Template> },
    Array(Vec<Template>),
    Object(Vec<Member>),
    Rows(usize, Box<Template>),
    Map(usize, Box<Template>),
    Held(Box<Template>),
    Nested { depth: usize, in_objects: bool, core: Box<Template> },
}

struct Member {
    key: String,
    /// One row in this many has it.
    period: usize,
    value: Template,
}

impl Template {
    fn new(u: &mut Unstructured<'_>, depth: usize) -> Result<Self> {
        if u.is_empty() || u.int_in_range(0..=7)? < [0, 3, 5, 6, 6, 7, 8][depth] {
            return Self::scalar(u);
        }
        let inner = |u: &mut Unstructured<'_>| Self::new(u, depth + 1).map(Box::new);
        let several = |u: &mut Unstructured<'_>| {
            (0..u.int_in_range(1..=4)?).map(|_| Self::new(u, depth + 1)).collect::<Result<_>>()
        };
        let count = |u: &mut Unstructured<'_>| u.choose(&[2, 3, 5, 9, 20, 40, 70, 200]).copied();
        Ok(match u.int_in_range(0..=15)? {
            0..=2 => Self::Rows(count(u)?, Box::new(Self::object(u, depth)?)),
            3..=5 => Self::object(u, depth)?,
            6..=7 => Self::Rows(count(u)?, inner(u)?),
            8..=9 => Self::InTurn(several(u)?),
            10..=11 => Self::Rarely { row: u.choose_index(24)?, rare: inner(u)?, usual: inner(u)? },
            12 => Self::Array(several(u)?),
            13 => Self::Map(count(u)?, inner(u)?),
            14 => Self::Held(inner(u)?),
            _ => Self::Nested { depth: count(u)? / 2, in_objects: u.arbitrary()?, core: inner(u)? },
        })
    }

    fn scalar(u: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match u.int_in_range(0..=15)? {
            0..=4 => Self::Fixed(u.choose(SCALARS)?.to_string()),
            5..=10 => Self::Fixed(serde_json::Value::from(Text::arbitrary(u)?.0).to_string()),
            11..=12 => Self::Multiple(u.choose_index(200)?),
            13..=14 => Self::Numbered(Text::arbitrary(u)?.0),
            _ => Self::Fixed(u.choose(PLANTED)?().to_string()),
        })
    }

    fn object(u: &mut Unstructured<'_>, depth: usize) -> Result<Self> {
        let mut members: Vec<Member> = Vec::new();
        for _ in 0..u.int_in_range(1..=8)? {
            let (key, period) = (key(u)?, *u.choose(&[1, 1, 1, 1, 1, 1, 2, 7])?);
            if members.iter().all(|member| member.key != key) {
                members.push(Member { key, period, value: Self::new(u, depth + 1)? });
            }
        }
        Ok(Self::Object(members))
    }

    fn write(&self, row: usize, out: &mut Output) {
        match self {
            Self::Fixed(json) => out.text.push_str(json),
            Self::Multiple(step) => out.text.push_str(&(row * step).to_string()),
            Self::Numbered(text) => push_quoted(&mut out.text, &format!("{text}{row}")),
            Self::InTurn(all) => all[row % all.len()].write(row / all.len(), out),
            Self::Rarely { row: at, rare, usual } => {
                if row % 50 == *at { rare } else { usual }.write(row, out);
            }
            Self::Array(items) => join(out, "[]", items, |item, out| item.write(row, out)),
            Self::Object(members) => {
                let present = members.iter().filter(|member| row.is_multiple_of(member.period));
                join(out, "{}", present, |member, out| {
                    member.value.write_as(&member.key, row, out)
                });
            }
            Self::Rows(count, item) => {
                join(out, "[]", row..row + count, |row, out| item.write(row, out));
            }
            Self::Map(count, value) => join(out, "{}", row..row + count, |row, out| {
                value.write_as(&format!("lib/{row}"), row, out);
            }),
            Self::Held(inner) => {
                let mut held = Output { text: String::new(), size: out.size / 2 };
                inner.write(row, &mut held);
                push_quoted(&mut out.text, &held.text);
            }
            Self::Nested { depth, in_objects, core } => {
                let (open, close) = if *in_objects { ("{\"a\":", "}") } else { ("[", "]") };
                out.text.push_str(&open.repeat(*depth));
                core.write(row, out);
                out.text.push_str(&close.repeat(*depth));
            }
        }
    }

    fn write_as(&self, key: &str, row: usize, out: &mut Output) {
        push_quoted(&mut out.text, key);
        out.text.push(':');
        self.write(row, out);
    }
}

fn join<T>(
    out: &mut Output,
    brackets: &str,
    children: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut Output),
) {
    out.text.push_str(&brackets[..1]);
    for (index, child) in children.into_iter().enumerate() {
        if out.text.len() > out.size {
            break;
        } else if index > 0 {
            out.text.push(',');
        }
        write(child, out);
    }
    out.text.push_str(&brackets[1..]);
}
