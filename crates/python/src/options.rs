//! Keyword arguments, which arrive as the text of a JSON object.

use pyo3::prelude::*;
use serde::de::{DeserializeOwned, value::MapDeserializer};
use serde_json::{Map, Value};

use crate::error::wrong_option;

pub(crate) struct Keywords(Map<String, Value>);

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(text: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let keywords = serde_json::from_str(text.extract()?);
        keywords.map(Keywords).map_err(|_| wrong_option("an option is not valid Unicode or finite"))
    }
}

impl Keywords {
    /// As a struct whose fields are all optional.
    pub(crate) fn all<T: DeserializeOwned>(&self) -> PyResult<T> {
        self.read(|_| true)
    }

    pub(crate) fn only<T: DeserializeOwned>(&self, names: &[&str]) -> PyResult<T> {
        self.read(|name| names.contains(&name))
    }

    fn read<T: DeserializeOwned>(&self, is_wanted: impl Fn(&str) -> bool) -> PyResult<T> {
        // serde's message does not say which member is wrong, but it is the last one read.
        let mut last = "";
        let members = self.0.iter().map(|(name, value)| (name.as_str(), value));
        let wanted = members.filter(|(name, _)| is_wanted(name)).inspect(|(name, _)| last = name);
        let read = T::deserialize(MapDeserializer::<_, serde_json::Error>::new(wanted));
        read.map_err(|cause| wrong_option(format_args!("cannot read `{last}`: {cause}")))
    }
}
