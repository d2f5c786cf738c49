//! Writes a condensate's `facts`.

use std::fmt::Write;

use jsonfit_core::{Kind, Node, push_quoted};
use jsonfit_recipe::internal::Source;

use super::close;
use crate::path;
use crate::sample::{Sample, Statistic};

/// Appends the member after a comma, unless it would be empty.
pub(super) fn push(out: &mut String, sample: &Sample<'_, '_>) {
    let mut paths = Vec::new();
    for fact in &sample.facts {
        let Source::Path(steps) = &fact.column.source else { continue };
        let path = path::for_facts(&[&sample.tables[fact.table].list.path[..], steps].concat());
        if paths.contains(&path) {
            continue;
        }
        out.push_str(if paths.is_empty() { ",\"facts\":{" } else { "" });
        push_quoted(out, &path);
        let _ = write!(out, ":{{{}}},", members(&fact.statistic));
        paths.push(path);
    }
    if !paths.is_empty() {
        close(out, '}');
    }
}

fn members(statistic: &Statistic<'_>) -> String {
    match statistic {
        Statistic::Counts { listed, unlisted, .. } => {
            let counts: Vec<_> =
                listed.iter().map(|(value, n)| format!("{}:{n}", key(*value))).collect();
            let distinct =
                (*unlisted > 0).then(|| format!(",\"distinct\":{}", listed.len() + unlisted));
            format!("\"counts\":{{{}}}{}", counts.join(","), distinct.unwrap_or_default())
        }
        Statistic::Range { min, median, max } => {
            let [min, median, max] = [min, median, max].map(|it| it.minified().replace('"', ""));
            format!("\"min\":{min},\"median\":{median},\"max\":{max}")
        }
        Statistic::Presence { count, nulls: 0 } => format!("\"count\":{count}"),
        Statistic::Presence { count, nulls } => format!("\"count\":{count},\"nulls\":{nulls}"),
    }
}

/// A value as a key: a string as it is, anything else as spelled.
fn key(value: Node<'_>) -> String {
    if value.kind() == Kind::String {
        value.minified()
    } else {
        format!("\"{}\"", value.spelling())
    }
}
