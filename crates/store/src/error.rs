//! What can go wrong.

use crate::Ref;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a store did not do what was asked.
///
/// Each message is whole, cause included. None holds content or a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a ref.
    #[error("a ref is 16 hex digits")]
    BadRef,
    /// This namespace has no record of the ref.
    #[error("ref {0} is unknown in this store and namespace")]
    Unknown(Ref),
    /// The content outlived its time, or was evicted to make room.
    #[error("ref {0} has expired; fit the source again")]
    Expired(Ref),
    /// Other content already has this ref.
    #[error("ref {0} already names other content")]
    Collision(Ref),
    /// The stored content does not match its hash.
    #[error("the content of ref {0} is damaged; fitting the source again repairs it")]
    Damaged(Ref),
    /// The write would pass the size cap, and nothing more may be evicted.
    #[error(
        "the store would pass its cap of {cap} bytes, and nothing used in the last hour is \
         evicted; raise the cap or remove entries"
    )]
    OverCap {
        /// The cap, in stored bytes.
        cap: u64,
    },
    /// The location is neither a path nor a URL that this build can use.
    #[error("the store's location cannot be used: {reason}")]
    BadLocation {
        /// What is wrong. The location is not quoted, since it may hold a password.
        reason: &'static str,
    },
    /// A later release wrote the store. It was left untouched.
    #[error("the store at {location} has format {version}, which needs a newer jsonfit")]
    Newer {
        /// The store's path or address.
        location: String,
        /// The store's format version.
        version: i64,
    },
    /// The location holds something else. It was left untouched.
    #[error("{location} is not a jsonfit store")]
    Foreign {
        /// The path or address.
        location: String,
    },
    /// The database itself is damaged. It was left untouched.
    #[error("the store at {location} is corrupt; move it aside to start a new one")]
    Corrupt {
        /// The store's path or address.
        location: String,
    },
    /// The store is read-only, forbidden or out of reach.
    #[error("cannot use the store at {location}: {cause}")]
    Inaccessible {
        /// The store's path or address.
        location: String,
        /// What the system or the database said.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The database failed in another way, such as a full disk or a lock that was never released.
    #[error("the store at {location} failed: {cause}")]
    Failed {
        /// The store's path or address.
        location: String,
        /// What the system or the database said.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl Error {
    /// Whether the ref is at fault (malformed, unknown or expired) and the store is not.
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::BadRef | Self::Unknown(_) | Self::Expired(_))
    }
}
