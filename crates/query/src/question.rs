//! A path with what to do with its matches, and the answer.

use std::cell::LazyCell;

use jsonfit_core::{Lineage, Node};

use crate::cost::Meter;
use crate::count::count_by;
use crate::find::Search;
use crate::items::items_with;
use crate::project::Projection;
use crate::select::Run;
use crate::sort::sort;
use crate::{Error, Miss, Query};

/// What to ask of a document. The steps run in the order path, find, sort, then count or project.
///
/// A field is a [`Query`] that starts at an item. After its first step, a name also goes through
/// an array, so `labels.name` means `labels[*].name`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Question {
    path: Query,
    find: Option<String>,
    sort: Option<Query>,
    is_descending: bool,
    count_by: Option<Query>,
    fields: Vec<Query>,
    skip: usize,
}

/// What a [`Question`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Minified JSON: the value of a singular path, and otherwise an array.
    pub text: String,
    /// Whether it is meant to be read from its start: a slice, a sorted list, counts or a string.
    pub is_ordered: bool,
    /// The path, if it matched nothing, and each field that no item has.
    pub misses: Vec<Miss>,
    /// Whether the path is singular and has no value, so that `text` is `[]` in the place of one.
    pub is_absent: bool,
}

impl Question {
    /// Asks for the matches of `path`.
    pub fn new(path: Query) -> Self {
        Question { path, ..Question::default() }
    }

    /// Keeps the items that have `text` in a key or value, as `{"path","value"}`, with the
    /// matching `"lines"` of long strings. Case matters only if `text` has a capital letter.
    pub fn find(mut self, text: impl Into<String>) -> Self {
        self.find = Some(text.into());
        self
    }

    /// Orders the items by a field. A string that spells a number sorts as that number.
    pub fn sort(mut self, field: Query) -> Self {
        self.sort = Some(field);
        self
    }

    /// Sorts the largest first. Items without the field still come last.
    pub fn descending(mut self, is_descending: bool) -> Self {
        self.is_descending = is_descending;
        self
    }

    /// Gives `{"value","count"}` for each value of a field, commonest first.
    pub fn count_by(mut self, field: Query) -> Self {
        self.count_by = Some(field);
        self
    }

    /// Keeps only these fields, each from the first level of objects that has it.
    pub fn fields(mut self, fields: impl IntoIterator<Item = Query>) -> Self {
        self.fields = fields.into_iter().collect();
        self
    }

    /// Leaves out the first characters of an answer that is a string.
    pub fn skip_chars(mut self, count: usize) -> Self {
        self.skip = count;
        self
    }

    /// Whether the answer is always the root itself, so that a caller can spare the copy.
    pub fn asks_for_all(&self) -> bool {
        self.path.tree.segments.is_empty()
            && self.gives_one_value()
            && self.fields.is_empty()
            && self.skip == 0
    }

    fn gives_one_value(&self) -> bool {
        self.path.is_singular() && self.find.is_none() && self.item_field().is_none()
    }

    fn item_field(&self) -> Option<&Query> {
        self.sort.as_ref().or(self.count_by.as_ref())
    }

    /// Answers from the document of `root`, which is what `$` stands for.
    pub fn answer(&self, root: Node<'_>) -> Result<Answer, Error> {
        if self.count_by.is_some() && (self.sort.is_some() || !self.fields.is_empty()) {
            return Err(Error::CountsAreFinal);
        }
        let meter = Meter::new(root.document());
        let mut path = Run::new(&self.path, root, &meter);
        let matches = path.select(&self.path.tree.segments, root)?;
        if matches.is_empty() {
            // A meter of its own, or a query within the limit could pass it in being explained.
            let meter = Meter::new(root.document());
            let miss = Miss::trace(&mut Run::new(&self.path, root, &meter), vec![root])?;
            let (misses, is_absent) = (Vec::from_iter(miss), self.path.is_singular());
            return Ok(Answer { text: "[]".to_owned(), is_ordered: false, misses, is_absent });
        }
        let mut misses = Vec::new();
        let mut text = self.refine(matches, root, &meter, &mut misses)?;
        if self.skip > 0 {
            skip_chars(&mut text, self.skip)?;
        }
        let is_ordered =
            self.path.has_slice() || self.item_field().is_some() || text.starts_with('"');
        Ok(Answer { text, is_ordered, misses, is_absent: false })
    }

    fn refine<'d>(
        &self,
        matches: Vec<Node<'d>>,
        root: Node<'d>,
        meter: &Meter,
        misses: &mut Vec<Miss>,
    ) -> Result<String, Error> {
        let mut search = self.find.as_ref().map(|text| Search::new(text, meter)).transpose()?;
        let mut field = self.item_field().map(|field| Run::new(field, root, meter));
        let mut items = match (&mut search, &mut field, self.path.is_singular()) {
            (Some(search), _, true) => search.within(matches[0])?,
            (Some(search), _, false) => search.among(&matches)?,
            (None, Some(field), true) => items_with(field, matches[0])?,
            _ => matches,
        };
        if let Some(field) = &mut field {
            if !field.occurs_in(&items)? {
                misses.extend(Miss::trace(field, items.clone())?);
            }
            if self.count_by.is_some() {
                return count_by(&items, field);
            }
            items = sort(&items, field, self.is_descending)?;
        }
        self.write(&items, search.as_ref(), (root, meter), misses)
    }

    fn write<'d>(
        &self,
        items: &[Node<'d>],
        search: Option<&Search<'_, 'd>>,
        (root, meter): (Node<'d>, &Meter),
        misses: &mut Vec<Miss>,
    ) -> Result<String, Error> {
        let lineage = LazyCell::new(|| Lineage::of(root.document()));
        let mut projection = (!self.fields.is_empty())
            .then(|| Projection::new(&self.fields, items, (root, &lineage, meter), misses))
            .transpose()?;
        let mut write_value = |item: Node<'d>, out: &mut String| match &mut projection {
            Some(projection) => projection.write(item, out),
            None => {
                item.push_minified(out);
                meter.spend_on_text(item.span().range().len())
            }
        };
        let (opening, closing) = if self.gives_one_value() { ("", "") } else { ("[", "]") };
        let mut out = opening.to_owned();
        for (place, &item) in items.iter().enumerate() {
            out.push_str(if place > 0 { "," } else { "" });
            match search {
                Some(search) => search.write(item, &lineage, &mut out, |to| write_value(item, to)),
                None => write_value(item, &mut out),
            }?;
            meter.check_answer(out.len())?;
        }
        Ok(out + closing)
    }
}

/// Works on the minified spelling, where each escape is one character, so lone surrogates stay.
fn skip_chars(string: &mut String, count: usize) -> Result<(), Error> {
    let inner = string.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let mut rest = inner.ok_or(Error::NotAString)?;
    for _ in 0..count {
        let length = match rest.as_bytes() {
            [] => break,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => rest.ceil_char_boundary(1),
        };
        rest = &rest[length..];
    }
    string.drain(1..string.len() - 1 - rest.len());
    Ok(())
}
