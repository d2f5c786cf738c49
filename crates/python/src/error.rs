//! The library's errors as Python's. Each class stands for one of the command's exit codes.

use std::fmt::Display;
use std::io;
use std::path::Path;

use jsonfit::Error;
use jsonfit::core::Remedy;
use jsonfit::redact::Redactor;
use pyo3::exceptions::PyOSError;
use pyo3::{PyErr, import_exception};

import_exception!(jsonfit, InputError);
import_exception!(jsonfit, NotFoundError);
import_exception!(jsonfit, OptionError);
import_exception!(jsonfit, StoreError);

pub(crate) fn raised(error: Error) -> PyErr {
    match &error {
        Error::Path { looks_like_jq: true, .. } => {
            wrong_option(format_args!("{error}; it looks like jq, so give it as jq= instead"))
        }
        _ if error.is_usage() => wrong_option(error),
        Error::Store(cause) if cause.is_not_found() => NotFoundError::new_err(told(error)),
        Error::Store(_) => StoreError::new_err(told(error)),
        Error::Read(cause) => {
            let view = if error.is_other_format() { " (view reads any input)" } else { "" };
            let message = told(format_args!("{cause}{}{view}", keyword(cause.remedy())));
            let place = cause.position();
            InputError::new_err((message, place.map(|at| at.line), place.map(|at| at.column)))
        }
        _ => InputError::new_err(told(error)),
    }
}

pub(crate) fn wrong_option(message: impl Display) -> PyErr {
    OptionError::new_err(told(message))
}

/// As `open` raises it: the number picks the subclass, such as `FileNotFoundError`.
pub(crate) fn unreadable(path: &Path, cause: io::Error) -> PyErr {
    match cause.raw_os_error() {
        Some(number) if cfg!(unix) => {
            PyOSError::new_err((number, cause.kind().to_string(), path.as_os_str().to_owned()))
        }
        _ => cause.into(),
    }
}

/// A message may repeat an argument, such as a store's URL in the wrong place, so it is redacted.
pub(crate) fn told(message: impl Display) -> String {
    Redactor::default().redact_text(&message.to_string()).into_owned()
}

/// The keyword that would accept the input.
fn keyword(remedy: Option<Remedy>) -> String {
    match remedy {
        Some(Remedy::Dialect(dialect)) => format!(" (dialect=\"{dialect}\")"),
        Some(Remedy::AllowDuplicates) => " (allow_duplicates=True)".to_owned(),
        _ => String::new(),
    }
}
