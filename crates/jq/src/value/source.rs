//! The document that values come from, and which keys a program asked it for in vain.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use indexmap::IndexMap;
use jsonfit_core::{Bounds, Dialect, Document, Key, Kind, Measure, Node, NodeId, Reader};

use super::{Lazy, Number, Text, Value};

/// How many missing keys get a note.
const MAX_NOTES: usize = 3;

pub(crate) struct Source {
    document: Document<'static>,
    /// By id, so that all objects share one copy of each key.
    names: Vec<OnceCell<Text>>,
    lookups: IndexMap<String, Cell<Lookup>, foldhash::fast::RandomState>,
}

/// How a key that the program spells out has fared so far.
#[derive(Clone, Copy)]
enum Lookup {
    NotAsked,
    /// With the first object that lacked it.
    NeverFound(NodeId),
    Found,
}

impl Source {
    /// `watched` are the keys that [`missing_keys`](Self::missing_keys) reports on.
    pub(crate) fn read(text: String, watched: &[&str]) -> Result<Self, jsonfit_core::Error> {
        let bounds = Bounds::default()
            .at_most(Measure::Depth, 1024)
            .at_most(Measure::Bytes, usize::MAX)
            .at_most(Measure::Nodes, usize::MAX);
        let reader = Reader::new().dialect(Dialect::Lenient).allow_duplicates(true).bounds(bounds);
        let document = reader.read_owned(text.into_bytes())?;
        let lookups = watched.iter().map(|&key| (key.to_owned(), Cell::new(Lookup::NotAsked)));
        let names = vec![OnceCell::new(); document.key_ids()];
        Ok(Source { document, names, lookups: lookups.collect() })
    }

    pub(crate) fn document(&self) -> &Document<'_> {
        &self.document
    }

    pub(super) fn name(&self, key: Key<'_>) -> Text {
        self.names[key.id().index()].get_or_init(|| Rc::new(key.name().into_owned())).clone()
    }

    pub(super) fn note_lookup(&self, name: &str, object: NodeId, is_found: bool) {
        let Some(lookup) = self.lookups.get(name) else { return };
        match lookup.get() {
            _ if is_found => lookup.set(Lookup::Found),
            Lookup::NotAsked => lookup.set(Lookup::NeverFound(object)),
            _ => {}
        }
    }

    /// A sentence for each watched key that objects were asked for and none had.
    pub(crate) fn missing_keys(self: &Rc<Self>) -> Vec<String> {
        let sentences = self.lookups.iter().filter_map(|(name, lookup)| {
            let Lookup::NeverFound(object) = lookup.get() else { return None };
            let object = Value::of(self.document.node(object), self);
            Some(format!("the key {name:?} was never found: the first place tried is {object}"))
        });
        sentences.take(MAX_NOTES).collect()
    }
}

impl Value {
    pub(crate) fn root_of(source: &Rc<Source>) -> Self {
        Value::of(source.document.root(), source)
    }

    pub(super) fn of(node: Node<'_>, source: &Rc<Source>) -> Self {
        match node.kind() {
            Kind::Null => Value::Null,
            Kind::Boolean => Value::Boolean(node.as_bool() == Some(true)),
            Kind::Number => Value::Number(Number::spelled(node.spelling())),
            Kind::String => node.as_str().unwrap_or_default().into_owned().into(),
            Kind::Array => Value::Array(Lazy::at(node.id(), source)),
            Kind::Object => Value::Object(Lazy::at(node.id(), source)),
        }
    }
}
