//! Reading and updating the parts of a value, as jaq asks of a value type.

use std::{iter, mem, ops};

use jaq_core::box_iter::BoxIter;
use jaq_core::path::Opt;
use jaq_core::val::Range;
use jaq_core::{ValT, ValX};

use super::text::MAX_KEY_CHARS;
use super::{Fault, Members, Number, Outcome, Value};
use crate::error::clipped;

/// The highest index that an assignment may pad an array to.
const MAX_PADDED: usize = 1 << 24;

impl ValT for Value {
    fn from_num(text: &str) -> Outcome {
        Number::parse(text).map(Value::Number).ok_or_else(|| Fault::str("this is not a number"))
    }

    fn from_map<I: IntoIterator<Item = (Self, Self)>>(members: I) -> Outcome {
        let members = members.into_iter().map(|(key, value)| match key {
            Value::String(key) => Ok((key, value)),
            other => Err(Fault::typ(other, "a key, which must be a string: add `| tostring`")),
        });
        members.collect::<Outcome<Members>>().map(Value::from)
    }

    fn key_values(self) -> BoxIter<'static, Outcome<(Self, Self)>> {
        match self {
            Value::Array(items) => {
                Box::new((0..items.len()).map(move |at| Ok((at.into(), items[at].clone()))))
            }
            Value::Object(members) => {
                let members = members.into_inner().into_iter();
                Box::new(members.map(|(key, value)| Ok((Value::String(key), value))))
            }
            other => Box::new(iter::once(Err(not_iterable(other)))),
        }
    }

    fn values(self) -> Box<dyn Iterator<Item = Outcome>> {
        match self {
            Value::Array(items) => Box::new((0..items.len()).map(move |at| Ok(items[at].clone()))),
            Value::Object(members) => Box::new(members.into_inner().into_values().map(Ok)),
            other => Box::new(iter::once(Err(not_iterable(other)))),
        }
    }

    fn index(self, index: &Self) -> Outcome {
        Ok(match (&self, index) {
            (Value::Null, Value::String(_) | Value::Number(_) | Value::Object(_)) => Value::Null,
            (Value::Object(members), Value::String(key)) => members.member(key).unwrap_or_default(),
            (Value::Array(items), Value::Number(at)) => {
                let item = position(at, items.len()).and_then(|at| items.get(at));
                item.cloned().unwrap_or_default()
            }
            (Value::Array(_), Value::Array(run)) if run.is_empty() => Value::from_iter([]),
            (Value::Array(items), Value::Array(run)) => {
                let starts = items.windows(run.len()).enumerate();
                starts.filter(|(_, window)| *window == &run[..]).map(|(at, _)| at.into()).collect()
            }
            (Value::Array(_) | Value::String(_), Value::Object(slice)) => {
                return self.range(ends_of(slice));
            }
            _ => return Err(not_indexable(&self, index)),
        })
    }

    fn range(self, ends: Range<&Self>) -> Outcome {
        match &self {
            Value::Null => Ok(Value::Null),
            Value::Array(items) => Ok(items[within(ends, items.len())?].iter().cloned().collect()),
            Value::String(text) => {
                let kept = within(ends, text.chars().count())?;
                Ok(text.chars().take(kept.end).skip(kept.start).collect::<String>().into())
            }
            other => Err(Fault::str(format_args!("cannot slice {other}"))),
        }
    }

    fn map_values<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        opt: Opt,
        update: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        match self {
            Value::Array(items) => {
                items.into_inner().into_iter().filter_map(|item| update(item).next()).collect()
            }
            Value::Object(members) => {
                let updated = |(key, value)| Some(update(value).next()?.map(|new| (key, new)));
                let members = members.into_inner().into_iter().filter_map(updated);
                members.collect::<Result<Members, _>>().map(Value::from)
            }
            other => opt.fail(other, |other| not_iterable(other).into()),
        }
    }

    fn map_index<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        index: &Self,
        opt: Opt,
        update: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        match (self, index) {
            (Value::Null, Value::String(_)) => {
                Value::from(Members::default()).map_index(index, opt, update)
            }
            (Value::Null, Value::Number(_)) => Value::from_iter([]).map_index(index, opt, update),
            (Value::Object(mut object), Value::String(key)) => {
                let members = object.to_mut();
                let old = members.get_mut(key).map(mem::take).unwrap_or_default();
                match update(old).next().transpose()? {
                    Some(new) => members.insert(key.clone(), new),
                    None => members.shift_remove(key),
                };
                Ok(Value::Object(object))
            }
            (Value::Array(mut array), Value::Number(at)) => {
                let items = array.to_mut();
                let at = position(at, items.len()).filter(|&at| at < items.len().max(MAX_PADDED));
                let at = at.ok_or_else(|| Fault::str("the index is too far outside the array"))?;
                let old = items.get_mut(at).map(mem::take).unwrap_or_default();
                match update(old).next().transpose()? {
                    Some(new) => {
                        items.resize(items.len().max(at + 1), Value::Null);
                        items[at] = new;
                    }
                    None if at < items.len() => drop(items.remove(at)),
                    None => {}
                }
                Ok(Value::Array(array))
            }
            (value @ (Value::Null | Value::Array(_)), Value::Object(slice)) => {
                value.map_range(ends_of(slice), opt, update)
            }
            (other, _) => opt.fail(other, |other| not_indexable(&other, index).into()),
        }
    }

    fn map_range<'a, I: Iterator<Item = ValX<'a, Self>>>(
        self,
        ends: Range<&Self>,
        opt: Opt,
        update: impl Fn(Self) -> I,
    ) -> ValX<'a, Self> {
        match self {
            Value::Null => Value::from_iter([]).map_range(ends, opt, update),
            Value::Array(mut items) => {
                let slice = within(ends, items.len())?;
                let new = update(items[slice.clone()].iter().cloned().collect()).next();
                let new = new.transpose()?.unwrap_or_else(|| Value::from_iter([]));
                items.to_mut().splice(slice, new.as_items()?.iter().cloned());
                Ok(Value::Array(items))
            }
            other => opt.fail(other, |other| Fault::typ(other, "an array").into()),
        }
    }

    fn as_bool(&self) -> bool {
        !matches!(self, Value::Null | Value::Boolean(false))
    }

    fn into_string(self) -> Self {
        match self {
            Value::String(_) => self,
            other => other.json().into(),
        }
    }
}

