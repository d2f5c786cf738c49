//! A path with what to do with its matches, and the answer.

use jsonfit_core::{Kind, Node, NodeId};

use crate::cost::Meter;
use crate::count::count_by;
use crate::find::Search;
use crate::items::{items_with, list_in};
use crate::select::{Run, inside};
use crate::slice::Sliced;
use crate::sort::sort;
use crate::write::{Layout, write_items, write_keys};
use crate::{Error, Miss, Query};

/// What to ask of a document. The steps run in the order path, find, sort or count, limit,
/// then fields, keys or paths.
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
    limit: Option<usize>,
    lists_keys: bool,
    shows_paths: bool,
}

/// What a [`Question`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Minified JSON: the value of a singular path, and otherwise an array.
    pub text: String,
    /// Whether it is meant to be read from its start: a slice, a sorted or limited list, keys,
    /// counts or a string.
    pub is_ordered: bool,
    /// The path, if it matched nothing, and each field that no item has.
    pub misses: Vec<Miss>,
    /// Whether the path is singular and has no value, so that `text` is `[]` in the place of one.
    pub is_absent: bool,
    /// A sentence for each other part of the question that had no effect, and why.
    pub notes: Vec<String>,
    /// If `text` is an array of the document's own values, or of their fields: those values.
    #[doc(hidden)]
    pub items: Vec<NodeId>,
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

    /// Keeps the first `most` items, keys or counts. Of one value, the items are an array's, those
    /// of the array that makes up most of an object, or else the object's members.
    pub fn limit(mut self, most: usize) -> Self {
        self.limit = Some(most);
        self
    }

    /// Gives the keys of an object or, for an array or several matches, the distinct keys of
    /// the objects among them.
    pub fn keys(mut self, lists_keys: bool) -> Self {
        self.lists_keys = lists_keys;
        self
    }

    /// Gives each item as `{"path","value"}`.
    pub fn paths(mut self, shows_paths: bool) -> Self {
        self.shows_paths = shows_paths;
        self
    }

    /// Whether the answer is always the root itself, so that a caller can spare the copy.
    pub fn asks_for_all(&self) -> bool {
        self.path.tree.segments.is_empty() && self.fields.is_empty() && self.keeps_matches()
    }

    /// Which run of a list's items is asked for, if that is all but for their fields.
    #[doc(hidden)]
    pub fn slice(&self, root: Node<'_>) -> Result<Option<Sliced>, Error> {
        let parts = if self.keeps_matches() { self.path.without_slice(root)? } else { None };
        Ok(parts.map(|(list, range, path)| Sliced {
            of_all: Question { path, ..self.clone() },
            list,
            range,
        }))
    }

    /// Whether the answer has each match of the path, in order, and nothing else.
    fn keeps_matches(&self) -> bool {
        self.find.is_none()
            && self.item_field().is_none()
            && self.limit.is_none()
            && !(self.lists_keys || self.shows_paths)
            && self.skip == 0
    }

    fn item_field(&self) -> Option<&Query> {
        self.sort.as_ref().or(self.count_by.as_ref())
    }

    fn check(&self) -> Result<(), Error> {
        let (counts, projects) = (self.count_by.is_some(), !self.fields.is_empty());
        match (self.lists_keys, self.shows_paths) {
            _ if counts && (self.sort.is_some() || projects) => Err(Error::CountsAreFinal),
            (true, true) => Err(Error::Conflict("keys", "paths")),
            (true, _) if projects => Err(Error::Conflict("keys", "fields")),
            (true, _) if counts => Err(Error::Conflict("keys", "counts")),
            (_, true) if counts => Err(Error::Conflict("paths", "counts")),
            _ => Ok(()),
        }
    }

    /// Answers from the document of `root`, which is what `$` stands for.
    pub fn answer(&self, root: Node<'_>) -> Result<Answer, Error> {
        self.check()?;
        let meter = Meter::new(root.document());
        let mut path = Run::new(&self.path, root, &meter);
        let matches = path.select(&self.path.tree.segments, root)?;
        let mut answer = Answer {
            text: "[]".to_owned(),
            is_ordered: false,
            misses: Vec::new(),
            is_absent: false,
            notes: Vec::from_iter(path.invalid_pattern),
            items: Vec::new(),
        };
        if matches.is_empty() {
            // A meter of its own, or a query within the limit could pass it in being explained.
            let meter = Meter::new(root.document());
            answer.misses.extend(Miss::trace(&mut Run::new(&self.path, root, &meter), vec![root])?);
            return Ok(Answer { is_absent: self.path.is_singular(), ..answer });
        }
        let mut text = self.refine(matches, root, &meter, &mut answer)?;
        if self.skip > 0 {
            skip_chars(&mut text, self.skip)?;
        }
        let is_ordered = self.path.has_slice()
            || self.item_field().is_some()
            || self.lists_keys
            || self.limit.is_some() && text.starts_with('[')
            || text.starts_with('"');
        Ok(Answer { text, is_ordered, ..answer })
    }

    /// Gives the answer's text, and fills in its misses, notes and items.
    fn refine<'d>(
        &self,
        matches: Vec<Node<'d>>,
        root: Node<'d>,
        meter: &Meter,
        Answer { misses, notes, items: listed, .. }: &mut Answer,
    ) -> Result<String, Error> {
        let mut search = self.find.as_ref().map(|text| Search::new(text, meter)).transpose()?;
        let mut field = self.item_field().map(|field| Run::new(field, root, meter));
        let (mut items, layout) = self.items(matches, search.as_mut(), field.as_mut())?;
        let most = self.limit.unwrap_or(usize::MAX);
        if let Some(mut field) = field {
            if !field.occurs_in(&items)? {
                misses.extend(Miss::trace(&mut field, items.clone())?);
            }
            let counts = self.count_by.as_ref().map(|_| count_by(&items, &mut field, most));
            if counts.is_none() {
                items = sort(&items, &mut field, self.is_descending, notes)?;
            }
            notes.extend(field.invalid_pattern);
            if let Some(counts) = counts {
                return counts;
            }
        }
        if self.lists_keys {
            return self.keys_of(&items, meter, notes);
        }
        items.truncate(most);
        let layout = match &search {
            Some(search) => Layout::Found(search),
            None if self.shows_paths => Layout::Paths,
            None => layout,
        };
        let text = write_items(&items, layout, &self.fields, (root, meter), misses)?;
        match layout {
            Layout::Array => listed.extend(items.into_iter().map(Node::id)),
            Layout::Alone if text.starts_with('[') => {
                listed.extend(inside(items[0]).children().map(Node::id));
            }
            _ => {}
        }
        Ok(text)
    }

    /// What the question is about: the matches, or what is in the only one.
    fn items<'d>(
        &self,
        matches: Vec<Node<'d>>,
        search: Option<&mut Search<'_, 'd>>,
        field: Option<&mut Run<'_, 'd>>,
    ) -> Result<(Vec<Node<'d>>, Layout<'d, 'd>), Error> {
        let only = self.path.is_singular().then(|| matches[0]);
        let items = match (only, search, field) {
            (None, Some(search), _) => search.among(&matches)?,
            (None, None, _) => matches,
            (Some(value), Some(search), _) if self.lists_keys => search.children_of(value)?,
            (Some(value), Some(search), _) => search.within(value)?,
            (Some(value), None, Some(field)) => items_with(field, value)?,
            (Some(value), None, None) if self.lists_keys => inside(value).children().collect(),
            (Some(value), None, None) => {
                let list = self.limit.and_then(|_| list_in(value));
                return Ok(match list {
                    Some(list) if list.kind() == Kind::Array => {
                        (list.children().collect(), Layout::Array)
                    }
                    Some(map) => (map.children().collect(), Layout::Object),
                    None => (matches, Layout::Alone),
                });
            }
        };
        Ok((items, Layout::Array))
    }

    /// The items' own keys, if they are the members of one value, and else the keys in them.
    fn keys_of(
        &self,
        items: &[Node<'_>],
        meter: &Meter,
        notes: &mut Vec<String>,
    ) -> Result<String, Error> {
        let most = self.limit.unwrap_or(usize::MAX);
        if self.path.is_singular() && items.first().is_some_and(|item| item.key().is_some()) {
            return write_keys(items.iter().copied(), most, meter);
        }
        if self.find.is_none() && !items.iter().any(|&item| inside(item).kind() == Kind::Object) {
            notes.push(format!("there are no keys at {}: no object there has any", self.path));
        }
        write_keys(items.iter().flat_map(|&item| inside(item).children()), most, meter)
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
