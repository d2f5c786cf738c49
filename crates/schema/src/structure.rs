//! How a document is laid out: its frame, its collections of items, and what each field is for.
//!
//! In `{"page":{"next":2},"jobs":[{"id":1},…]}`, the *frame* is what occurs once: the root, `page`
//! and `next`. `jobs[*]` is a *collection*, and each job an *item*.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::{Field, FieldId, Step};
use jsonfit_core::{KeyId, Kind, Node};

use crate::meaning::{Meaning, Role, Words};
use crate::outline::{Outline, is_blank};

/// Where a field stands.
#[derive(Clone, Copy)]
pub struct Standing {
    /// The field of the items that this one's nodes belong to. In the frame, a container is its own.
    pub item: FieldId,
    /// The frame is all that occurs once: the root, and what it holds outside collections.
    pub is_frame: bool,
    /// Whether its nodes are the items of lists or maps that can be sampled.
    pub is_collection: bool,
    /// Collections on the way here, itself included.
    pub level: u16,
    /// How many of those are beside the point, being a small part of the item that has them.
    pub asides: u16,
    pub depth: u16,
    /// Nodes in this field and all below it.
    pub mass: usize,
    /// The most items that any collection on the way here has.
    pub population: usize,
    /// The last two keys on the way here, the nearer first.
    keys: [Option<KeyId>; 2],
}

pub struct Structure<'d> {
    pub outline: &'d Outline<'d>,
    standings: Vec<Standing>,
    roles: Vec<OnceCell<Role>>,
    meanings: RefCell<foldhash::HashMap<[Option<KeyId>; 2], Rc<Meaning>>>,
}

impl<'d> Structure<'d> {
    pub fn new(outline: &'d Outline<'d>) -> Self {
        let fields = outline.profile.fields();
        let mut masses: Vec<usize> = fields.clone().map(|field| field.nodes().len()).collect();
        for field in fields.clone().rev() {
            if let Some(parent) = field.parent() {
                masses[parent.id().index()] += masses[field.id().index()];
            }
        }
        let mut standings: Vec<Standing> = Vec::with_capacity(masses.len());
        for (field, &mass) in fields.zip(&masses) {
            standings.push(standing(field, mass, &standings));
        }
        Structure {
            outline,
            roles: vec![OnceCell::new(); standings.len()],
            standings,
            meanings: RefCell::default(),
        }
    }

    pub fn standing(&self, field: Field<'_>) -> &Standing {
        &self.standings[field.id().index()]
    }

    pub fn is_item(&self, node: Node<'d>) -> bool {
        let field = self.outline.field(node);
        self.standing(field).item == field.id()
    }

    /// The items that `node` is in, the nearest first. That may be `node`, and the last is the root.
    pub fn items(&self, node: Node<'d>) -> impl Iterator<Item = Node<'d>> + Clone {
        self.outline.lineage(node).filter(|&outer| self.is_item(outer))
    }

    pub fn item(&self, node: Node<'d>) -> Node<'d> {
        self.items(node).next().unwrap_or(node)
    }

    /// The collections that make up most of the document, the outermost and then the largest first.
    pub fn main_collections(&self) -> Vec<Field<'d>> {
        let is_main = |field: &Field<'_>| {
            self.standing(*field).is_collection && self.standing(*field).asides == 0
        };
        let mut main: Vec<_> = self.outline.profile.fields().filter(is_main).collect();
        main.sort_by_key(|&field| {
            (self.standing(field).level, std::cmp::Reverse(self.standing(field).mass))
        });
        main
    }

    /// What the field's key says. Elements go by their container's key.
    pub fn meaning(&self, field: Field<'d>) -> Rc<Meaning> {
        let [own, outer] = self.standing(field).keys;
        let alone = self.meaning_of([own, None]);
        let whole = (outer.is_some() && (alone.is_form || alone.role == Role::Other))
            .then(|| self.meaning_of([outer, None]));
        match whole {
            Some(whole) if alone.is_form && matches!(whole.role, Role::State | Role::Message) => {
                self.meaning_of([own, outer])
            }
            // As in `name.first`.
            Some(whole) if alone.role == Role::Other && whole.role == Role::Title => whole,
            _ => alone,
        }
    }

    pub fn role(&self, field: Field<'d>) -> Role {
        *self.roles[field.id().index()].get_or_init(|| {
            let meaning = self.meaning(field);
            let typical =
                self.outline.sample(field, 8).find(|&node| !node.is_container() && !is_blank(node));
            typical.map_or(meaning.role, |value| meaning.role.seeing(&meaning.words, value))
        })
    }

    fn meaning_of(&self, keys: [Option<KeyId>; 2]) -> Rc<Meaning> {
        let words = |key: Option<KeyId>| {
            Words::of(key.map_or("", |key| self.outline.document.key(key).escaped()))
        };
        let mut meanings = self.meanings.borrow_mut();
        let meaning = meanings.entry(keys).or_insert_with(|| {
            let (own, outer) = (words(keys[0]), words(keys[1]));
            match keys[1] {
                // `status.code` is one phrase, and `state.name` is a state.
                Some(_) if own.is_any(&["code", "number"]) => Meaning::of(outer.and(&own)),
                Some(_)
                    if Role::of_key(&outer) == Role::State || own.is_any(&["text", "value"]) =>
                {
                    Meaning::of(outer)
                }
                _ => Meaning::of(own),
            }
        });
        meaning.clone()
    }
}

fn standing(field: Field<'_>, mass: usize, earlier: &[Standing]) -> Standing {
    let count = field.nodes().len();
    let Some(parent) = field.parent() else {
        let keys = [None; 2];
        return Standing {
            item: field.id(),
            is_frame: true,
            is_collection: false,
            level: 0,
            asides: 0,
            depth: 0,
            mass,
            population: 1,
            keys,
        };
    };
    let outer = earlier[parent.id().index()];
    let has_containers = field.has(Kind::Object) || field.has(Kind::Array);
    let is_frame = outer.is_frame && count == 1;
    // A short list of scalars is one value of its item, not a collection of its own.
    let is_collection = matches!(field.step(), Step::Items | Step::Entries)
        && !is_frame
        && (has_containers || outer.is_frame || count > 8 * parent.nodes().len());
    let is_aside = is_collection
        && !outer.is_frame
        && (mass * 3 < earlier[outer.item.index()].mass || is_pair(field, mass));
    Standing {
        item: if is_collection || is_frame && has_containers { field.id() } else { outer.item },
        is_frame,
        is_collection,
        level: outer.level + u16::from(is_collection),
        asides: outer.asides + u16::from(is_aside),
        depth: outer.depth + u16::from(!is_frame),
        mass,
        population: if is_collection { outer.population.max(count) } else { outer.population },
        keys: match field.step() {
            // The `name` of an item of `results` is no result.
            Step::Key(key) => {
                [Some(key), outer.keys[0].filter(|_| matches!(parent.step(), Step::Key(_)))]
            }
            _ => outer.keys,
        },
    }
}

/// Whether the items are headers, tags or the like: members of their parent, spelled as a list.
fn is_pair(field: Field<'_>, mass: usize) -> bool {
    field.children().len() >= 2 && mass <= 4 * field.nodes().len() && !field.has(Kind::Array)
}
