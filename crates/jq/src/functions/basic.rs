//! The functions that need to know how a value is made.

use std::iter;
use std::rc::Rc;

use jaq_core::box_iter::box_once;
use jaq_core::native::{bome, unary};
use jaq_core::{Exn, RunPtr, ValT as _};
use jaq_std::ValT as _;

use super::{AT, EAGER, Engine, paths, signatures};
use crate::value::{Fault, Number, Outcome, Source, Value};

/// A name, how many values it takes, and what it does.
pub(super) type Row = (&'static str, usize, RunPtr<Engine>);

pub(super) fn functions() -> Vec<Row> {
    vec![
        ("null", 0, |_| bome(Ok(Value::Null))),
        ("true", 0, |_| bome(Ok(true.into()))),
        ("false", 0, |_| bome(Ok(false.into()))),
        ("nan", 0, |_| bome(Ok(f64::NAN.into()))),
        ("infinite", 0, |_| bome(Ok(f64::INFINITY.into()))),
        ("isnan", 0, |(_, input)| bome(Ok(input.as_f64().is_some_and(f64::is_nan).into()))),
        ("isarray", 0, |(_, input)| bome(Ok(matches!(input, Value::Array(_)).into()))),
        ("isobject", 0, |(_, input)| bome(Ok(matches!(input, Value::Object(_)).into()))),
        ("type", 0, |(_, input)| bome(Ok(input.type_name().into()))),
        ("length", 0, |(_, input)| bome(length(&input))),
        ("tojson", 0, |(_, input)| bome(Ok(input.json().into()))),
        ("fromjson", 0, |(_, input)| bome(from_json(&input))),
        ("tonumber", 0, |(_, input)| bome(to_number(input))),
        ("has", 1, |call| unary(call, |input, key| has(&input, &key).map(Value::from))),
        ("contains", 1, |call| unary(call, checked_contains)),
        ("indices", 1, |call| unary(call, indices)),
        ("bsearch", 1, |call| unary(call, binary_search)),
        ("join", 1, |call| unary(call, join)),
        ("delpaths", 1, |call| unary(call, paths::delete_paths)),
        ("setpath", 2, |(mut context, input)| {
            let (new, path) = (context.pop_var(), context.pop_var());
            box_once(path.as_items().map_err(Exn::from).and_then(|at| paths::set(input, at, &new)))
        }),
        ("builtins", 0, |_| bome(Ok(builtins()))),
        // jaq's `debug` and `stderr` print through these, and would put values in the host's log.
        ("debug_empty", 0, |_| Box::new(iter::empty())),
        ("stderr_empty", 0, |_| Box::new(iter::empty())),
    ]
}

fn builtins() -> Value {
    let is_public = |name: &str| !name.starts_with('_') && ![AT, EAGER].contains(&name);
    let public = signatures().into_iter().filter(|(name, _)| is_public(name));
    public.map(|(name, arity)| Value::from(format!("{name}/{arity}"))).collect()
}

fn length(value: &Value) -> Outcome {
    Ok(match value {
        Value::Null => 0_usize.into(),
        Value::Boolean(_) => return Err(Fault::str("a boolean has no length")),
        Value::Number(number) if number.as_f64() < 0.0 => Value::Number(number.negated()),
        Value::Number(_) => value.clone(),
        Value::String(text) => text.chars().count().into(),
        Value::Array(items) => items.len().into(),
        Value::Object(members) => members.len().into(),
    })
}

fn from_json(text: &Value) -> Outcome {
    let source = Source::read(text.as_text()?.to_owned(), &[]);
    match source.map_err(|error| Fault::str(format_args!("the string is not JSON: {error}")))? {
        source if source.document().is_sequence() => {
            Err(Fault::str("the string is not one JSON value"))
        }
        source => Ok(Value::root_of(&Rc::new(source))),
    }
}

fn to_number(value: Value) -> Outcome {
    match &value {
        Value::Number(_) => Ok(value),
        Value::String(text) => Number::parse(text.trim_ascii())
            .map(Value::Number)
            .ok_or_else(|| Fault::str("the string is not a number; `tonumber?` skips such")),
        _ => Err(Fault::typ(value, "a number")),
    }
}

fn has(value: &Value, key: &Value) -> Outcome<bool> {
    match (value, key) {
        (Value::Null, _) => Ok(false),
        (Value::Object(members), Value::String(key)) => Ok(members.contains_key(key)),
        (Value::Array(items), Value::Number(at)) => {
            Ok((0.0..items.len() as f64).contains(&at.as_f64()))
        }
        _ => Err(Fault::str(format_args!("cannot check whether {value} has {key} as a key"))),
    }
}

fn checked_contains(whole: Value, part: Value) -> Outcome {
    if whole.type_name() != part.type_name() {
        return Err(Fault::str(format_args!("cannot check whether {whole} contains {part}")));
    }
    Ok(contains(&whole, &part).into())
}

fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::String(whole), Value::String(part)) => whole.contains(part.as_str()),
        (Value::Array(whole), Value::Array(parts)) => {
            parts.iter().all(|part| whole.iter().any(|item| contains(item, part)))
        }
        (Value::Object(whole), Value::Object(parts)) => {
            parts.iter().all(|(key, part)| whole.get(key).is_some_and(|own| contains(own, part)))
        }
        _ => whole == part,
    }
}

fn indices(whole: Value, part: Value) -> Outcome {
    match (&whole, &part) {
        (Value::Null, _) => Ok(Value::Null),
        (Value::String(text), Value::String(part)) => {
            let is_at = |offset: usize| !part.is_empty() && text[offset..].starts_with(&**part);
            let starts = text.char_indices().enumerate().filter(|&(_, (offset, _))| is_at(offset));
            Ok(starts.map(|(place, _)| Value::from(place)).collect())
        }
        (Value::Array(_), Value::Array(_)) | (Value::Object(_), _) => whole.index(&part),
        (Value::Array(_), _) => whole.index(&Value::from_iter([part])),
        _ => Err(Fault::str(format_args!("cannot search {whole} for {part}"))),
    }
}

fn binary_search(sorted: Value, wanted: Value) -> Outcome {
    Ok(match sorted.as_items()?.binary_search(&wanted) {
        Ok(place) => place.into(),
        Err(place) => (-1 - place.cast_signed()).into(),
    })
}

fn join(items: Value, separator: Value) -> Outcome {
    let texts = items.values().map(|item| match item? {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(Rc::unwrap_or_clone(text)),
        item @ (Value::Boolean(_) | Value::Number(_)) => Ok(item.json()),
        item => Err(Fault::str(format_args!("cannot join {item}"))),
    });
    Ok(texts.collect::<Outcome<Vec<_>>>()?.join(separator.as_text()?).into())
}
