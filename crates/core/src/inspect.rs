//! A document's measures, in one call.

use sha2::{Digest, Sha256};

use crate::{Error, Kind, Reader};

/// What [`inspect`] finds. It serializes with its fields in this order.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The kind of the top-level value.
    pub kind: Kind,
    /// Bytes as given.
    pub bytes: usize,
    /// Values and containers, not keys.
    pub nodes: usize,
    /// Containers along the deepest path.
    pub depth: usize,
    /// The most items or keys in one container.
    pub width: usize,
    /// The SHA-256 of the bytes as given, in lower-case hex.
    pub sha256: String,
}

/// Checks and measures strict JSON within the default limits. [`Reader::inspect`] has the choices.
pub fn inspect(bytes: &[u8]) -> Result<Inspection, Error> {
    Reader::new().inspect(bytes)
}

impl Reader {
    /// Checks and measures `bytes`.
    pub fn inspect(&self, bytes: &[u8]) -> Result<Inspection, Error> {
        let document = self.scan(self.decode(bytes)?, false)?;
        Ok(Inspection {
            kind: document.root().kind(),
            bytes: bytes.len(),
            nodes: document.root().size(),
            depth: document.depth,
            width: document.width,
            sha256: hex(&Sha256::digest(bytes)),
        })
    }
}

fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
