//! What can go wrong. A budget that cannot be met is no error: see [`Report::needs`](crate::Report).

use jsonfit_core::Path;

/// The deepest document that is pruned. Rendering recurses, and this fits a 2 MiB stack.
pub(crate) const MAX_DEPTH: usize = 1024;

/// Why a document could not be pruned, or an output not be read back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The document nests more than 1,024 deep.
    #[error("the document nests more than {MAX_DEPTH} deep, which is too deep to fit")]
    TooDeep,
    /// The ratio is zero, negative or not a number.
    #[error("the ratio must be a number above 0")]
    Ratio,
    /// The name of no [`SchemaMode`](crate::SchemaMode).
    #[error("unknown schema mode; use auto, whole or none")]
    SchemaMode,
    /// The output left something out, and it has no ref by which to get it back.
    #[error("this output cannot be restored: nothing was stored, and part of it was cut at {0}")]
    Incomplete(Path),
    /// A marker or table of the output is not as the format says.
    #[error("this output cannot be restored: it is malformed at {0}")]
    Malformed(Path),
    /// The output's shared values would unfold past the default limit on a document's size.
    #[error("this output cannot be restored: it unfolds to more than 512 MiB")]
    TooLarge,
    /// The output has a key `v`, so a later release wrote it.
    #[error("this output is in a later version of the format")]
    Version,
    /// The text is no [`Offset`](crate::Offset).
    #[error("an offset is a whole number, or several joined by dots, as a hint gives it")]
    Offset,
}
