//! What a call reads. Text and bytes are borrowed from their Python objects, which cannot change.

use std::borrow::Cow;
use std::path::PathBuf;

use jsonfit::{Error, Fitter, Input, Options};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::error::{raised, unreadable};
use crate::options::Keywords;

/// The bytes of a `str`, of a `bytes`, or of the file at a path.
pub(crate) fn bytes<'a>(
    data: &'a Bound<'_, PyAny>,
    keywords: &Keywords,
) -> PyResult<Cow<'a, [u8]>> {
    if let Ok(text) = data.cast::<PyString>() {
        return utf8(text);
    }
    if let Ok(bytes) = data.cast::<PyBytes>() {
        return Ok(bytes.as_bytes().into());
    }
    let (path, limits): (PathBuf, Options) = (data.extract()?, keywords.only(&["bounds"])?);
    // Reading a pipe may wait for good, so it takes no kept fitter and holds up no fork.
    match data.py().detach(|| Fitter::new(limits.no_redact(true))?.load_file(&path)) {
        Ok(bytes) => Ok(bytes.into()),
        Err(Error::Io(cause)) => Err(unreadable(&path, cause)),
        Err(error) => Err(raised(error)),
    }
}

/// As [`bytes`], but a `str` of 16 hex digits is a ref.
pub(crate) fn ref_or_bytes<'a>(
    data: &'a Bound<'_, PyAny>,
    keywords: &Keywords,
) -> PyResult<Input<'a>> {
    let text = data.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    match text.and_then(|text| text.parse().ok()) {
        Some(reference) => Ok(Input::Ref(reference)),
        None => bytes(data, keywords).map(Input::Bytes),
    }
}

/// UTF-8 has no lone surrogates. Python's escape for one is also JSON's.
pub(crate) fn utf8<'a>(text: &'a Bound<'_, PyString>) -> PyResult<Cow<'a, [u8]>> {
    if let Ok(text) = text.to_str() {
        return Ok(text.as_bytes().into());
    }
    let escaped = text.call_method1("encode", ("utf-8", "backslashreplace"))?;
    Ok(escaped.cast::<PyBytes>()?.as_bytes().to_vec().into())
}
