//! The view's schema: each key of a section's items is shown, named by `(also …)`, or counted there.

use std::collections::HashSet;

use jsonfit_core::{Kind, Node};

use super::field::{Field, Source};
use crate::path::{Path, Selector, Step, count, key};
use crate::untrue::{Result, require, untrue};

/// The lines about the root, or those under one heading.
pub(super) struct Section<'d> {
    pub(super) items: Vec<Node<'d>>,
    /// The keys of which something is shown or named.
    mentioned: HashSet<String>,
    /// Whether a field such as `@`, `[*]` or `..name` may stand for any key.
    mentions_all: bool,
    /// The `+N` of the `(also …)` line, once there is such a line.
    others: Option<usize>,
}

impl<'d> Section<'d> {
    pub(super) fn new(items: Vec<Node<'d>>) -> Self {
        Section { items, mentioned: HashSet::new(), mentions_all: false, others: None }
    }

    pub(super) fn mention(&mut self, field: &Field) {
        if let Some(path) = field.path.as_ref().filter(|_| !field.is_above) {
            self.mention_path(path);
        }
    }

    pub(super) fn mention_path(&mut self, path: &Path) {
        match path.0.first() {
            Some(Step { descends: false, selector: Selector::Name(name) }) => {
                self.mentioned.insert(name.clone());
            }
            Some(Step { descends: false, selector: Selector::Index(_) }) => {}
            _ => self.mentions_all = true,
        }
    }

    /// Reads the `A, B, +N` of an `(also …)` line.
    pub(super) fn also(&mut self, mut names: &str, source: &Source<'d>) -> Result {
        require!(self.others.is_none(), "a second `(also …)` line");
        self.others = Some(loop {
            if let Some(others) = names.strip_prefix('+') {
                break count(others).ok_or_else(|| untrue!("wanted `+N` last"))?;
            }
            let (field, rest) = Field::take(names)?;
            let has = |item: &Node<'d>| field.matches(*item, source).is_ok_and(|m| !m.is_empty());
            require!(self.items.iter().any(has), "there is no member `{}`", field.text);
            self.mention(&field);
            if rest.is_empty() {
                break 0;
            }
            names = rest.strip_prefix(", ").ok_or_else(|| untrue!("wanted `, ` after a name"))?;
        });
        Ok(())
    }

    /// Checks the count of other keys, which is known only after the last line.
    pub(super) fn finish(&self) -> Result {
        let objects =
            self.items.iter().filter(|item| item.kind() == Kind::Object && !self.mentions_all);
        let keys = objects.flat_map(|object| object.children()).map(key);
        let others =
            keys.filter(|key| !self.mentioned.contains(&**key)).collect::<HashSet<_>>().len();
        let stated = self.others.unwrap_or(0);
        require!(stated == others, "{others} keys are neither shown nor named, not {stated}");
        Ok(())
    }
}