impl Value {
    /// The places that `step`, an index or a slice, names in an array of this length.
    pub(crate) fn places(step: &Value, length: usize) -> Outcome<ops::Range<usize>> {
        match step {
            Value::Number(at) => {
                Ok(position(at, length).filter(|&at| at < length).map_or(0..0, |at| at..at + 1))
            }
            Value::Object(slice) => within(ends_of(slice), length),
            other => Err(Fault::typ(other.clone(), "an index of an array")),
        }
    }
}

/// A negative index counts from the end. `None` if that is before the start.
fn position(index: &Number, length: usize) -> Option<usize> {
    let index = index.as_f64().floor();
    let index = if index < 0.0 { index + length as f64 } else { index };
    (index >= 0.0).then_some(index as usize)
}

fn ends_of(slice: &Members) -> Range<&Value> {
    slice.get(&"start".to_owned())..slice.get(&"end".to_owned())
}

fn within(ends: Range<&Value>, length: usize) -> Outcome<ops::Range<usize>> {
    let place = |end: Option<&Value>, default, round: fn(f64) -> f64| match end {
        None | Some(Value::Null) => Ok(default),
        Some(Value::Number(number)) => Ok(match number.as_f64() {
            at if at.is_nan() => default,
            at if at < 0.0 => round(at + length as f64) as usize,
            at => length.min(round(at) as usize),
        }),
        Some(other) => Err(Fault::typ(other.clone(), "an end of a slice")),
    };
    let start = place(ends.start, 0, f64::floor)?;
    Ok(start..place(ends.end, length, f64::ceil)?.max(start))
}

fn not_iterable(value: Value) -> Fault {
    Fault::str(format_args!("cannot iterate over {value}"))
}

fn not_indexable(value: &Value, index: &Value) -> Fault {
    let Value::String(key) = index else { return Fault::index(value.clone(), index.clone()) };
    let advice = if matches!(value, Value::Array(_)) { "; `.[]` gives its items" } else { "" };
    Fault::str(format_args!("cannot index {value} with {:?}{advice}", clipped(key, MAX_KEY_CHARS)))
}
