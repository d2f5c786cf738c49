//! Finds the words in an item: what it is called, and why it failed.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use jsonfit_core::{Kind, Node};
use jsonfit_recipe::internal::{Column, names_of};
use jsonfit_schema::internal::{Role, is_blank};
use jsonfit_schema::{Field, FieldId, Step};

use super::{Failure, Signals};
use crate::tuning::failure::{MESSAGE_DEPTH, MESSAGE_FIELDS, MESSAGE_NODES, SMALL_NODES};

/// By field of items: where their names and messages are, the best first.
#[derive(Default)]
pub(super) struct Labels<'d> {
    names: RefCell<HashMap<FieldId, Rc<[Column<'d>]>>>,
    messages: RefCell<HashMap<FieldId, Rc<[Field<'d>]>>>,
}

impl<'d> Signals<'d> {
    /// What tells an item from its siblings, if it is one of a collection.
    pub(crate) fn name(&self, item: Node<'d>) -> Option<Node<'d>> {
        let names = self.name_columns(self.structure.outline.field(item));
        names.iter().flat_map(|column| (column.read)(item).nodes).find(says_something)
    }

    pub(crate) fn name_columns(&self, items: Field<'d>) -> Rc<[Column<'d>]> {
        let find = || match self.structure.standing(items).is_collection {
            true => names_of(self.structure, items).into(),
            false => Rc::default(),
        };
        self.labels.names.borrow_mut().entry(items.id()).or_insert_with(find).clone()
    }

    pub(crate) fn message(&self, item: Node<'d>) -> Option<Node<'d>> {
        let outline = self.structure.outline;
        let fields = self.message_fields(outline.field(item));
        fields.iter().filter_map(|&field| outline.descend(item, field)).find(says_something)
    }

    /// Messages proper come before traces, and near ones before far ones.
    pub(super) fn message_fields(&self, items: Field<'d>) -> Rc<[Field<'d>]> {
        let structure = self.structure;
        let find = || {
            let (mut fields, mut next) = (vec![(items, 0)], 0);
            while let Some(&(field, depth)) = fields.get(next).filter(|_| next < MESSAGE_FIELDS) {
                // What is in a longer list is about that list's items, unless they are errors.
                let is_own = |child: &Field<'d>| match child.step() {
                    Step::Entries => false,
                    Step::Items => {
                        child.nodes().len() < 2 * field.nodes().len()
                            && !structure.standing(field).is_frame
                            || structure.role(*child) == Role::Message
                    }
                    _ => true,
                };
                let inner = field.children().filter(|_| depth < MESSAGE_DEPTH).filter(is_own);
                fields.extend(inner.map(|child| (child, depth + 1)));
                next += 1;
            }
            fields.truncate(next);
            fields.retain(|&(it, _)| it.has(Kind::String) && structure.role(it) == Role::Message);
            let has_words = |field| {
                let mut texts =
                    structure.outline.sample(field, MESSAGE_NODES).filter_map(Node::escaped);
                texts.any(|text| text.contains(' '))
            };
            fields.sort_by_cached_key(|&(it, depth)| {
                (!has_words(it), !structure.meaning(it).is_headline, depth)
            });
            fields.into_iter().map(|(field, _)| field).collect()
        };
        self.labels.messages.borrow_mut().entry(items.id()).or_insert_with(find).clone()
    }

    /// A failure's signals, the messages beside them, and its item's own message.
    pub(crate) fn reasons(&self, failure: &Failure<'d>) -> Vec<Node<'d>> {
        let outline = self.structure.outline;
        let parents = failure.signals.iter().filter_map(|&signal| outline.parent(signal));
        let beside = parents.flat_map(|parent| parent.children().take(MESSAGE_FIELDS));
        // A small object around a signal, such as `status`, is all about it.
        let is_about_it = |it: Node<'d>| {
            outline
                .parent(it)
                .is_some_and(|it| it.id() != failure.item.id() && it.size() <= SMALL_NODES)
        };
        let beside =
            beside.filter(|&it| it.key().is_some() && (self.is_message(it) || is_about_it(it)));
        let mut reasons: Vec<Node<'d>> = Vec::new();
        for reason in
            failure.signals.iter().copied().chain(beside).chain(self.message(failure.item))
        {
            if !is_blank(reason) && reasons.iter().all(|known| known.id() != reason.id()) {
                reasons.push(reason);
            }
        }
        reasons
    }

    /// The one text among a failure's reasons that says best why it failed.
    pub(crate) fn headline(&self, failure: &Failure<'d>, reasons: &[Node<'d>]) -> Option<Node<'d>> {
        let own = self.message(failure.item);
        let inside =
            reasons.iter().flat_map(|it| it.held().unwrap_or(*it).subtree().take(MESSAGE_NODES));
        let is_sentence = |node: &Node<'d>| node.escaped().is_some_and(|text| text.contains(' '));
        let messages = inside.filter(is_sentence).filter(|&node| self.is_message(node));
        let rank = |&node: &Node<'d>| {
            let is_headline =
                self.structure.meaning(self.structure.outline.field(node)).is_headline;
            (!is_headline, own.is_none_or(|own| own.id() != node.id()))
        };
        messages.min_by_key(rank).or(own)
    }

    fn is_message(&self, node: Node<'d>) -> bool {
        self.structure.role(self.structure.outline.field(node)) == Role::Message
    }
}

fn says_something(node: &Node<'_>) -> bool {
    !node.is_container() && !is_blank(*node)
}
