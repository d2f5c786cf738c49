//! `setpath` and `delpaths`. jaq's first copies the value at each call. Its second deletes one
//! path after another, so that each deletion moves the later indexes.

use std::{iter, mem};

use jaq_core::path::Opt;
use jaq_core::{ValT, ValX};

use crate::value::{Fault, Outcome, Value};

pub(super) fn set<'a>(value: Value, path: &[Value], new: &Value) -> ValX<'a, Value> {
    let Some((step, rest)) = path.split_first() else { return Ok(new.clone()) };
    value.map_index(step, Opt::Essential, |old| iter::once(set(old, rest, new)))
}

pub(super) fn delete_paths(value: Value, paths: Value) -> Outcome {
    let paths = paths.as_items()?.iter().map(Value::as_items).collect::<Outcome<Vec<_>>>()?;
    Ok(without(value, &paths)?.unwrap_or_default())
}

/// `None` if one of the paths names the value itself.
fn without(value: Value, paths: &[&[Value]]) -> Outcome<Option<Value>> {
    let steps: Option<Vec<_>> = paths.iter().map(|path| path.split_first()).collect();
    let Some(steps) = steps else { return Ok(None) };
    Ok(Some(match value {
        _ if steps.is_empty() => value,
        Value::Null => Value::Null,
        Value::Array(items) => {
            let mut inner = vec![Vec::new(); items.len()];
            for (step, rest) in steps {
                gather(&mut inner, step, rest)?;
            }
            let items = items.into_inner().into_iter().zip(inner);
            let kept = items.filter_map(|(item, paths)| without(item, &paths).transpose());
            kept.collect::<Outcome>()?
        }
        Value::Object(mut object) => {
            let members = object.to_mut();
            let mut inner = vec![Vec::new(); members.len()];
            for (step, rest) in steps {
                if let Some(place) = members.get_index_of(&step.as_text()?.to_owned()) {
                    inner[place].push(rest);
                }
            }
            for ((key, member), paths) in mem::take(members).into_iter().zip(inner) {
                members.extend(without(member, &paths)?.map(|member| (key, member)));
            }
            Value::Object(object)
        }
        other => return Err(Fault::str(format_args!("cannot delete a part of {other}"))),
    }))
}

/// Adds `rest` to the paths of each item that `step` names.
fn gather<'p>(items: &mut [Vec<&'p [Value]>], step: &Value, rest: &'p [Value]) -> Outcome<()> {
    let named = Value::places(step, items.len())?;
    match (step, rest) {
        // A step after a slice counts within the slice.
        (Value::Object(_), [step, rest @ ..]) => gather(&mut items[named], step, rest)?,
        _ => items[named].iter_mut().for_each(|paths| paths.push(rest)),
    }
    Ok(())
}
