//! A document's type, and the ways to write it.

use std::fmt;
use std::sync::Arc;

use crate::FieldId;
use crate::types::{Labels, TypeId, Types};
use crate::write::{self, Fold, Names, Survey};

/// The type of a document: true of every item in it.
#[derive(Clone)]
pub struct Schema {
    pub(crate) types: Types,
    pub(crate) labels: Labels,
    pub(crate) root: TypeId,
    /// By field: a type that all its objects satisfy.
    pub(crate) records: Arc<[Option<TypeId>]>,
}

impl Schema {
    /// The whole type, on one line.
    pub fn notation(&self) -> Notation {
        write::notation(Survey::of(self, Fold::NONE))
    }

    /// The whole type, if `cost` puts it within `most`. `cost` is as for [`folded`](Self::folded).
    pub fn notation_within(&self, most: usize, cost: &dyn Fn(&str) -> usize) -> Option<Notation> {
        write::whole(self, most, cost).ok()
    }

    /// The whole type if `cost` puts it within `most`, else the best fold that is, down to `…`.
    ///
    /// The deepest and dullest parts go first. `cost` is called a handful of times, and only on
    /// text that might fit: it is taken to count tokens, or something smaller such as bytes.
    pub fn folded(&self, most: usize, cost: &dyn Fn(&str) -> usize) -> Notation {
        write::folded(self, most, cost)
    }

    /// The type as minified JSON Schema, draft 2020-12.
    pub fn json_schema(&self) -> String {
        write::json_schema(self)
    }
}

/// Shows no text: keys and literals come from the document.
impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Schema").field("types", &self.types.ids().len()).finish_non_exhaustive()
    }
}

/// A [`Schema`] in the compact notation, such as `[{id:int,state:'ok'|'failed'};5000]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    pub(crate) text: String,
    pub(crate) is_folded: bool,
    pub(crate) names: Names,
    pub(crate) records: Arc<[Option<TypeId>]>,
}

impl Notation {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether some of the type is left out: as `…`, or literals as their scalar.
    pub fn is_folded(&self) -> bool {
        self.is_folded
    }

    /// A name that this text defines, and that every object of `field` satisfies.
    pub fn name_of(&self, field: FieldId) -> Option<&str> {
        self.names.get((*self.records.get(field.index())?)?)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
