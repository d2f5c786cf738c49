//! From a checked node to the caller's own type.

use serde::de::DeserializeOwned;
use simd_json::ErrorType;

use crate::{Document, Error, ErrorKind, Node};

impl Document<'_> {
    /// The root as a `T`. See [`Node::deserialize`].
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Error> {
        self.root().deserialize()
    }
}

impl Node<'_> {
    /// The value as a `T`, through simd-json. That refuses the [hazards](Document::hazards)
    /// which no Rust type can hold.
    pub fn deserialize<T: DeserializeOwned>(self) -> Result<T, Error> {
        simd_json::serde::from_slice(&mut self.minified().into_bytes()).map_err(|error| {
            let outermost = std::iter::successors(Some(self), |inner| inner.holder()).last();
            let start = outermost.unwrap_or(self).span().start;
            let kind = ErrorKind::Deserialize(without_values(error.error()));
            Error::at(kind, self.document().source().as_bytes(), start)
        })
    }
}

/// Serde's messages quote what they found. Only the part about the caller's type is kept.
fn without_values(error: &ErrorType) -> String {
    match error {
        ErrorType::Serde(message) if message.starts_with("missing field") => message.clone(),
        ErrorType::Serde(message) => match message.rsplit_once(", expected ") {
            Some((_, wanted)) => format!("expected {wanted}"),
            None => "the type refuses it".to_owned(),
        },
        other => format!("{other:?}"),
    }
}
