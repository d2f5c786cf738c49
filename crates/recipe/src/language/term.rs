//! What a column is made of: a path, or a function of paths.

use std::fmt;

use super::{Filter, Path};
use crate::Fault;
use crate::screen::Segment;

/// Functions inside each other. It bounds every recursion over a term.
const DEEPEST: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Path(Path),
    /// `../path`
    Above(Path),
    /// `a ?? b`
    Either(Vec<Term>),
    /// `term if filter`
    If(Box<Term>, Filter),
    Length(Box<Term>),
    Count(Box<Term>),
    Sum(Box<Term>),
    Key,
    Depth,
    /// A start and an end, or only a length.
    Duration(Vec<Term>, Option<Unit>),
    Changed(Box<[Term; 2]>),
    /// A text, and the paths in which the items that it is gathered from equal this one.
    Lines(Box<Term>, Vec<Path>),
    /// An object or array, a key or index into it, and a path from there.
    Lookup(Box<[Term; 3]>),
    /// An item's array of cells, and the names of its places.
    Header(Vec<Segment>, Path),
}

/// A unit of time, with its name and how many make a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit(&'static str, pub(crate) f64);

impl Unit {
    pub(crate) const ALL: [Unit; 4] =
        [Unit("s", 1.0), Unit("ms", 1e3), Unit("us", 1e6), Unit("ns", 1e9)];
}

impl Term {
    pub(crate) fn parse(text: &str) -> Result<Term, Fault> {
        Term::nested(text, 0)
    }

    fn nested(text: &str, depth: usize) -> Result<Term, Fault> {
        let (text, inner) = (text.trim(), |text| Term::nested(text, depth + 1));
        if depth > DEEPEST {
            return Err(Fault::Form(text.into(), "at most 8 functions inside each other"));
        }
        let choices = split(text, "??");
        if choices.len() > 1 {
            return choices.into_iter().map(inner).collect::<Result<_, _>>().map(Term::Either);
        }
        if let [term, filter] = split(text, " if ")[..] {
            return Ok(Term::If(Box::new(inner(term)?), Filter::parse(filter)?));
        }
        match (call(text), text.strip_prefix("../")) {
            (Some((name, arguments)), _) => Term::function(name, &arguments, depth)?
                .ok_or_else(|| Fault::Form(text.into(), usage(name))),
            (_, Some(rest)) => Path::parse(rest).map(Term::Above),
            _ if text.is_empty() => Err(Fault::Form(text.into(), "a path, or `@` for the item")),
            _ => Path::parse(text).map(Term::Path),
        }
    }

    /// `None` if there is no function of that name and form.
    fn function(name: &str, arguments: &[&str], depth: usize) -> Result<Option<Term>, Fault> {
        let one = |text| Term::nested(text, depth + 1);
        let all = |texts: &[&str]| -> Result<Vec<_>, _> {
            texts.iter().map(|text| Term::nested(text, depth + 1)).collect()
        };
        let unit = Unit::ALL.into_iter().find(|unit| Some(&unit.0) == arguments.last());
        Ok(Some(match (name, arguments) {
            ("len", &[path]) => Term::Length(Box::new(one(path)?)),
            ("count", &[path]) => Term::Count(Box::new(one(path)?)),
            ("sum", &[path]) => Term::Sum(Box::new(one(path)?)),
            ("key", []) => Term::Key,
            ("depth", []) => Term::Depth,
            ("duration", [times @ .., _]) if unit.is_some() && matches!(times.len(), 1 | 2) => {
                Term::Duration(all(times)?, unit)
            }
            ("duration", [_, _]) => Term::Duration(all(arguments)?, None),
            ("changed", &[before, after]) => Term::Changed(Box::new([one(before)?, one(after)?])),
            ("lines", [text, ids @ ..]) if !ids.is_empty() => {
                let ids = ids.iter().map(|id| Path::parse(id)).collect::<Result<_, _>>()?;
                Term::Lines(Box::new(one(text)?), ids)
            }
            ("lookup", &[place, key, path]) => {
                Term::Lookup(Box::new([one(place)?, one(key)?, one(path)?]))
            }
            ("header", &[cells, names]) if depth == 0 => match Path::parse(cells)? {
                Path::Plain(cells) => Term::Header(cells, Path::parse(names)?),
                Path::Picking(_) => return Ok(None),
            },
            _ => return Ok(None),
        }))
    }

