//! What each distinct key means to the rules, worked out once.

use jsonfit_core::{Document, Node};

use super::{objects, reports, terraform};
use crate::names::{self, Sense};
use crate::rules::Rules;

#[derive(Clone, Copy, Default)]
pub(super) struct Clue {
    pub(super) sense: Option<Sense>,
    /// Whether the member's value may be the name of a sibling `value`.
    pub(super) names_pair: bool,
    /// The rows of the table of signs that this key can show, as bits.
    pub(super) signs: u16,
    /// Whether the member may name the rule of a scanner's finding.
    pub(super) names_rule: bool,
    /// Whether the member says which parts of a sibling Terraform holds sensitive.
    pub(super) is_mask: bool,
}

/// By key id.
pub(super) struct Clues {
    clues: Vec<Clue>,
    /// Whether a member needs a visit whatever its value.
    is_notable: Vec<bool>,
}

impl Clues {
    pub(super) fn of(document: &Document<'_>, rules: &Rules) -> Self {
        let mut clues = vec![Clue::default(); document.key_ids()];
        let mut has_pair_values = false;
        for key in document.keys() {
            let name = key.name();
            let clue = &mut clues[key.id().index()];
            clue.sense = rules.sense(&name);
            // Documents keyed by data have many keys, and few of those start like a word.
            if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '@') {
                clue.names_pair = objects::names_pair(&name);
                clue.sense = clue.sense.or_else(|| names::faint_sense(&name));
                clue.names_rule = reports::names_rule(&name);
                clue.signs = objects::signs(&name);
                clue.is_mask = terraform::is_mask(&name);
                has_pair_values |= objects::is_pair_value(&name);
            }
        }
        clues.iter_mut().for_each(|clue| clue.names_pair &= has_pair_values);
        let is_notable = clues
            .iter()
            .map(|clue| clue.sense.is_some() || clue.signs != 0 || clue.is_mask || clue.names_rule)
            .collect();
        Clues { clues, is_notable }
    }

    #[inline]
    pub(super) fn is_notable(&self, key_index: usize) -> bool {
        self.is_notable[key_index]
    }

    pub(super) fn of_member(&self, member: Node<'_>) -> Clue {
        member.key().map(|key| self.clues[key.id().index()]).unwrap_or_default()
    }
}
