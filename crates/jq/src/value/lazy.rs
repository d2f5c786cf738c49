//! An array or object that is converted from the tape, one level deep, when it is first needed.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use jsonfit_core::{Node, NodeId};

use super::{Members, Source, Text, Value};

/// An object with more members than this is converted to look a key up. A smaller one is searched
/// on the tape, so that reading one field of each row converts no row.
const MAX_SEARCHED: usize = 64;

/// It is shared by its clones, and copied when one of them changes.
#[derive(Clone)]
pub(crate) struct Lazy<T>(Rc<Shared<T>>);

#[derive(Clone)]
struct Shared<T> {
    /// Where it is on the tape, unless it was built or changed.
    origin: Option<(NodeId, Rc<Source>)>,
    content: OnceCell<T>,
}

pub(crate) trait Content: Clone + Default {
    fn convert(node: Node<'_>, source: &Rc<Source>) -> Self;
}

impl Content for Vec<Value> {
    fn convert(array: Node<'_>, source: &Rc<Source>) -> Self {
        array.children().map(|item| Value::of(item, source)).collect()
    }
}

impl Content for Members {
    fn convert(object: Node<'_>, source: &Rc<Source>) -> Self {
        let member = |node: Node<'_>| Some((source.name(node.key()?), Value::of(node, source)));
        object.children().filter_map(member).collect()
    }
}

impl<T: Content> Lazy<T> {
    pub(super) fn at(node: NodeId, source: &Rc<Source>) -> Self {
        Lazy(Rc::new(Shared { origin: Some((node, Rc::clone(source))), content: OnceCell::new() }))
    }

    /// Its node, if it is still as the document has it.
    pub(super) fn node(&self) -> Option<Node<'_>> {
        self.0.origin.as_ref().map(|(node, source)| source.document().node(*node))
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn to_mut(&mut self) -> &mut T {
        let shared = Rc::make_mut(&mut self.0);
        shared.content();
        shared.origin = None;
        shared.content.get_mut().expect("it has just been converted")
    }

    pub(crate) fn into_inner(mut self) -> T {
        std::mem::take(self.to_mut())
    }
}

impl<T: Content> Shared<T> {
    fn content(&self) -> &T {
        self.content.get_or_init(|| match &self.origin {
            Some((node, source)) => T::convert(source.document().node(*node), source),
            None => T::default(),
        })
    }
}

impl Lazy<Members> {
    pub(super) fn member(&self, name: &Text) -> Option<Value> {
        let Some((id, source)) = &self.0.origin else { return self.get(name).cloned() };
        let value = self.search(name, *id, source).unwrap_or_else(|| self.get(name).cloned());
        source.note_lookup(name, *id, value.is_some());
        value
    }

    /// `None` if the tape is not the quicker place to look.
    fn search(&self, name: &str, id: NodeId, source: &Rc<Source>) -> Option<Option<Value>> {
        let object = source.document().node(id);
        if self.0.content.get().is_some() || object.children().nth(MAX_SEARCHED).is_some() {
            return None;
        }
        match object.get(name) {
            // Converting the object keeps this child, and so whatever is converted inside it.
            Some(child) if child.size() > MAX_SEARCHED => None,
            child => Some(child.map(|child| Value::of(child, source))),
        }
    }
}

impl<T: Content> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.content()
    }
}

impl<T> From<T> for Lazy<T> {
    fn from(content: T) -> Self {
        Lazy(Rc::new(Shared { origin: None, content: content.into() }))
    }
}

#[cfg(test)]
mod tests {
    use jaq_core::ValT;

    use super::*;

    #[test]
    fn a_path_converts_nothing_beside_it() {
        let rows = vec![r#"{"n":1}"#; 100].join(",");
        let text = format!(r#"{{"wanted":[{rows}],"other":[{rows}]}}"#);
        let root = Value::root_of(&Rc::new(Source::read(text, &[]).unwrap()));
        let step = |value: &Value, key: Value| value.clone().index(&key).ok().unwrap();
        let is_converted = |value: &Value| match value {
            Value::Array(items) => items.0.content.get().is_some(),
            Value::Object(members) => members.0.content.get().is_some(),
            _ => unreachable!(),
        };
        let row = step(&step(&root, "wanted".into()), 7_usize.into());
        assert_eq!(step(&row, "n".into()).json(), "1");
        assert!(is_converted(&step(&root, "wanted".into())));
        assert!(!is_converted(&row) && !is_converted(&step(&root, "other".into())));
    }
}
