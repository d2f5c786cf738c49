//! The values that jaq computes with. They behave as jq's do, and are converted from the tape only
//! where a program looks.

mod access;
mod arithmetic;
mod lazy;
mod number;
mod order;
mod source;
mod text;

use std::rc::Rc;

use indexmap::IndexMap;
use jaq_core::val::Range;

pub(crate) use self::{lazy::Lazy, number::Number, source::Source};

pub(crate) type Text = Rc<String>;
pub(crate) type Members = IndexMap<Text, Value, foldhash::fast::RandomState>;
/// An error that a program can catch.
pub(crate) type Fault = jaq_core::Error<Value>;
pub(crate) type Outcome<T = Value> = Result<T, Fault>;

#[derive(Clone, Default)]
pub(crate) enum Value {
    #[default]
    Null,
    Boolean(bool),
    Number(Number),
    String(Text),
    Array(Lazy<Vec<Value>>),
    Object(Lazy<Members>),
}

impl Value {
    pub(crate) fn object<'k>(members: impl IntoIterator<Item = (&'k str, Value)>) -> Self {
        let members = members.into_iter().map(|(key, value)| (Rc::new(key.to_owned()), value));
        members.collect::<Members>().into()
    }

    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Value::Null => "null",
            Value::Boolean(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        }
    }

    pub(crate) fn as_text(&self) -> Outcome<&str> {
        match self {
            Value::String(text) => Ok(text),
            other => Err(Fault::typ(other.clone(), "a string")),
        }
    }

    pub(crate) fn as_items(&self) -> Outcome<&[Value]> {
        match self {
            Value::Array(items) => Ok(items),
            other => Err(Fault::typ(other.clone(), "an array")),
        }
    }
}

impl jaq_std::ValT for Value {
    fn into_seq<S: FromIterator<Self>>(self) -> Result<S, Self> {
        match self {
            Value::Array(items) => Ok(items.into_inner().into_iter().collect()),
            other => Err(other),
        }
    }

    fn is_int(&self) -> bool {
        matches!(self, Value::Number(number) if number.is_integer())
    }

    fn as_isize(&self) -> Option<isize> {
        let whole = self.as_f64().filter(|float| float.fract() == 0.0)?;
        (whole as i64).try_into().ok()
    }

    fn as_f64(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(number.as_f64()),
            _ => None,
        }
    }

    fn is_utf8_str(&self) -> bool {
        matches!(self, Value::String(_))
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        match self {
            Value::String(text) => Some(text.as_bytes()),
            _ => None,
        }
    }

    fn as_sub_str(&self, part: &[u8]) -> Self {
        String::from_utf8_lossy(part).into_owned().into()
    }

    fn from_utf8_bytes(bytes: impl AsRef<[u8]>) -> Self {
        String::from_utf8_lossy(bytes.as_ref()).into_owned().into()
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value::Boolean(truth)
    }
}

impl From<isize> for Value {
    fn from(integer: isize) -> Self {
        Value::Number(Number::Integer(integer as i64))
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Value::Number(Number::Integer(count as i64))
    }
}

impl From<f64> for Value {
    fn from(float: f64) -> Self {
        Value::Number(float.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Value::String(text.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Members> for Value {
    fn from(members: Members) -> Self {
        Value::Object(members.into())
    }
}

/// A slice as a step of a path.
impl From<Range<Value>> for Value {
    fn from(Range { start, end }: Range<Value>) -> Self {
        Value::object([("start", start.unwrap_or_default()), ("end", end.unwrap_or_default())])
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Value::Array(Vec::from_iter(items).into())
    }
}
