//! Regular expressions. jaq's have no look-around or Unicode classes, leave out a group that did
//! not match, and are compiled again for each string.

use std::cell::RefCell;
use std::rc::Rc;

use fancy_regex::{Match, Regex, RegexBuilder};
use foldhash::HashMap;
use jaq_core::Cv;
use jaq_core::native::bome;

use super::Engine;
use super::basic::Row;
use crate::value::{Fault, Outcome, Value};

/// How many compiled patterns are kept. A program may build any number from the document.
const MAX_KEPT: usize = 64;

pub(super) fn functions() -> Vec<Row> {
    vec![
        ("test", 2, |call| bome(with_pattern(call, is_match))),
        ("_matches", 2, |call| bome(with_pattern(call, matches))),
        ("_between", 2, |call| bome(with_pattern(call, between))),
    ]
}

#[derive(Default)]
pub(super) struct Patterns(RefCell<HashMap<(String, String), Rc<Pattern>>>);

struct Pattern {
    regex: Regex,
    /// How many matches count: all with the flag `g`, and else one.
    most: usize,
}

impl Patterns {
    fn get(&self, source: &str, flags: &str) -> Outcome<Rc<Pattern>> {
        let (mut kept, key) = (self.0.borrow_mut(), (source.to_owned(), flags.to_owned()));
        if let Some(pattern) = kept.get(&key) {
            return Ok(Rc::clone(pattern));
        }
        if kept.len() == MAX_KEPT {
            kept.clear();
        }
        Ok(Rc::clone(kept.entry(key).or_insert(Rc::new(Pattern::new(source, flags)?))))
    }
}

impl Pattern {
    fn new(source: &str, flags: &str) -> Outcome<Self> {
        if !flags.chars().all(|flag| "gixnsp".contains(flag)) {
            return Err(Fault::str("the flags of a regular expression are g, i, x, n, s and p"));
        }
        let regex = RegexBuilder::new(source)
            .oniguruma_mode(true)
            .case_insensitive(flags.contains('i'))
            .ignore_whitespace(flags.contains('x'))
            .find_not_empty(flags.contains('n'))
            .dot_matches_new_line(flags.contains('p'))
            .build()
            .map_err(refused)?;
        Ok(Pattern { regex, most: if flags.contains('g') { usize::MAX } else { 1 } })
    }
}

fn refused(error: fancy_regex::Error) -> Fault {
    Fault::str(format_args!("cannot use the regular expression: {error}"))
}

fn with_pattern(
    (mut context, text): Cv<'_, Engine>,
    work: fn(&Pattern, &str) -> Outcome,
) -> Outcome {
    let (flags, source) = (context.pop_var(), context.pop_var());
    let flags = if flags == Value::Null { "" } else { flags.as_text()? };
    work(&*context.data().patterns.get(source.as_text()?, flags)?, text.as_text()?)
}

fn is_match(pattern: &Pattern, text: &str) -> Outcome {
    pattern.regex.is_match(text).map(Value::from).map_err(refused)
}

/// The matches, as jq's `match` gives them.
fn matches(pattern: &Pattern, text: &str) -> Outcome {
    // Offsets are in characters. Each is counted from the one before, to stay linear.
    let (mut byte, mut place) = (0, 0);
    let mut describe = |found: Option<Match<'_>>, more: (&'static str, Value)| {
        let (offset, length, string) = match found {
            Some(found) => {
                place += text[byte.min(found.start())..found.start()].chars().count();
                place -= text[found.start().min(byte)..byte].chars().count();
                byte = found.start();
                (place.into(), found.as_str().chars().count(), found.as_str().into())
            }
            None => (Value::from(-1_isize), 0, Value::Null),
        };
        Value::object([("offset", offset), ("length", length.into()), ("string", string), more])
    };
    let described = pattern.regex.captures_iter(text).take(pattern.most).map(|groups| {
        let groups = groups.map_err(refused)?;
        let named = groups.iter().zip(pattern.regex.capture_names()).skip(1);
        let captures = named
            .map(|(group, name)| describe(group, ("name", name.map_or(Value::Null, Value::from))))
            .collect();
        Ok(describe(groups.get(0), ("captures", captures)))
    });
    described.collect()
}

/// The texts before, between and after the matches.
fn between(pattern: &Pattern, text: &str) -> Outcome {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for found in pattern.regex.find_iter(text).take(pattern.most) {
        let found = found.map_err(refused)?;
        pieces.push(&text[start..found.start()]);
        start = found.end();
    }
    Ok(pieces.into_iter().chain([&text[start..]]).map(Value::from).collect())
}