    /// What a column is called that has no alias, and no plain path to go by.
    pub(crate) fn caption(&self) -> &str {
        match self {
            Term::Path(path) | Term::Above(path) => path.names().pop().unwrap_or("value"),
            Term::Either(terms) => terms[0].caption(),
            Term::If(term, _) | Term::Lines(term, _) => term.caption(),
            Term::Lookup(terms) => terms[2].caption(),
            Term::Length(_) | Term::Count(_) => "count",
            Term::Sum(_) => "sum",
            Term::Key => "key",
            Term::Depth => "depth",
            Term::Duration(..) => "duration",
            Term::Changed(_) => "changed",
            Term::Header(..) => "value",
        }
    }
}

fn usage(function: &str) -> &'static str {
    match function {
        "len" | "count" | "sum" => "one path between the brackets",
        "key" | "depth" => "nothing between the brackets",
        "duration" => "duration(START, END), duration(START, END, UNIT) or duration(LENGTH, UNIT)",
        "changed" => "changed(BEFORE, AFTER)",
        "lines" => "lines(TEXT, ID, …)",
        "lookup" => "lookup(OBJECT, KEY, PATH)",
        "header" => "header(CELLS, NAMES) on its own, with no filter in CELLS",
        _ => "a path, or len, count, sum, key, depth, duration, changed, lines, lookup or header",
    }
}

/// The name and the arguments of `name(a, b)`.
pub(super) fn call(text: &str) -> Option<(&str, Vec<&str>)> {
    let (name, rest) = text.strip_suffix(')')?.split_once('(')?;
    let arguments = if rest.trim().is_empty() { Vec::new() } else { split(rest, ",") };
    name.bytes().all(|byte| byte.is_ascii_lowercase()).then_some((name, arguments))
}

/// The trimmed parts between the separators that stand outside quotes and brackets.
pub(super) fn split<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut depth, mut quote, mut is_escaped) = (0_usize, None, false);
    for (at, character) in text.char_indices() {
        match character {
            _ if is_escaped => {}
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if quote.is_some() => quote = quote.filter(|&open| open != character),
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= start && text[at..].starts_with(separator) => {
                parts.push(text[start..at].trim());
                start = at + separator.len();
            }
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    parts.push(text[start..].trim());
    parts
}

fn joined(parts: &[impl ToString], by: &str) -> String {
    Vec::from_iter(parts.iter().map(ToString::to_string)).join(by)
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Path(path) => write!(f, "{path}"),
            Term::Above(path) => write!(f, "../{path}"),
            Term::Either(terms) => f.write_str(&joined(terms, " ?? ")),
            Term::If(term, filter) => write!(f, "{term} if {filter}"),
            Term::Length(term) => write!(f, "len({term})"),
            Term::Count(term) => write!(f, "count({term})"),
            Term::Sum(term) => write!(f, "sum({term})"),
            Term::Key => f.write_str("key()"),
            Term::Depth => f.write_str("depth()"),
            Term::Duration(times, None) => write!(f, "duration({})", joined(times, ", ")),
            Term::Duration(times, Some(unit)) => {
                write!(f, "duration({}, {})", joined(times, ", "), unit.0)
            }
            Term::Changed(terms) => write!(f, "changed({})", joined(&terms[..], ", ")),
            Term::Lines(text, ids) => write!(f, "lines({text}, {})", joined(ids, ", ")),
            Term::Lookup(terms) => write!(f, "lookup({})", joined(&terms[..], ", ")),
            Term::Header(cells, names) => {
                write!(f, "header({}, {names})", Path::Plain(cells.clone()))
            }
        }
    }
}
