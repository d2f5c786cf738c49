//! Looks below each field for the signs of a tree.

use jsonfit_core::{KeyId, Kind};

use super::unify::all_have;
use crate::meaning::Role;
use crate::types::Labels;
use crate::{Field, Profile, Step};

/// Lists and maps directly inside each other to this depth are a tree. GeoJSON reaches four.
const DEEP_CONTAINERS: u16 = 7;
/// Records inside each other to this depth, all with one tag, are a tree. GeoJSON reaches three.
const DEEP_TAGS: u16 = 5;

/// By field: how deep things go below it.
pub(super) struct Nesting(Vec<Depths>);

#[derive(Clone, Copy, Default)]
struct Depths {
    containers: u16,
    /// The longest chain of records that share a tag, and that tag.
    chain: u16,
    tag: Option<KeyId>,
}

impl Nesting {
    pub(super) fn of(profile: &Profile<'_>, labels: &mut Labels) -> Nesting {
        let mut all = vec![Depths::default(); profile.fields().len()];
        for field in profile.fields().rev().filter(|field| field.children().len() > 0) {
            let mut depths = Depths::default();
            for child in field.children() {
                let below = all[child.id().index()];
                if matches!(child.step(), Step::Entries | Step::Items | Step::Place(_)) {
                    depths.containers = depths.containers.max(below.containers.saturating_add(1));
                }
                if below.chain > depths.chain {
                    (depths.chain, depths.tag) = (below.chain, below.tag);
                }
            }
            if depths.tag.is_some_and(|tag| all_have(field, tag)) {
                depths.chain = depths.chain.saturating_add(1);
            } else if depths.chain < 2
                && let Some(tag) = own_tag(profile, field, labels)
            {
                (depths.chain, depths.tag) = (1, Some(tag));
            }
            all[field.id().index()] = depths;
        }
        Nesting(all)
    }

    pub(super) fn has_deep_containers(&self, field: Field<'_>) -> bool {
        self.0[field.id().index()].containers >= DEEP_CONTAINERS
    }

    /// The tag of the syntax tree that starts at `field`, if one does.
    pub(super) fn stamp(&self, field: Field<'_>) -> Option<KeyId> {
        let Depths { chain, tag, .. } = self.0[field.id().index()];
        tag.filter(|&tag| chain >= DEEP_TAGS && all_have(field, tag))
    }
}

fn own_tag(profile: &Profile<'_>, field: Field<'_>, labels: &mut Labels) -> Option<KeyId> {
    let is_tag = |&(key, child): &(KeyId, Field<'_>)| {
        let label = labels.add(profile.document().key(key));
        labels[label].role == Role::Category
            && child.nodes().len() == field.records()
            && (child.has(Kind::String) || child.has(Kind::Number))
    };
    field.members().find(is_tag).map(|(key, _)| key)
}
