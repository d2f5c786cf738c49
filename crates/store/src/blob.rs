//! Content on its way into a store.

use std::{borrow::Cow, fmt};

use sha2::{Digest, Sha256};

use crate::{Ref, chunk};

/// The most memory that compressing ahead may hold, give or take a chunk.
const AHEAD_BYTES: usize = 4 << 20;

/// Borrowed bytes and their SHA-256.
///
/// Making one touches no store. A caller can do it on another thread, learn the ref, and
/// decide later whether to [`put`](crate::Store::put) it.
#[derive(Clone)]
pub struct Blob<'a> {
    bytes: &'a [u8],
    sha256: [u8; 32],
    /// The frames of the first chunks, or of none.
    ahead: Vec<Vec<u8>>,
}

impl<'a> Blob<'a> {
    /// Hashes `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, sha256: Sha256::digest(bytes).into(), ahead: Vec::new() }
    }

    /// Does now the compression that `put` would do, for up to 4 MiB of output.
    #[must_use]
    pub fn compressed(mut self) -> Self {
        let mut held = 0;
        let frames = chunk::split(self.bytes).map(chunk::compress);
        self.ahead = frames
            .take_while(|frame| {
                held += frame.len();
                held <= AHEAD_BYTES
            })
            .collect();
        self
    }

    /// The ref that fetches these bytes once they are stored.
    pub fn reference(&self) -> Ref {
        Ref::from_sha256(&self.sha256)
    }

    /// The whole hash.
    pub fn sha256(&self) -> &[u8; 32] {
        &self.sha256
    }

    /// The content.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The frame of each chunk, compressed on demand unless that was done ahead.
    pub(crate) fn frames(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        let rest = chunk::split(self.bytes).skip(self.ahead.len()).map(chunk::compress);
        self.ahead.iter().map(Cow::from).chain(rest.map(Cow::from))
    }

    /// Whether `frame` holds `content`, which is this blob's chunk number `part`.
    pub(crate) fn matches(&self, part: usize, content: &[u8], frame: &[u8]) -> bool {
        let mut stored = Vec::new();
        self.ahead.get(part).is_some_and(|ahead| ahead == frame)
            || (chunk::decompress(frame, &mut stored) && stored == content)
    }
}

impl fmt::Debug for Blob<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({}, {} bytes)", self.reference(), self.bytes.len())
    }
}
