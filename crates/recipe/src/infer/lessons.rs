//! A document's evidence as plain numbers, from which the weights are fitted.

use jsonfit_core::{Node, NodeId};
use jsonfit_schema::internal::Structure;

use super::group::Group;
use super::weights::{ColumnEvidence, ListEvidence, SummaryEvidence};
use super::{lists, summary};
use crate::language::spell;

/// One table of `weights.rs`.
pub struct Model {
    pub name: &'static str,
    pub parts: &'static [&'static str],
    pub features: &'static [&'static str],
}

/// The tables for lists, for columns and for the summary, in that order.
pub const MODELS: [Model; 3] = [ListEvidence::MODEL, ColumnEvidence::MODEL, SummaryEvidence::MODEL];

/// One thing that could be shown.
pub struct Lesson {
    pub path: String,
    /// Ascending.
    pub nodes: Vec<NodeId>,
    pub features: Vec<f32>,
}

pub struct Lessons {
    /// Each with its columns.
    pub lists: Vec<(Lesson, Vec<Lesson>)>,
    pub summary: Vec<Lesson>,
}

pub fn lessons<'d>(structure: &Structure<'d>) -> Lessons {
    let lesson = |path, group: &Group<'d>, features| {
        let mut nodes = Vec::from_iter(group.nodes(structure.outline).map(Node::id));
        nodes.sort_unstable();
        Lesson { path, nodes, features }
    };
    let lists = lists::collections(structure).into_iter().map(|list| {
        let columns = list
            .survey
            .columns
            .iter()
            .map(|it| lesson(it.term().to_string(), &it.group, it.evidence.features()));
        (lesson(spell(&list.path), &list.items, list.evidence.features()), columns.collect())
    });
    let summary = summary::candidates(structure).into_iter();
    Lessons {
        lists: lists.collect(),
        summary: summary
            .map(|it| lesson(spell(&it.path), &it.group, it.evidence.features()))
            .collect(),
    }
}
