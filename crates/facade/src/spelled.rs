//! Option values that serialize as they are typed on the command line.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A value that is written and read as text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spelled<T>(pub(crate) T);

impl<T: Display> Serialize for Spelled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Spelled<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a string or a whole number")]
        enum Given {
            Text(String),
            Number(u64),
        }
        let text = match Given::deserialize(deserializer)? {
            Given::Text(text) => text,
            Given::Number(number) => number.to_string(),
        };
        text.parse().map(Spelled).map_err(de::Error::custom)
    }
}

/// Bytes, read with a unit such as `2GiB` and written exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size(pub(crate) u64);

impl FromStr for Size {
    type Err = <bytesize::ByteSize as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|size: bytesize::ByteSize| Size(size.0))
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The values of a flag that may be repeated: one string, or a list of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
pub(crate) enum Texts {
    One(String),
    Many(Vec<String>),
}

impl Texts {
    pub(crate) fn new(texts: impl IntoIterator<Item: Into<String>>) -> Self {
        Texts::Many(texts.into_iter().map(Into::into).collect())
    }

    pub(crate) fn all(texts: &Option<Texts>) -> &[String] {
        match texts {
            None => &[],
            Some(Texts::One(one)) => std::slice::from_ref(one),
            Some(Texts::Many(many)) => many,
        }
    }
}
