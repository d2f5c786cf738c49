//! One field of an item, and how well it would serve as the item's name, state or message.

use jsonfit_core::{Kind, Node};
use jsonfit_schema::Field;

use jsonfit_schema::internal::Role;
use jsonfit_schema::internal::Structure;

/// How many of a field's values are looked at.
const SAMPLE: usize = 24;

/// One field of scalars of an item.
#[derive(Clone, Copy)]
pub(crate) struct Column<'d> {
    pub(crate) field: Field<'d>,
    pub(crate) role: Role,
    /// The share of the sampled values that are distinct, or 0 if all are equal or blank.
    pub(crate) variety: f64,
    /// The share of items that have it.
    pub(crate) presence: f64,
    /// The mean length of its values.
    pub(crate) bytes: f64,
    /// Steps below the item.
    pub(crate) depth: usize,
    /// Whether its values are words, not random letters and digits.
    is_wordy: bool,
    /// Whether its key is one word: `name`, not `shortName`.
    is_plain: bool,
    /// Whether it says on which line of a file the item is.
    pub(super) is_line: bool,
    /// Whether it is a message proper, as against a trace or a code.
    pub(super) is_headline: bool,
}

/// Each `as_` method gives the column's worth in that part, or `None` if it cannot play it.
impl<'d> Column<'d> {
    pub(super) fn new(
        structure: &Structure<'d>,
        field: Field<'d>,
        items: Field<'d>,
        depth: usize,
    ) -> Self {
        let sample = structure.outline.sample(field, SAMPLE).filter(|node| !node.is_container());
        let mut values: Vec<_> = sample.map(Node::spelling).collect();
        let count = values.len().max(1) as f64;
        let bytes = values.iter().map(|value| value.len()).sum::<usize>() as f64 / count;
        values.sort_unstable();
        values.dedup();
        let is_constant = values.len() == 1
            && field.nodes().len() > 2
            && field.tally().is_some_and(|all| all.len() == 1);
        let has_few_digits =
            |value: &&str| value.bytes().filter(u8::is_ascii_digit).count() * 16 < value.len();
        let meaning = structure.meaning(field);
        Column {
            field,
            role: structure.role(field),
            variety: if is_constant { 0.0 } else { values.len() as f64 / count },
            presence: (field.nodes().len() as f64 / items.nodes().len() as f64).min(1.0),
            bytes,
            depth,
            is_wordy: values.iter().take(4).all(has_few_digits),
            is_line: meaning.words.ends_with_any(&["line", "lineno", "line number"])
                && field.has(Kind::Number),
            is_plain: meaning.words.iter().count() == 1,
            is_headline: meaning.is_headline && bytes > 12.0,
        }
    }

    /// Whether most items have it.
    pub(crate) fn is_usual(&self) -> bool {
        self.presence > 0.5
    }

    pub(crate) fn varies(&self) -> bool {
        self.variety > 0.0
    }

    pub(super) fn as_name(&self) -> Option<f64> {
        let worth = match self.role {
            _ if !self.varies() || !self.field.has(Kind::String) => return None,
            _ if self.presence < 0.25 && self.depth > 2 => return None,
            Role::Title if self.is_plain => 3.6,
            Role::Title => 3.0,
            Role::Name => 2.2,
            Role::Id if self.is_wordy => 1.6,
            Role::Id if self.bytes < 24.0 => -0.6,
            Role::Link if self.depth <= 2 => 0.2,
            Role::Other if self.variety > 0.5 && self.is_wordy => 0.5,
            Role::Other if self.variety > 0.5 => -0.2,
            _ => return None,
        };
        Some(worth + 2.5 * self.variety - self.bytes / 150.0)
    }

    pub(super) fn as_id(&self) -> Option<f64> {
        let is_id = self.role == Role::Id && self.varies() && self.depth <= 3;
        is_id.then_some(3.0 * self.variety - self.bytes / 60.0)
    }

    pub(super) fn as_state(&self) -> Option<f64> {
        let has_few_values =
            self.varies() && (self.variety < 0.7 || self.is_wordy && self.bytes > 8.0);
        let in_words = f64::from(self.field.has(Kind::String)) / 2.0;
        match self.role {
            Role::State if self.bytes < 40.0 && self.varies() => Some(3.0 + in_words),
            Role::State if self.bytes < 40.0 => Some(1.0 + in_words),
            Role::Category if has_few_values && self.bytes < 50.0 && self.depth <= 2 => Some(2.0),
            _ => None,
        }
    }

    pub(super) fn as_time(&self) -> Option<f64> {
        (self.role == Role::Time && self.varies() && self.depth <= 2).then_some(self.variety)
    }

    pub(super) fn as_message(&self) -> Option<f64> {
        let says_something =
            self.field.has(Kind::String) && (self.varies() || self.presence <= 0.9);
        let worth = match self.role {
            // A message that only some items have is likely the reason why they differ.
            Role::Message => {
                3.0 + 1.5 * f64::from(self.is_headline) - self.presence + self.variety / 2.0
                    - (self.bytes / 2000.0).min(0.8)
            }
            Role::Prose => self.variety - (self.bytes / 400.0).min(1.0),
            _ => return None,
        };
        says_something.then_some(worth)
    }
}
