//! A recipe as data, and as the TOML that people write.

mod path;
mod read;
mod term;
mod write;

pub(crate) use self::path::{Filter, Path, spell};
pub(crate) use self::term::{Term, Unit};

use crate::Error;

/// What is worth showing of one kind of document. It displays as TOML.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) source: String,
    /// What holds of the document.
    pub(crate) conditions: Vec<Filter>,
    pub(crate) summary: Vec<Entry>,
    pub(crate) tables: Vec<Table>,
}

impl Recipe {
    /// Reads the text of the file `file`, whose stem becomes the recipe's name.
    pub fn parse(file: impl AsRef<std::path::Path>, text: &str) -> Result<Recipe, Error> {
        read::recipe(file.as_ref(), text)
    }

    /// What `--recipe` and a view's title call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which documents it is for, in one line.
    pub fn about(&self) -> &str {
        &self.about
    }
}

/// One `[[list]]`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    /// Where the items are: the first of these paths that has any.
    pub(crate) items: Vec<Vec<crate::screen::Segment>>,
    /// What holds of its items.
    pub(crate) conditions: Vec<Filter>,
    pub(crate) names: Vec<Entry>,
    pub(crate) fields: Vec<Entry>,
    pub(crate) first: Vec<Urgent>,
    pub(crate) drops_rest: bool,
    pub(crate) order: Option<Order>,
    pub(crate) counts: Vec<Entry>,
    pub(crate) says_once: bool,
    pub(crate) worth: f32,
}

/// A column, or a line of the summary.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) alias: Option<String>,
    pub(crate) term: Term,
    pub(crate) worth: f32,
}

/// One of a list's `first` filters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Urgent {
    pub(crate) label: String,
    pub(crate) filter: Filter,
    /// The column whose values are tested, in the place of the item.
    pub(crate) subject: Option<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    First,
    Last,
    By {
        /// As in `slowest`. Without one, the values suggest it.
        label: Option<String>,
        term: Term,
        is_descending: bool,
        /// Whether `1.10` comes after `1.9`.
        is_version: bool,
    },
}
