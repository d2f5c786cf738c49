//! A condensate's `data`: every value true, and every omission marked.

use std::collections::{HashMap, HashSet};

use jsonfit_core::{Kind, Node, NodeId};

use super::table::{Members, Part, template, unfold};
use super::{items, members, text};
use crate::path::{count, key};
use crate::untrue::{Result, place, require, untrue};
use crate::{Extent, Shown, Types, excerpt};

/// The markers that stand for a whole value.
const VALUE_MARKERS: [&str; 5] = ["$cut", "$same", "$num", "$json", "$cols"];
const RESERVED: [&str; 10] =
    ["fit", "skip", "more", "cut", "cols", "rows", "each", "same", "json", "num"];

pub(super) struct Sample<'o> {
    types: &'o Types,
    elided: HashSet<NodeId>,
    shared: Option<Node<'o>>,
    pub(super) shown: Shown,
}

/// The member that makes an object a marker for a value.
pub(super) fn marker(object: Node<'_>) -> Option<Node<'_>> {
    let is_marker = |member: &Node<'_>| VALUE_MARKERS.contains(&&*key(*member));
    object.children().find(is_marker)
}

impl<'o> Sample<'o> {
    pub(super) fn new(types: &'o Types, elided: HashSet<NodeId>, shared: Option<Node<'o>>) -> Self {
        Sample { types, elided, shared, shown: Shown::default() }
    }

    pub(super) fn check(&mut self, written: Node<'o>, source: Node<'_>) -> Result {
        match written.kind() {
            Kind::Array => self.check_items(written, source, None),
            Kind::Object => match marker(written) {
                Some(marker) => self.check_marker(marker, written, source),
                None => {
                    let part = |member| (key(member).into_owned(), Part::Written(member));
                    self.check_object(&written.children().map(part).collect(), source, false)
                }
            },
            _ => self.check_scalar(written, source),
        }
    }

    fn check_scalar(&mut self, written: Node<'o>, source: Node<'_>) -> Result {
        let extent = match (written.as_str(), source.as_str()) {
            (Some(excerpt), Some(text)) => excerpt::extent(&excerpt, &text),
            _ => (written.spelling() == source.spelling()).then_some(Extent::Whole),
        };
        self.shown.add(source, extent.ok_or_else(|| untrue!("wrong value at {}", place(source)))?);
        Ok(())
    }

    fn check_marker(&mut self, marker: Node<'o>, object: Node<'o>, source: Node<'_>) -> Result {
        let name = key(marker);
        let wrong = || untrue!("wrong `{name}` at {}", place(source));
        match &*name {
            "$cols" => self.check_table(object, marker, source)?,
            _ if object.children().count() > 1 => return Err(wrong()),
            "$json" => self.check(marker, source.held().ok_or_else(wrong)?)?,
            "$same" => return self.check(self.shared_value(marker).ok_or_else(wrong)?, source),
            _ if self.stands_for(marker, source) => {}
            _ => return Err(wrong()),
        }
        self.shown.add(source, Extent::Whole);
        Ok(())
    }

    /// A shared value that is only another `$same` is refused, since it could name itself.
    fn shared_value(&self, name: Node<'o>) -> Option<Node<'o>> {
        self.shared?.get(&name.as_str()?).filter(|value| value.get("$same").is_none())
    }

    /// For `$num` and `$cut`.
    fn stands_for(&self, marker: Node<'o>, source: Node<'_>) -> bool {
        marker.as_str().is_some_and(|said| match &*key(marker) {
            "$num" => source.is_non_finite() && source.spelling() == said,
            _ if source.kind() != Kind::Object => false,
            _ => said == "object" || self.types.name_accepts(&said, source),
        })
    }

    fn check_table(&mut self, table: Node<'o>, columns: Node<'o>, source: Node<'_>) -> Result {
        let (rows, each) = (table.get("$rows"), table.get("$each"));
        let is_complete = table.children().count() == 2 + usize::from(each.is_some());
        let rows = rows.filter(|_| is_complete);
        let rows = rows.ok_or_else(|| untrue!("a malformed table at {}", place(source)))?;
        each.map(members).transpose()?;
        let each = each.map(template).unwrap_or_default();
        self.check_items(rows, source, Some((columns, &each)))?;

        // `$each` is true of the hidden items too, but that does not show them.
        let shown = std::mem::take(&mut self.shown);
        let checked = source.children().try_for_each(|item| self.check_each(&each, Some(item)));
        self.shown = shown;
        checked.map_err(|fault| fault.within(format_args!("`$each` of {}", place(source))))
    }

    fn check_each(&mut self, each: &Members<'o>, item: Option<Node<'_>>) -> Result {
        for (written, part) in each.iter().filter(|(written, _)| *written != "$more") {
            let name = source_key(written)?;
            let object = item.filter(|item| item.kind() == Kind::Object);
            let member = object.and_then(|item| item.children().find(|m| key(*m) == name));
            match part {
                Part::Assembled(inner) => self.check_each(inner, member)?,
                Part::Written(value) => {
                    self.check(*value, member.ok_or_else(|| untrue!("an item has no `{name}`"))?)?;
                }
            }
        }
        Ok(())
    }

    /// With a table's columns and `$each`, an item that is an array is a row of cells.
    fn check_items(
        &mut self,
        written: Node<'o>,
        source: Node<'_>,
        table: Option<(Node<'o>, &Members<'o>)>,
    ) -> Result {
        require!(source.kind() == Kind::Array, "{} is not an array", place(source));
        let all: Vec<_> = source.children().collect();
        let (mut index, mut follows_skip) = (0, false);
        for item in items(written)? {
            if let Some(run) = item.get("$skip") {
                let end = skip_end(&text(run)?, index).filter(|_| !follows_skip);
                let end = end.filter(|_| item.children().count() == 1);
                index =
                    end.ok_or_else(|| untrue!("wrong `$skip` at {}[{index}]", place(source)))?;
                follows_skip = true;
                continue;
            }
            require!(index < all.len(), "too many items at {}", place(source));
            match table.filter(|_| item.kind() == Kind::Array) {
                Some((columns, each)) => {
                    self.check_object(&unfold(item, columns, each)?, all[index], true)?;
                }
                None => self.check(item, all[index])?,
            }
            (index, follows_skip) = (index + 1, false);
        }
        require!(index == all.len(), "{} has {} items, not {index}", place(source), all.len());
        self.shown.add(source, Extent::Whole);
        Ok(())
    }

    /// Only in a table's row may `$more` be `true`, for a number that varies.
    fn check_object(&mut self, written: &Members<'o>, source: Node<'_>, is_row: bool) -> Result {
        require!(source.kind() == Kind::Object, "{} is not an object", place(source));
        let mut missing: HashMap<_, _> = source.children().map(|m| (key(m), m)).collect();
        let mut more = "0";
        for (name, part) in written {
            if let ("$more", Part::Written(stated)) = (name.as_str(), part) {
                more = stated.spelling();
                continue;
            }
            let member = missing.remove(source_key(name)?);
            let member = member.ok_or_else(|| untrue!("{} has no `{name}`", place(source)))?;
            match part {
                Part::Written(value) => self.check(*value, member)?,
                Part::Assembled(inner) => self.check_object(inner, member, true)?,
            }
        }
        let hidden = missing.values().filter(|member| !self.elided.contains(&member.id())).count();
        let is_true = count(more) == Some(hidden) || (is_row && more == "true");
        require!(is_true, "`$more` should be {hidden} at {}", place(source));
        self.shown.add(source, Extent::Whole);
        Ok(())
    }
}

/// The end of a run `A:B`, if it starts at `index` and is not empty.
fn skip_end(run: &str, index: usize) -> Option<usize> {
    let (start, end) = run.split_once(':')?;
    count(end).filter(|&end| count(start) == Some(index) && end > index)
}

/// A source key such as `$skip` is written with one more `$`.
fn source_key(written: &str) -> Result<&str> {
    let is_reserved =
        written.starts_with('$') && RESERVED.contains(&written.trim_start_matches('$'));
    require!(!is_reserved || written.starts_with("$$"), "`{written}` stands where no marker may");
    Ok(&written[usize::from(is_reserved)..])
}
