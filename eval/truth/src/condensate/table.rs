//! Puts a table's row together again from `$each` and its cells.

use std::collections::BTreeMap;

use jsonfit_core::{Kind, Node};

use super::sample::marker;
use super::{items, text};
use crate::path::key;
use crate::untrue::{Result, require, untrue};

/// An object of the sample, by its keys as they are written.
pub(super) type Members<'o> = BTreeMap<String, Part<'o>>;

#[derive(Clone)]
pub(super) enum Part<'o> {
    /// A value as it stands in the output.
    Written(Node<'o>),
    /// An object of `$each`, or one that only columns lead into.
    Assembled(Members<'o>),
}

/// `$each`, with each plain object opened so that cells can be set in it.
pub(super) fn template(each: Node<'_>) -> Members<'_> {
    let is_plain = |member: Node<'_>| member.kind() == Kind::Object && marker(member).is_none();
    let opened = |member| match is_plain(member) {
        true => Part::Assembled(template(member)),
        false => Part::Written(member),
    };
    each.children().map(|member| (key(member).into_owned(), opened(member))).collect()
}

/// The object that a list of cells stands for.
pub(super) fn unfold<'o>(
    row: Node<'o>,
    columns: Node<'o>,
    each: &Members<'o>,
) -> Result<Members<'o>> {
    require!(
        row.children().count() == items(columns)?.count(),
        "a row and `$cols` differ in length"
    );
    let mut item = each.clone();
    for (column, cell) in columns.children().zip(row.children()) {
        let keys = if column.is_container() { items(column)?.collect() } else { vec![column] };
        let (last, parents) = keys.split_last().ok_or_else(|| untrue!("a column has no key"))?;
        let mut holder = &mut item;
        for parent in parents {
            let entry = holder.entry(text(*parent)?.into_owned());
            match entry.or_insert(Part::Assembled(Members::new())) {
                Part::Assembled(inner) => holder = inner,
                Part::Written(_) => return Err(untrue!("a column goes into a constant")),
            }
        }
        holder.insert(text(*last)?.into_owned(), Part::Written(cell));
    }
    Ok(item)
}
