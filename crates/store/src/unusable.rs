//! The backend of a location that was refused, so that a caller fails closed in the usual place.

use crate::{
    Error,
    backend::{Access, Backend, Work},
    error::Result,
};

/// Holds the reason. It is fixed text, so it cannot quote a password.
#[derive(Debug)]
pub(crate) struct Unusable(pub(crate) &'static str);

impl Backend for Unusable {
    fn location(&self) -> String {
        "an unusable location".into()
    }

    fn transact<T: Send>(&self, _: Access, _: impl Work<T>) -> Result<T> {
        Err(Error::BadLocation { reason: self.0 })
    }
}
