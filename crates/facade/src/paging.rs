//! Which part of an answer is shown.

use jsonfit_prune::Offset;

/// What is known of an answer beyond its text. The default is for a document that is no answer.
#[derive(Clone, Default)]
pub(crate) struct Page {
    pub(crate) offset: Option<Offset>,
    pub(crate) has_whole_rows: bool,
}

impl Page {
    pub(crate) fn apply(&self, mut pruning: jsonfit_prune::Options) -> jsonfit_prune::Options {
        if let Some(offset) = &self.offset {
            pruning = pruning.offset(offset.clone());
        }
        if self.has_whole_rows { pruning.whole_rows(true) } else { pruning }
    }
}
